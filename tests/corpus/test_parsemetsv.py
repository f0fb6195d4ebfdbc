import re

import pytest
from cupt_samples import HEADER, PARSEMETSV, parse, seeded
from hypothesis import given
from hypothesis import strategies as st
from resources import SHARED, needs_shared

from spacy_vmwe import VmweError
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.formats import read_corpus
from spacy_vmwe.corpus.parsemetsv import parse_parsemetsv

AS_SAVED = {
    "clean": PARSEMETSV,
    "bom": "\ufeff" + PARSEMETSV,
    "crlf": PARSEMETSV.replace("\n", "\r\n"),
    "no final newline": PARSEMETSV.rstrip(),
    "extra blank lines": "\n" + PARSEMETSV.replace("\n\n", "\n\n \n"),
    "empty cells": PARSEMETSV.replace("_", ""),
    "trailing spaces": PARSEMETSV.replace("\n", " \t\n"),
    "tags": re.sub(r"(?m)^\d.*", r"\g<0>\tV", PARSEMETSV),
}


def read(text):
    return list(parse_parsemetsv(text.splitlines(keepends=True), "sample"))


@pytest.mark.parametrize("file_name", ["a.parsemetsv", "a.txt"])
@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_saved_are_known_by_name_or_content(name, file_name, tmp_path):
    (tmp_path / file_name).write_bytes(AS_SAVED[name].encode())
    assert [(s.metadata["text"], s.mentions) for s in read_corpus(tmp_path / file_name)] == [
        ("She gave up.", [Mention((1, 2), "VPC")]),
        ("Zoé fait du bruit", [Mention((1, 2, 3, 4), "ID")]),
        ("#", []),
    ]


def test_the_lines_are_cupt_and_keep_their_numbers():
    sentences = read(PARSEMETSV)
    text = "".join(line for sentence in sentences for line in sentence.lines)
    assert text.startswith(HEADER + "# source_sent_id = . . 1\n# text = She gave up.\n")
    assert [each.mentions for each in parse(text)] == [each.mentions for each in sentences]
    assert [sentence.line for sentence in sentences] == [1, 7, 14]


def test_a_file_that_marks_nothing_is_blind():
    blind = re.sub(r"(?m)\t1(:\w+)?$", "\t_", PARSEMETSV)
    assert [sentence.mentions for sentence in read(blind)] == [None] * 3
    assert read(blind + PARSEMETSV)[0].mentions == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("bruit\t_\t1", "bruit\t1", "line 12: .*4 tab-separated columns, found 3"),
        ("nsp", "VERB", "line 3: expected 'nsp'"),
        ("1:ID", "1", "line 8: .*no category"),
        ("\n\n# sentid: 2", "", "line 5: .*blank line may be missing"),
    ],
)
def test_errors_name_the_line(old, new, cause):
    with pytest.raises(VmweError, match=cause):
        read(PARSEMETSV.replace(old, new))


PARTS = re.split(r"([\t\n])", PARSEMETSV)
JUNK = ["", " ", "\t", "\n", "\n\n", "#", "_", "*", "1", "1-2", "1:X", "nsp", "\ufeff"]


@seeded
@given(st.dictionaries(st.integers(0, len(PARTS) - 1), st.sampled_from(JUNK), max_size=3))
def test_damage_gives_valid_cupt_or_one_clear_error(edits):
    try:
        sentences = read("".join((dict(enumerate(PARTS)) | edits).values()))
    except VmweError as error:
        assert re.match(r"sample, line \d+: ", str(error))
        return
    again = parse("".join(line for sentence in sentences for line in sentence.lines))
    assert [(s.words, s.mentions) for s in again] == [(s.words, s.mentions) for s in sentences]


@needs_shared
def test_the_official_swedish_files():
    paths = (SHARED / "corpora/parseme/1.0/SV").glob("*.parsemetsv.gz")
    assert sum(len(s.mentions) for path in paths for s in read_corpus(path)) == 292
