import unicodedata

import pytest
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe import VmweError
from spacy_vmwe.running import text as raw_text
from spacy_vmwe.running.text import Tidied, read_pieces

PARTS = ["up", "It", "e\u0301", "😀", ". ", " ", "  ", "\t", "\n", "\r\n", "\xa0"]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=60).map("".join)


def pieces(text, **options):
    return list(read_pieces(text.splitlines(keepends=True), "a.txt", **options))


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(raw_text, "PIECE_CHARACTERS", 5)
    monkeypatch.setattr(raw_text, "MAX_PIECE_CHARACTERS", 30)


@seeded
@given(TEXTS)
def test_pieces_hold_all_the_text_at_its_offsets(small_limits, text):
    found = pieces(text)
    assert all(text.startswith(piece.text, piece.offset) for piece in found)
    assert [word for piece in found for word in piece.text.split()] == text.split()
    assert all(len(piece.text) <= 30 for piece in found)


def test_a_line_break_is_a_space_unless_lines_are_texts():
    assert [piece.text for piece in pieces("gave\nup\n\nNo")] == ["gave\nup\n\n", "No"]
    assert [piece.text for piece in pieces("gave\nup", by_line=True)] == ["gave\n", "up"]


def test_long_paragraphs_are_cut_between_sentences(small_limits):
    found = pieces("I turned Mr. Li\ndown. He gave\nit up. " * 20)
    assert {piece.text for piece in found} == {"I turned Mr. Li\ndown. ", "He gave\nit up. "}


def test_a_word_past_the_limit_is_refused(small_limits):
    with pytest.raises(VmweError, match=r"a\.txt, line 4: over 30 characters"):
        pieces("One\n\nTwo\n" + "x" * 31 + "\nThree")


def test_a_long_run_of_symbols_is_broken_up():
    tidy = Tidied("!" * 250 + " up")
    assert list(map(len, tidy.text.split())) == [100, 100, 50, 2]
    assert [tidy.locate(offset) for offset in (100, 101, 253)] == [100, 100, 251]


@seeded
@given(TEXTS)
def test_tidy_words_are_found_again_in_the_written_text(text):
    tidy = Tidied(text)
    assert tidy.text == unicodedata.normalize("NFC", " ".join(text.split()))
    start = 0
    for word in text.split():
        end = start + len(unicodedata.normalize("NFC", word))
        assert text[tidy.locate(start) : tidy.locate(end)] == word
        start = end + 1
