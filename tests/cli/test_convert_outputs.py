"""What `convert` may replace, and what it keeps of a doc."""

import os
from pathlib import Path

import pytest
import spacy
from cupt_samples import SAMPLE, short
from spacy.tokens import DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.docbin import get_source, read_docs
from spacy_vmwe.spans import get_mentions, set_mentions


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "a.spacy b.cupt",
        "a.spacy b.spacy --merge-all-labels",
        "gold.cupt b.cupt.gz --merge-fine-labels",
        "gold.cupt gold.cupt b.cupt --split 50/50",
        "a.spacy b.spacy --shard-size 2",
    ],
)
def test_a_command_can_be_run_again(arguments, succeed):
    succeed("convert gold.cupt a.spacy")
    succeed(f"convert {arguments}")
    before = snapshot()
    succeed(f"convert {arguments}")
    assert snapshot() == before and not list(Path().glob(".*"))


def test_a_converted_file_follows_its_source(succeed):
    succeed("convert gold.cupt a.spacy")
    Path("gold.cupt").write_text(short("new/*"))
    succeed("convert gold.cupt a.spacy")
    assert succeed("convert a.spacy -") == short("new/*")


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: doc.set_ents([Span(doc, 0, 1, "PERSON")]),
        lambda doc: doc.cats.update(news=1),
        lambda doc: doc.user_data.update(mine=1),
        lambda doc: doc.spans.update(mine=[doc[:1]]),
        lambda doc: set_mentions(doc, []),
        lambda doc: setattr(doc[0], "lemma_", "mended"),
    ],
)
def test_a_converted_file_that_was_worked_on_stays(edit, succeed, refuse):
    succeed("convert gold.cupt a.spacy")
    docs = list(read_docs("a.spacy"))
    edit(docs[0])
    DocBin(docs=docs, store_user_data=True).to_disk("a.spacy")
    before = snapshot()
    assert "--force" in refuse("convert gold.cupt a.spacy")
    assert snapshot() == before


def test_the_last_file_of_a_glob_is_not_the_output(succeed, refuse):
    succeed("convert gold.cupt x.spacy --split 50/50")
    before = snapshot()
    assert "--force" in refuse("convert x.test.spacy x.train.spacy")
    assert snapshot() == before


def test_split_writes_no_part_if_one_would_replace_a_users_file(succeed, refuse):
    Path("x.test.cupt").write_text(short("official/*"))
    before = snapshot()
    assert "x.test.cupt holds something else" in refuse("convert gold.cupt x.cupt --split 50/50")
    assert snapshot() == before
    succeed("convert gold.cupt x.cupt --split 50/50 --force")
    assert "official" not in Path("x.test.cupt").read_text("utf-8")


@pytest.mark.parametrize("has_record", [True, False])
def test_new_shards_replace_the_old_and_leave_a_readme(has_record, succeed):
    succeed("convert gold.cupt a.spacy --shard-size 1")
    Path("a.spacy/README").write_text("mine")
    if not has_record:
        Path("a.spacy/.spacy-vmwe-shards.json").unlink()
    succeed("convert gold.cupt a.spacy --shard-size 9")
    assert sorted(os.listdir("a.spacy"))[1:] == ["000000.spacy", "README"]
    assert succeed("convert a.spacy -") == SAMPLE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.cupt theirs.spacy --shard-size 1", "not from an earlier run"),
        ("ours.spacy ours.spacy/000000.spacy --force", "also an input"),
        ("ours.spacy/000000.spacy ours.spacy --shard-size 1", "holds the input"),
    ],
)
def test_shards_are_not_lost(arguments, message, succeed, refuse):
    succeed("convert gold.cupt ours.spacy --shard-size 1")
    Path("theirs.spacy").mkdir()
    DocBin(docs=[spacy.blank("xx")("Mine")]).to_disk("theirs.spacy/000000.spacy")
    before = snapshot()
    assert message in refuse(f"convert {arguments}")
    assert snapshot() == before


def rich_doc():
    doc = spacy.blank("en")("Ann gave it up.  Bob took two walks.")
    doc[5].is_sent_start = True
    doc.set_ents([Span(doc, 0, 1, "PERSON", kb_id="Q1")])
    doc.cats, doc.user_data = {"news": 0.5}, {"page": 7}
    doc.spans["other"] = [Span(doc, 6, 8, "LVC.full", span_id="x")]
    set_mentions(doc, [Mention((1, 3), "VPC.full", 0.75, "give up")], "mine")
    doc.spans["mine"].append(Span(doc, 7, 10, "LVC.full", kb_id="Q2", span_id="y"))
    doc.spans["mine"].attrs.update(by="me", scores=[0.75, 0.25])
    return doc


@pytest.mark.parametrize("layout", ["", "--split 50/50", "--shard-size 3"])
@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ("", ["VPC.full", "LVC.full"]),
        ("--merge-fine-labels", ["VPC", "LVC"]),
        ("--merge-all-labels", ["MWE", "MWE"]),
        ("--drop-label VPC", [None, "LVC.full"]),
    ],
)
def test_docs_stay_whole(options, labels, layout, succeed):
    doc = rich_doc()
    DocBin(docs=[doc] * 4, store_user_data=True).to_disk("a.spacy")
    succeed(f"convert a.spacy out/b.spacy --spans-key mine {options} {layout}")
    kept = [place for place, label in enumerate(labels) if label]
    spans = [doc.spans["mine"][place] for place in kept]
    for span, place in zip(spans, kept):
        span.label_ = labels[place]
    attrs = {"by": "me", "scores": [[0.75, 0.25][place] for place in kept]}
    doc.spans["mine"] = SpanGroup(doc, name="mine", attrs=attrs, spans=spans)
    files = [path for path in Path("out").rglob("*.spacy") if path.is_file()]
    written = [each for path in files for each in DocBin().from_disk(path).get_docs(Vocab())]
    assert len(written) == 4
    for each in written:
        assert (each.to_json(), each.user_data) == (doc.to_json(), doc.user_data)
        assert each.spans.to_bytes() == doc.spans.to_bytes()


@pytest.mark.parametrize("options", ["--merge-all-labels", "--drop-label VID"])
def test_docs_and_their_source_are_relabelled_as_cupt_is(options, succeed):
    Path("more.cupt").write_text(short("a/1:VID;2:IAV b/1;2", "c/1:VID d/_"))
    expected = succeed(f"convert gold.cupt more.cupt - {options}")
    succeed("convert gold.cupt more.cupt a.spacy")
    succeed(f"convert a.spacy b.spacy {options}")
    assert succeed("convert b.spacy -") == expected
    assert all(get_source(doc).mentions == get_mentions(doc) for doc in read_docs("b.spacy"))


def test_docs_and_cupt_can_be_joined(succeed):
    DocBin(docs=[rich_doc()]).to_disk("a.spacy")
    succeed("convert a.spacy gold.cupt b.spacy")
    assert [bool(doc.ents) for doc in read_docs("b.spacy")] == [True, False, False, False]
