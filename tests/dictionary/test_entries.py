import csv
import gzip
import io

import pytest
import spacy
from cupt_samples import seeded
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe import VmweError
from spacy_vmwe.dictionary.entries import Entry, entries_in, parse_entries, read_entries
from spacy_vmwe.dictionary.notation import expand
from spacy_vmwe.lang import get_lang

EN = get_lang("en")
CLEAN = "give up\tVPC.full\nspill the beans\n"
PIECES = ["give", "up", "sth", "VID", "phrase", "é", "🙂", "\u200b", "\ufeff", "\0", "\x1c", "1"]
PIECES += [" ", " ", "\t", "\n", "\r", "\x85", "\xa0", "\u2028", *"#|'\"()[]/*,;:-."]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "".join(pieces).encode())


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("phrases") / "phrases.txt"


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


def read(text):
    return entries_in(io.StringIO(text, newline=""), "phrases.txt", EN)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace("\n", " \t\n\n\ufeff# note\n  "),
        CLEAN.replace(" ", " \xa0").replace("\t", " \t\t"),
        "Chapter two:\n- give up - VPC.full\n* **spill the beans**",
        "1. to give up, vpc.full  # easy\n2) “To spill the beans.”",
        "•\tgive up\tVPC.full\n-spill the beans",
        ",,\n,give up,VPC.full\n,spill the beans,\n,,",
        '1;"give up";"VPC.full"\n2;"spill the beans";""',
        "sep=;\nPhrase;Type\ngive up;VPC.full\nPhrase;Type\nspill the beans",
        "My list,,\n\nCategory,Notes,Idiom\nVPC.full,easy,give up\n,,spill the beans",
        "id\tphrase\tcategory\n1\tgive up\tVPC.full\n2\tspill the beans\t",
        "Idioms\n" + CLEAN,
        f"```text\n{CLEAN}```",
    ],
)
def test_lists_as_people_paste_and_save_them(text):
    assert read(text) == [Entry("give up", "VPC.full"), Entry("spill the beans")]


@pytest.mark.parametrize(
    ("text", "category", "meaning"),
    [
        ("give up\tVID\tstop, quit; yield", "VID", "stop, quit; yield"),
        ("give up\tstop trying\tVID", "VID", "stop trying"),
        ("give up\t\tQuit", "", "Quit"),
        ("give up,Idiom", "Idiom", ""),
        ("give up,stop trying", "", "stop trying"),
        ("give up — stop, quit", "", "stop, quit"),
        ('"give up": stop trying', "", "stop trying"),
        ('give up,VID,"say ""no # more""\r\nand go"', "VID", 'say "no # more" and go'),
        ("Phrase,Meaning,Example\ngive up,Quit,She gave up", "", "Quit"),
    ],
)
def test_meanings(text, category, meaning):
    assert read(text) == [Entry("give up", category, meaning)]


def test_compressed_and_in_another_encoding(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress("sauté up".encode("cp1252")))
    assert read_entries(tmp_path / "a.txt.gz", EN, "cp1252") == [Entry("sauté up")]


BAD_LINES = {
    "with spaces": b"give\tup",
    "50 words at most": b"word " * 51,
    "1,000 characters at most": b"a!" * 5_000,
    "20,000 characters at most": b'"' + b"a!" * 100_000 + b'"',
    "not utf-8": "sauté up".encode("cp1252"),
    "'\\(' is not closed": b"keep (something at bay",
    "'\"' is not closed": b'give in,"yield\ntake off',
    "missing beside": b"hit the hay/",
    "neither optional nor a slot": b"(give) someone *",
    "wordings": b"go " + b"a/b " * 9,
    "what follows the ','": b"give in, take off",
    "cannot tell what 'He gave in.' is": b"give in\tyield\tHe gave in.",
}


@pytest.mark.parametrize("message", BAD_LINES)
def test_a_bad_line_is_named(message, path):
    path.write_bytes(b'give up,"stop\ntrying"\n\n' + BAD_LINES[message])
    with pytest.raises(VmweError, match=f"phrases.txt, line 4: .*{message}"):
        read_entries(path, EN)


@pytest.mark.parametrize("text", ["", "\n# none yet\n", "phrase,meaning\n,\n"])
def test_a_list_with_no_entries_is_an_error(text):
    with pytest.raises(VmweError, match="holds no phrases"):
        read(text)


@pytest.mark.parametrize(
    ("phrase", "readings"),
    [
        ("beat a (hasty) retreat", ["beat a retreat", "beat a hasty retreat"]),
        ("Hit the hay / sack", ["hit the hay", "hit the sack"]),
        ("give … a hand", ["give * a hand"]),
        ("take [sb] on", ["take sb on"]),
        ("move forward(s)", ["move forward", "move forwards"]),
    ],
)
def test_notation(phrase, readings):
    assert [" ".join(reading) for reading in expand(phrase)] == readings


@seeded
@given(content=texts | st.binary(max_size=20))
def test_any_file_gives_a_working_ruler_or_one_clear_error(content, path, nlp):
    path.write_bytes(content)
    ruler = nlp.create_pipe("vmwe_ruler", config={"phrases": str(path)})
    try:
        ruler(nlp("She gave it up."))
    except VmweError as error:
        assert str(error).startswith((f"{path}, line ", f"{path} holds no"))
        assert "\n" not in str(error)
    else:
        assert ruler.phrases and all(ruler.phrases)


@seeded
@given(texts)
def test_any_string_is_one_entry_or_one_clear_error(content):
    try:
        assert len(parse_entries([content.decode()], EN)) == 1
    except VmweError as error:
        assert str(error).startswith("Cannot use the phrase")


entries = st.builds(
    Entry,
    st.sampled_from(["give up", "hit the hay/sack", "keep (sth) at bay", "easy come, easy go"]),
    st.sampled_from(["", "VID", "Slang"]),
    st.text('Ab,;:"é ', max_size=8).map(lambda text: " ".join(text.split())),
    st.just(()),
    st.just(False),
)


@seeded
@given(st.lists(entries, min_size=1), st.permutations(range(3)), st.sampled_from(",;\t"))
def test_a_spreadsheet_reads_back(entries, order, separator):
    file = io.StringIO()
    rows = [("Phrase", "Category", "Meaning"), *entries]
    csv.writer(file, delimiter=separator).writerows([row[at] for at in order] for row in rows)
    assert read(file.getvalue()) == entries
