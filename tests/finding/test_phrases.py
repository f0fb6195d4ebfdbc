import gzip

import pytest
import spacy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe import VmweError
from spacy_vmwe.dictionary.phrases import read_phrases, split_entry

CLEAN = "give up\tVPC.full\nspill the beans\n"
PIECES = ["give", "up", "sth", "VID", "#", "|", "'", "é", "🙂", "\u200b", "\ufeff", "\0", "\x1c"]
PIECES += [" ", "\t", "\n", "\r", "\x85", "\xa0", "\u2028"]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "".join(pieces).encode())


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("phrases") / "phrases.txt"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace("\n", " \t\n\n\ufeff# note\n  "),
        CLEAN.replace(" ", " \xa0").replace("\t", " \t\t"),
    ],
)
def test_lists_as_people_save_them(text, path):
    path.write_bytes(text.encode())
    entries = [split_entry(entry) for entry in read_phrases(path)]
    assert entries == [("give up", "VPC.full"), ("spill the beans", "")]


def test_compressed_and_in_another_encoding(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("sauté up".encode("cp1252")))
    assert read_phrases(tmp_path / "a.txt.gz", "cp1252") == ["sauté up"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"give\tup", "not a category"),
        (b"word " * 51, "50 words at most"),
        (b"!?" * 50_000, "characters at most"),
        ("sauté up".encode("cp1252"), "not utf-8"),
    ],
    ids=["tab", "words", "characters", "encoding"],
)
def test_a_bad_line_is_named(line, message, path):
    path.write_bytes(b"give up\n" + line)
    with pytest.raises(VmweError, match=f"phrases.txt, line 2: .*{message}"):
        read_phrases(path)


@seeded
@given(content=texts | st.binary(max_size=20))
def test_any_file_gives_a_working_ruler_or_one_clear_error(content, path, nlp):
    path.write_bytes(content)
    try:
        entries = read_phrases(path)
    except VmweError as error:
        assert str(error).startswith(f"{path}, line ") and "\n" not in str(error)
        return
    ruler = nlp.create_pipe("vmwe_ruler")
    ruler.add_phrases(entries)
    for entry in entries:
        assert ruler(nlp(split_entry(entry)[0]))._.vmwes
