import numpy as np
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.text.packing import WINDOW, Packing, pack, windows

bounds = st.lists(st.integers(1, 40), min_size=1, max_size=8).map(lambda ns: np.cumsum([0, *ns]))


@seeded
@given(bounds, st.integers(0, 3))
def test_windows_own_each_word_once_and_keep_a_margin(bounds, margin):
    rows = windows(bounds, 10, margin).tolist()
    assert sorted(word for _, _, a, b in rows for word in range(a, b)) == list(range(bounds[-1]))
    for start, end, owned_start, owned_end in rows:
        sentence = bounds.searchsorted(start, side="right")
        first, last = bounds[sentence - 1 : sentence + 1]
        assert end <= last and end - start <= 10
        assert start <= max(first, owned_start - margin) and end >= min(last, owned_end + margin)


@seeded
@given(bounds)
def test_positions_know_their_words_and_neighbours(bounds):
    packing = Packing(windows(bounds, 10, 2))
    source, rows = packing.source, packing.windows[packing.window]
    assert sorted(source[packing.owned]) == list(range(bounds[-1]))
    assert (source[packing.mirror] == rows[:, 0] + rows[:, 1] - 1 - source).all()
    assert (packing.window[packing.mirror] == packing.window).all()
    assert (source[packing.previous] == source[packing.steps[0][1] :] - 1).all()
    for start, end in packing.steps:
        assert packing.window[start:end].tolist() == list(range(end - start))


def test_a_large_batch_is_packed_in_bounded_groups():
    packings = list(pack(np.array([0, 5, 60_000, 60_007])))
    owned = np.concatenate([packing.source[packing.owned] for packing in packings])
    assert (np.sort(owned) == np.arange(60_007)).all()
    assert all(len(each.source) < 20_000 and len(each.steps) <= WINDOW for each in packings)
    assert not list(pack(np.array([0])))
