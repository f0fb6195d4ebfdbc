import pytest
import toy
from spacy.tokens import Doc
from toy import TEXT, blank, examples, found, learn, trained

from spacy_vmwe import VmweError
from spacy_vmwe.tagging.schemes import SCHEMES

SINGLES = [f"{subject}/{subject}/PRON/2/nsubj/* quit/quit/VERB/0/root/1:VID" for subject in "ABC"]
ANNOTATED = {"model": {"tok2vec": {"embed": {"attrs": ["LEMMA", "POS"]}}}}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("decoder", ["constrained", "argmax"])
def test_every_scheme_learns_gaps_and_categories(scheme, decoder):
    nlp, _ = blank("vmwe_tagger", scheme=scheme, decoder=decoder)
    learn(nlp, examples(nlp, toy.ROWS[:8] + toy.ROWS[10:18]), steps=30)
    results = [(text, category) for text, category, _ in toy.scored(nlp(TEXT))]
    assert results == [("gave up", "VPC.full"), ("made decision", "LVC.full")]


def test_the_default_scheme_shares_a_verb():
    nlp, _ = trained("vmwe_tagger")
    assert found(nlp("We took walks and naps .")) == ["took walks", "took naps"]


@pytest.mark.parametrize("setting", ["scheme", "decoder"])
def test_an_unknown_setting_lists_the_known(setting):
    with pytest.raises(VmweError, match=f"Unknown {setting} 'crf'. Choose from"):
        blank("vmwe_tagger", **{setting: "crf"})


@pytest.mark.parametrize(
    ("rows", "setting", "expected"),
    [(10, None, ["quit"]), (10, False, []), (300, None, []), (300, True, ["quit"])],
)
def test_single_tokens_are_allowed_if_the_corpus_has_enough(rows, setting, expected):
    nlp, _ = blank("vmwe_tagger", single_tokens=setting)
    nlp.initialize(lambda: examples(nlp, (toy.ROWS * 3)[:rows] + SINGLES))
    learn(nlp, examples(nlp, SINGLES), steps=10, initialize=False)
    assert found(nlp("A quit")) == expected


def test_no_expression_crosses_a_sentence_boundary():
    nlp, pipe = trained("vmwe_tagger", threshold=0)
    words = ["She", "gave", "it", "up", "."]
    cut = Doc(nlp.vocab, words, sent_starts=[True, False, False, True, False])
    assert found(pipe(Doc(nlp.vocab, words))) == ["gave up"]
    for doc in cut, nlp.make_doc("She gave . up ."), nlp.make_doc("She gave it\n\nup ."):
        assert "gave up" not in found(pipe(doc))


def test_a_sentence_longer_than_a_window_is_tagged_throughout():
    nlp, pipe = trained("vmwe_tagger")
    words = ["She", "gave", "it", "up", "."] * 200
    doc = Doc(nlp.vocab, words, sent_starts=[True] + [False] * 999)
    learn(nlp, [toy.Example(doc, Doc.from_docs([nlp("She gave it up .")] * 200))], 5, False)
    assert found(pipe(doc)) == ["gave up"] * 200


def test_missing_annotations_name_the_components_to_add():
    nlp, _ = blank("vmwe_tagger", **ANNOTATED)
    learn(nlp, examples(nlp), steps=0)
    with pytest.raises(VmweError, match=r"lemmas, parts of speech.*a lemmatizer.*--forms-only"):
        nlp(TEXT)


def test_annotations_that_the_corpus_lacked_are_ignored():
    nlp, pipe = blank("vmwe_tagger", **ANNOTATED)
    learn(nlp, examples(nlp, toy.ROWS[:20], parsed=False), steps=10)
    annotated = toy.toy_parser(nlp.make_doc(TEXT))
    assert toy.scored(pipe(annotated)) == toy.scored(nlp(TEXT)) != []
