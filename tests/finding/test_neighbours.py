"""A finder's candidates where the corpus has words alone."""

import pytest
import toy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.text.words import Words

ROWS = [f"we/* took/1:LVC.full {noun}/1 ./*" for noun in ("walks", "naps", "heed")]
ROWS += [f"we/* {verb}/1:VPC.full" for verb in ("outran", "ousted", "outdid")]


@pytest.fixture(scope="module")
def finder():
    nlp, pipe = toy.blank("vmwe_finder")
    toy.learn(nlp, toy.examples(nlp, ROWS, parsed=False), steps=0)
    return nlp, toy.blank("vmwe_finder")[1].from_bytes(pipe.to_bytes())


@pytest.mark.parametrize(
    ("text", "words", "is_tried"),
    [
        ("they took a shower", "took shower", True),
        ("they took two very long showers", "took showers", False),
        ("they took two very long walks", "took walks", True),
        ("they saw a shower", "saw shower", False),
        ("they took , then", "took ,", False),
        ("they outgrew it", "outgrew", True),
        ("they outgrew it", "they", False),
    ],
)
def test_which_words_are_tried(finder, text, words, is_tried):
    nlp, pipe = finder
    pipe.set_candidates([doc := toy.bare(nlp, text)])
    assert (words in toy.found(doc, "candidates")) == is_tried


@seeded
@given(st.lists(st.lists(st.sampled_from(["took", "naps", "outran", "x", "."]), min_size=1)))
def test_candidates_ascend_within_one_sentence(finder, texts):
    nlp, pipe = finder
    words = Words([toy.bare(nlp, " ".join(text)) for text in [["took", "x"], *texts]])
    found = pipe.describe(words).candidates
    assert (0, 1) in found
    for indices in found:
        assert list(indices) == sorted(set(indices)) and len({*words.sentence_of[[*indices]]}) == 1
