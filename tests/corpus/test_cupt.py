import gzip
import lzma
import re
import unicodedata

import pytest
from cupt_samples import HEADER, SAMPLE, parse, seeded, short, tabbed
from hypothesis import given
from hypothesis import strategies as st
from resources import SHARED, needs_shared
from spacy.vocab import Vocab

from spacy_vmwe import VmweError
from spacy_vmwe.core import files
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus import cupt
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.corpus.writing import edited, with_mentions

AS_SAVED = {
    "bom": "\ufeff" + SAMPLE,
    "crlf": SAMPLE.replace("\n", "\r\n"),
    "cr": SAMPLE.replace("\n", "\r"),
    "no final newline": SAMPLE.rstrip(),
    "extra blank lines": "\n" + SAMPLE.replace("\n\n", "\n\n \n\n"),
    "trailing spaces": SAMPLE.replace("\n", " \t\n"),
    "no header": SAMPLE.removeprefix(HEADER),
    "lower-case header": SAMPLE.replace(HEADER, HEADER.lower()),
    "decomposed": unicodedata.normalize("NFD", SAMPLE),
    "concatenated": SAMPLE.replace("\n\n#", f"\n\ufeff{HEADER}#"),
    "closing comment": SAMPLE + "# the end\n",
}


def content(sentences):
    return [(each.id, each.words, each.column("lemma"), each.mentions) for each in sentences]


def test_reads_words_columns_and_expressions():
    first, second, third = parse(SAMPLE)
    assert (first.id, first.line) == (". . s1", 4)
    assert first.mentions == [Mention((1, 3), "VPC.full")]
    assert first.column("NO:SUCH") == ["_"] * 5
    assert second.words == ["Zoé", "fait", "de", "le", "bruit"]
    assert [mention.indices for mention in third.mentions] == [(1, 2), (1, 5)]


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_saved_read_like_the_clean_one_and_keep_their_bytes(name, tmp_path):
    (tmp_path / "a.cupt").write_bytes(AS_SAVED[name].encode())
    sentences = list(read_cupt(tmp_path / "a.cupt"))
    assert content(sentences) == content(parse(SAMPLE))
    assert "".join(line for each in sentences for line in each.lines) == AS_SAVED[name]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma)])
def test_compressed_files(suffix, module, tmp_path):
    path = tmp_path / f"a.cupt.{suffix}"
    path.write_bytes(module.compress(SAMPLE.encode()))
    assert content(read_cupt(path)) == content(parse(SAMPLE))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(VmweError, match="damaged or cut short"):
        list(read_cupt(path))


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 1011), ("utf-16", 1), ("utf-16-le", 1)])
def test_another_encoding_is_named_and_can_be_read(encoding, line, tmp_path):
    (tmp_path / "a.cupt").write_text("# a long comment\n" * 1000 + SAMPLE, encoding)
    with pytest.raises(VmweError, match=r"not utf-8 text.*--encoding") as caught:
        list(read_cupt(tmp_path / "a.cupt"))
    assert encoding == "utf-16-le" or f"line {line}:" in str(caught.value)
    assert content(read_cupt(tmp_path / "a.cupt", encoding)) == content(parse(SAMPLE))


def test_any_columns_in_any_order():
    (sentence,) = parse(short("#/x/1:VID up/y/1", columns="FORM EXTRA PARSEME:MWE"))
    assert (sentence.words, sentence.mentions) == (["#", "up"], [Mention((0, 1), "VID")])


@pytest.mark.parametrize(
    "text", [short("a/_ b/_"), short("a/1:VID b/_"), short("a b", columns="FORM")]
)
def test_blind_and_partly_blind_sentences_have_no_mentions(text):
    assert parse(text)[0].mentions is None


def test_codes_on_a_range_move_to_its_words():
    text = short("1-2/du/1:VID 1/de/* 2/le/*", columns="ID FORM PARSEME:MWE")
    assert parse(text)[0].mentions == [Mention((0, 1), "VID")]


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        ("1/a/* 2/b", 3, "expected 3 tab-separated columns, found 2"),
        ("1/a/* 2/b/1 3/c/1", 3, "no category"),
        ("1/a/1:VID 2/b/1:IAV", 3, "two categories"),
        ("1/a/VID", 2, "not an MWE code"),
        ("1/a/* 1/b/*", 3, "blank line may be missing"),
        ("1//*", 2, "FORM column is empty"),
        ("2-3/ab/*", 2, "does not cover"),
        ("1-2/ab/* 1/a/*", 3, "ends inside a multiword token"),
        ("1/a/* 1.1/b/1:VID", 3, "empty node"),
        ("1/a/" + "1:VID;" * 200, 2, "limit of 100"),
    ],
)
def test_errors_name_file_line_and_cause(rows, line, cause):
    with pytest.raises(VmweError, match=f"sample.cupt, line {line}: .*{cause}"):
        parse(short(rows, columns="ID FORM PARSEME:MWE"))


RESTARTING = short(
    "1/It/2/nsubj/* 2/rained/0/root/* 1-2/Weve/_/_/* 1/We/3/nsubj/* 2/ve/3/aux/* "
    "3/given/0/root/1:VPC.full 4/up/3/prt/1 1/Oh/2/dep/*",
    columns="ID FORM HEAD DEPREL PARSEME:MWE",
).replace("\n", "\n# sent_id = a\n", 1)


def test_ids_may_restart_and_heads_then_count_within_each_part():
    (sentence,) = parse(RESTARTING)
    doc = sentence_to_doc(Vocab(), sentence)
    assert [token.head.i for token in doc] == [1, 1, 4, 4, 1, 4, 1]
    assert [expression.text for expression in doc._.vmwes] == ["given up"]
    assert sentence.multiword_tokens[0][:2] == (2, 4)
    assert "".join(sentence.lines) == RESTARTING


def test_new_heads_are_written_within_each_part():
    changed = edited(parse(RESTARTING)[0], {"HEAD": ["0", "1", "4", "5", "1", "5", "_"]})
    assert changed.column("HEAD") == ["0", "1", "2", "3", "0", "3", "_"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("2\tve", "1\tve", "line 7: expected ID 2"), ("4\tup", "6\tup", "line 9: expected ID 4")],
)
def test_ids_cannot_restart_in_a_multiword_token_or_run_on_afterwards(old, new, cause):
    with pytest.raises(VmweError, match=cause):
        parse(RESTARTING.replace(old, new))


def test_comments_part_sentences_that_lack_a_blank_line():
    assert content(parse(SAMPLE.replace("\n\n", "\n"))) == content(parse(SAMPLE))


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_white_space_may_be_a_word(space):
    text = short("Give/1:VPC.full SPACE/* up/1").replace("SPACE", space)
    doc = sentence_to_doc(Vocab(), parse(f"# text = Give {space}up\n{text}")[0])
    assert (len(doc), doc.text) == (3, f"Give {space}up")
    assert [expression.text for expression in doc._.vmwes] == ["Give up"]


def test_plain_text_is_not_a_corpus():
    with pytest.raises(VmweError, match=r"line 1: .*global\.columns"):
        parse("She gave up.\n")


def test_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(cupt, "MAX_SENTENCE_LINES", 10)
    with pytest.raises(VmweError, match="limit of 10 lines"):
        parse(short("a/* " * 20))
    monkeypatch.setattr(files, "MAX_LINE_CHARACTERS", 90)
    (tmp_path / "a.cupt").write_text(HEADER + "#" * 100)
    with pytest.raises(VmweError, match="line 2: longer than the limit of 90"):
        list(read_cupt(tmp_path / "a.cupt"))


PARTS = re.split(r"([\t\n ])", SAMPLE)
JUNK = ["", "\t", "\n", "\n\n", "#", "_", "*", "0", "1", "9", "²", "1-2", "1.1", "1:X", "=", "a=|"]
JUNK += ["\ufeff", "\xa0", "9" * 5000, "FORM", "ROOT", HEADER, "a=b,|=", "\u0301"]
EDITS = st.tuples(st.integers(0, len(PARTS) - 1), st.sampled_from(JUNK) | st.text(max_size=3))


@seeded
@given(st.lists(EDITS, max_size=3))
def test_damage_gives_usable_sentences_or_one_clear_error(edits):
    parts = dict(enumerate(PARTS)) | dict(edits)
    try:
        sentences = parse("".join(parts.values()))
    except VmweError as error:
        assert re.match(r"sample\.cupt, line \d+: ", str(error))
        return
    for sentence in sentences:
        doc = sentence_to_doc(Vocab(), sentence)
        assert [[token.text for token in each] for each in doc.sents] == [sentence.words]
        marked = [Mention((0,), "VID")]
        assert with_mentions(sentence, marked).mentions == marked


@needs_shared
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("shared-verb", ["took walk", "took shower"]),
        ("contraction", ["fait de le bruit"]),
        ("head-cycle", ["gave up"]),
        ("two-roots", ["Turn off"]),
        ("odd-forms", ["Add up"]),
        ("ids-restart", ["gave up"]),
        ("space-token", ["Give up"]),
        ("not-mwe", []),
    ],
)
def test_awkward_inputs(name, expected):
    (sentence,) = read_cupt(SHARED / f"inputs/{name}.cupt")
    doc = sentence_to_doc(Vocab(), sentence)
    assert [expression.text for expression in doc._.vmwes] == expected
    assert len(list(doc.sents)) == 1


@needs_shared
def test_every_real_corpus_loads():
    patterns = ("*.cupt", "*.conllup", "*dev.conllu.gz")
    paths = [path for pattern in patterns for path in (SHARED / "corpora").rglob(pattern)]
    assert all(sum(1 for _ in read_cupt(path)) for path in paths) and len(paths) > 30


def test_conllu_has_no_mentions():
    (sentence,) = parse(tabbed("# sent_id = a\n1 Go go VERB _ _ 0 root _ _\n"))
    assert (sentence.id, sentence.mentions) == ("a", None)
