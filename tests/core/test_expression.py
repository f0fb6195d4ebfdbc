import json
import pickle

import pytest
import spacy
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span

from spacy_vmwe import VmweError, expression, expressions, spans
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.predict import found_mentions
from spacy_vmwe.output.jsonl import to_jsonl
from spacy_vmwe.output.passage import doc_passages
from spacy_vmwe.spans import from_span, get_mentions, set_mentions

TEXT = "She took a walk and a shower , then overdid it"
# Gaps, shared tokens, two expressions with the same ends, and a single token.
MENTIONS = [
    Mention((1, 3), "LVC.full", 0.9, "take walk"),
    Mention((1, 6), "LVC.full", 0.8, "a|b"),
    Mention((1, 5, 6), "VID"),
    Mention((9,), "VPC.full", 0.0),
]
EXPECTED = [("took walk", 0.9), ("took shower", 0.8), ("took a shower", None), ("overdid", 0.0)]


@Language.component("mark_sample_expressions")
def mark(doc):
    set_mentions(doc, MENTIONS)
    return doc


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("xx")
    nlp.add_pipe("mark_sample_expressions")
    return nlp


@pytest.fixture
def doc(nlp):
    return nlp(TEXT)


def found(doc):
    return [(expression.text, expression.score) for expression in doc._.vmwes]


def test_the_view(doc):
    first = doc._.vmwes[0]
    assert found(doc) == EXPECTED
    assert (first.tokens, first.category, first.lemma) == (
        (doc[1], doc[3]),
        "LVC.full",
        "take walk",
    )
    assert first.span.text == "took a walk"
    assert [len(token._.vmwes) for token in doc[:4]] == [0, 3, 0, 1]


def test_to_dict_is_what_json_lines_gives(doc):
    (passage,) = doc_passages(doc, found_mentions(doc, ["vmwe"]))
    data = [each.to_dict() for each in doc._.vmwes]
    assert sorted(map(json.dumps, data)) == sorted(
        map(json.dumps, json.loads(to_jsonl(passage))["expressions"])
    )
    assert data[0]["tokens"][1] == {"text": "walk", "start": 11, "end": 15}


@pytest.mark.parametrize("value", ["take walk", {"IN": ["take walk"]}, {"REGEX": "^take"}])
def test_a_matcher_can_ask_for_a_headword(value, doc):
    matcher = Matcher(doc.vocab)
    matcher.add("walk", [[{"_": {"vmwe": value}}]])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["took", "walk"]


@pytest.mark.parametrize("copies", [1, 20])
def test_a_span_has_the_expressions_that_lie_wholly_in_it(copies, nlp):
    doc = Doc.from_docs([nlp(TEXT)] * copies)
    assert [each.text for each in doc[:6]._.vmwes] == ["took walk"]
    assert [each.text for each in doc[2:11]._.vmwes] == ["overdid"]
    assert doc[:]._.vmwes == doc._.vmwes and doc[1:1]._.vmwes == []


def test_a_missing_key_means_not_annotated(doc):
    set_mentions(doc, [], "none")
    assert (get_mentions(doc, "none"), get_mentions(doc, "missing")) == ([], None)


def test_a_plain_span_is_a_contiguous_expression(doc):
    doc.spans["ruled"] = [Span(doc, 1, 4, "VID", kb_id="Q1")]
    assert [each.text for each in expressions(doc, "ruled")] == ["took a walk"]


COPIES = {
    "docbin": lambda doc, vocab: next(
        DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)
    ),
    "bytes": lambda doc, vocab: Doc(vocab).from_bytes(doc.to_bytes()),
    "json": lambda doc, vocab: Doc(vocab).from_json(doc.to_json()),
    "pickle": lambda doc, vocab: pickle.loads(pickle.dumps(doc)),
    "copy": lambda doc, vocab: doc.copy(),
}


@pytest.mark.parametrize("way", COPIES)
def test_survives_serialisation(way, doc):
    assert get_mentions(COPIES[way](doc, spacy.blank("xx").vocab)) == MENTIONS


def test_survives_from_docs(nlp, doc):
    assert found(Doc.from_docs([doc, nlp.make_doc("Well"), nlp(TEXT)])) == EXPECTED * 2


def test_survives_two_processes(nlp):
    assert [found(doc) for doc in nlp.pipe([TEXT] * 3, n_process=2, batch_size=1)] == [EXPECTED] * 3


def test_survives_sorting_and_filtering(doc):
    doc.spans["vmwe"] = sorted((s for s in doc.spans["vmwe"] if s.label_ != "VID"), reverse=True)
    assert found(doc) == [EXPECTED[3], EXPECTED[1], EXPECTED[0]]


@pytest.mark.parametrize("way", [None, *COPIES])
def test_survives_retokenizing_other_words(way, doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[7:9])
        retokenizer.split(doc[0], ["S", "he"], [(doc[0], 0), (doc[0], 0)])
    assert found(COPIES[way](doc, doc.vocab) if way else doc) == EXPECTED
    assert [each.text for each in doc[9]._.vmwes] == ["overdid"]


def test_survives_merges_that_leave_a_span_past_the_end(doc):
    set_mentions(doc, [MENTIONS[0], MENTIONS[3]])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[4:9])
    assert found(doc) == [EXPECTED[0], EXPECTED[3]]
    assert [each.text for each in doc[5]._.vmwes] == ["overdid"]


def test_a_split_member_gives_its_parts(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[9], ["over", "did"], [(doc[9], 1), (doc[9], 1)])
    assert found(doc)[3] == ("over did", 0.0)


def test_a_member_merged_with_another_word_becomes_that_token(doc):
    set_mentions(doc, [Mention((1, 3), "LVC.full", 0.9), MENTIONS[3]])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
        retokenizer.merge(doc[7:9])
    for _ in "once", "and from the mended group":
        assert found(doc) == [("took a walk", 0.9), EXPECTED[3]]
        assert doc._.vmwes[0].lemma == "took walk"


def test_reading_mends_the_group_that_spacy_left_stale(doc):
    doc.spans["vmwe"].append(Span(doc, 9, 11, "X", kb_id="Q1", span_id="mine"))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[7:9])
    assert len(doc._.vmwes) == 5
    group = doc.spans["vmwe"]
    assert [span.text for span in group][3:] == ["overdid", "overdid it"]
    assert (group[4].kb_id_, group[4].id_) == ("Q1", "mine")


def test_a_loop_over_tokens_reads_each_span_a_few_times(nlp, monkeypatch):
    doc = Doc.from_docs([nlp(TEXT)] * 200)
    reads = []
    for module in expression, spans:
        monkeypatch.setattr(module, "from_span", lambda s: reads.append(s) or from_span(s))
    assert [len(token._.vmwes) for token in doc] == [0, 3, 0, 1, 0, 1, 2, 0, 0, 1, 0] * 200
    assert len(reads) < 4 * len(doc.spans["vmwe"])


@pytest.mark.parametrize("order", [list, reversed])
def test_a_loop_compares_a_bounded_number_of_spans_for_each_token(order, nlp, monkeypatch):
    doc = Doc.from_docs([nlp(TEXT)] * 200)
    compared, mark = [], expression._mark
    monkeypatch.setattr(expression, "_mark", lambda span: compared.append(span) or mark(span))
    assert sum(len(token._.vmwes) for token in order(doc)) == 8 * 200
    assert len(compared) < 15 * len(doc)


@pytest.mark.parametrize("n_read", [1, 10, 2200])
def test_tokens_follow_a_span_that_was_assigned_to_them(n_read, nlp):
    doc = Doc.from_docs([nlp(TEXT)] * 200)
    group = doc.spans["vmwe"]
    assert [token._.vmwe for token in doc[:n_read]].count("") > 0
    group[400] = doc[550:551]
    assert [each.text for each in doc[550]._.vmwes] == ["She"]


@pytest.mark.parametrize("change", ["replace", "append", "assign", "merge"])
def test_tokens_follow_changes_to_a_large_group(change, nlp):
    doc = Doc.from_docs([nlp(TEXT)] * 20)
    assert len(doc[12]._.vmwes) == 3
    if change == "replace":
        doc.spans["vmwe"] = list(doc.spans["vmwe"])[5:]
    elif change == "append":
        doc.spans["vmwe"].append(doc[12:13])
    elif change == "assign":
        doc.spans["vmwe"][4] = doc[:1]
    else:
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[7:9])
    assert doc[12]._.vmwes == [each for each in doc._.vmwes if doc[12] in each.tokens]
    assert len(doc[12]._.vmwes) != 3


@pytest.mark.parametrize(
    ("kb_id", "cause"), [("vmwe|0-4,7-11||", "resized"), ("vmwe|x", "damaged")]
)
def test_a_span_that_was_tampered_with_is_an_error(kb_id, cause, doc):
    doc.spans["vmwe"] = [Span(doc, 1, 5, "VID", kb_id=kb_id)]
    with pytest.raises(VmweError, match=cause):
        found(doc)
