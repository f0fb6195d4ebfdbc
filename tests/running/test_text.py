import unicodedata

import pytest
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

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


def test_pieces_are_paragraphs_unless_lines_are_texts():
    assert [piece.text for piece in pieces("gave\nup\n\nNo")] == ["gave\nup\n\n", "No"]
    assert [piece.text for piece in pieces("gave\nup", by_line=True)] == ["gave\n", "up"]


def test_long_paragraphs_are_cut_between_sentences(small_limits):
    found = pieces("I paid Prof. Li\ntoday. He gave\nit away! " * 20)
    assert {piece.text for piece in found} == {"I paid Prof. Li\ntoday. ", "He gave\nit away! "}


def test_a_word_past_the_limit_is_cut(small_limits):
    assert [len(piece.text) for piece in pieces("x" * 70)] == [30, 30, 10]


def test_minified_data_is_spaced_out_and_words_are_not():
    tidy = Tidied('{"url":"http://example.com/a?b=1"},' * 100 + " " + "x" * 300)
    *data, word = tidy.text.split()
    assert max(map(len, data)) < 110 and len(word) == 300


@pytest.mark.parametrize("word", ["deci\xadsion", "deci-\nsion", "deci\xad\r\n  sion"])
def test_a_broken_word_is_made_whole(word):
    tidy = Tidied(f"a {word} took oﬀ.")
    assert tidy.text == "a decision took off."
    assert [tidy.locate(offset) for offset in (2, 10, 19)] == [2, 2 + len(word), 10 + len(word)]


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
