from pathlib import Path

import pytest
import spacy
import toy
from spacy.tokens import Doc
from toy import TEXT, blank, examples, found, learn, parsed_doc, trained

from spacy_vmwe import VmweError, expressions
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.finding.templates import FEATURE_SETS
from spacy_vmwe.finding.wordnet import MOTION, read_senses
from spacy_vmwe.spans import set_mentions
from spacy_vmwe.text.words import Words

WORDNET = Path("/usr/share/wordnet")
finders = pytest.mark.parametrize("factory", ["vmwe_finder", "vpc_finder"])


def candidates(pipe, doc):
    pipe.set_candidates([doc])
    return found(doc, "candidates")


def tree(vocab, text):
    """From words written as form/POS/head/relation."""
    words = (word.split("/", 1) for word in text.split())
    return parsed_doc(vocab, " ".join(f"{form}/{form}/{rest}/*" for form, rest in words))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("hold/VERB/0/root talk/NOUN/1/obj", "hold talk"),
        ("talk/NOUN/3/nsubj:pass be/AUX/3/aux:pass hold/VERB/0/root", "talk hold"),
        ("talk/NOUN/0/root we/PRON/3/nsubj hold/VERB/1/acl:relcl", "talk hold"),
        ("hold/VERB/0/root it/PRON/1/obj and/CCONJ/4/cc talk/NOUN/2/conj", "hold talk"),
        ("make/NOUN/0/root x/X/3/dep y/X/2/dep decision/VERB/0/root", "make decision"),
    ],
    ids=["unseen", "passive", "relative", "coordination", "broken tree"],
)
def test_candidates_generalise_from_the_training_trees(text, wanted):
    nlp, pipe = blank("vmwe_finder")
    # Patterns are learned from expressions that occur once, as an unseen one would.
    rare = "pay/pay/VERB/0/root/1:LVC.full heed/heed/NOUN/1/obj/1"
    learn(nlp, examples(nlp, [rare, *toy.ROWS[5::10]]), steps=0)
    assert wanted in candidates(pipe, tree(nlp.vocab, text))


def test_a_verb_is_shared_because_the_corpus_shares_it():
    nlp, _ = trained("vmwe_finder")
    assert found(nlp("We took walks and naps .")) == ["took walks", "took naps"]


def test_single_token_expressions():
    nlp, pipe = blank("vmwe_finder")
    rows = [f"{s}/{s}/PRON/2/nsubj/* quit/quit/VERB/0/root/1:VID" for s in toy.SUBJECTS]
    learn(nlp, examples(nlp, rows + toy.ROWS[9::10]))
    assert [found(pipe(parsed_doc(nlp.vocab, row))) for row in (rows[0], toy.ROWS[9])] == [
        ["quit"],
        [],
    ]


def test_without_parses_the_lexicon_serves():
    nlp, _ = blank("vmwe_finder")
    learn(nlp, examples(nlp, parsed=False))
    assert found(nlp(TEXT)) == toy.EXPECTED["vmwe_finder"]


def test_the_particle_finder_cannot_train_without_parses():
    nlp, _ = blank("vpc_finder")
    with pytest.raises(VmweError, match=r"needs a dependency parse.*--base"):
        learn(nlp, examples(nlp, key="vpc", parsed=False))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("go/VERB/0/root x/NOUN/1/obj up/ADP/1/compound:prt", ["go up"]),
        ("go/VERB/0/root x/NOUN/1/obj on/ADP/4/case y/NOUN/1/obl", ["go on"]),
        ("go/VERB/0/root x/NOUN/1/obj on/ADP/4/case y/NOUN/2/nmod", []),
        (
            "go/VERB/0/root up/ADP/1/prt on/ADP/1/prep far/ADV/1/advmod",
            ["go up", "go on", "go far"],
        ),
        ("go/VERB/0/root x/NOUN/1/mo an/ADP/1/svp mit/ADP/1/mo", ["go an", "go mit"]),
    ],
)
def test_particle_candidates_in_each_label_set(text, expected):
    nlp, pipe = blank("vpc_finder", suggester={"neighbours": False})
    doc = tree(nlp.vocab, text)
    known, _ = pipe.model.attrs["suggester"](Words([doc]), False)
    assert [f"{doc[a]} {doc[b]}" for a, b in sorted(known)] == expected


def test_unfiltered_candidates_have_scores():
    nlp, pipe = trained("vpc_finder")
    doc = nlp(TEXT)
    assert candidates(pipe, doc) == ["gave up", "ran up"] and candidates(pipe, nlp("")) == []
    assert [e.score > pipe.threshold for e in expressions(doc, "candidates")] == [True, False]


@finders
def test_a_parse_in_another_label_set_names_the_fix(factory):
    nlp, pipe = trained(factory)
    doc = tree(nlp.vocab, "give/VERB/0/root it/PRON/1/dobj up/ADP/1/prt")
    with pytest.raises(VmweError, match=r"Universal Dependencies.*spaCy's English.*--base"):
        pipe(doc)


@finders
def test_an_unseen_label_of_the_same_set_is_accepted(factory):
    nlp, pipe = trained(factory)
    doc = parsed_doc(nlp.vocab, toy.ROWS[0].replace("/punct/", "/flat/"))
    assert found(pipe(doc), pipe.spans_key) == ["gave up"]


@finders
@pytest.mark.parametrize("shape", ["star", "chain"])
def test_candidates_are_bounded_on_a_hostile_sentence(factory, shape):
    nlp, pipe = trained(factory)
    unit = ["give/VERB/conj", "up/ADP/compound:prt", "the/DET/det", "bean/NOUN/obj"]
    words, pos, deps = zip(*(word.split("/") for word in unit * 1000))
    heads = [0 if shape == "star" else max(at - 1, 0) for at in range(len(words))]
    doc = Doc(nlp.vocab, [*words], lemmas=[*words], pos=[*pos], deps=[*deps], heads=heads)
    assert 1000 <= len(pipe.describe(Words([doc])).candidates) <= 5 * len(doc)


@pytest.mark.parametrize("group", [name for name in FEATURE_SETS["vpc"] if " " not in name])
def test_each_feature_group_can_be_left_out(group):
    sizes = []
    for without in [], [group]:
        nlp, pipe = blank("vpc_finder", model={"without": without})
        learn(nlp, examples(nlp, toy.ROWS[:10], "vpc"), steps=1)
        sizes.append(pipe.describe(Words([toy.toy_parser(nlp.make_doc(TEXT))])).keys.shape[1])
    assert sizes[0] > sizes[1] > 0


def test_an_unknown_feature_group_lists_the_known():
    with pytest.raises(VmweError, match="groups are orthographic"):
        blank("vpc_finder", model={"without": ["magic"]})


def test_marked_candidates_are_accepted_or_rejected():
    marked = {"@misc": "spacy_vmwe.marked_suggester.v1", "spans_key": "marked"}
    nlp, pipe = blank("vpc_finder", suggester=marked)
    data = examples(nlp, toy.ROWS[0::10] + toy.ROWS[1::10], "vpc")
    for example in data:
        set_mentions(example.predicted, [Mention((1, 3), "?")], "marked")
    learn(nlp, data)
    assert [len(each) for each in pipe.predict(e.predicted for e in data)] == [1] * 10 + [0] * 10


def write_wordnet(folder, verbs):
    """A database in WordNet's layout, from each verb's classes, commonest first."""
    data, index = ["  1 licence"], ["  1 licence"]
    for verb, classes in verbs.items():
        offsets = [f"{len(data) + at:08}" for at in range(len(classes))]
        data += [f"{at} {kind} v 01 {verb} 0 000 | gloss" for at, kind in zip(offsets, classes)]
        index.append(f"{verb} v {len(classes)} 1 @ {len(classes)} 0 {' '.join(offsets)}")
    folder.mkdir()
    for kind in ("noun", "verb"):
        (folder / f"data.{kind}").write_text("\n".join(data))
        (folder / f"index.{kind}").write_text("\n".join(index))


@pytest.mark.parametrize("source", ["wordnet", "word_lists"])
def test_resources_reach_unseen_verbs_and_are_needed_in_training_only(source, tmp_path):
    verbs = {f"v{letter}x": number % 2 for number, letter in enumerate("abcdefghijklmnopqrst")}
    write_wordnet(tmp_path / "in", {v: [38, 40] if ok else [40, 38] for v, ok in verbs.items()})
    listed = tmp_path / "in" / "list.txt"
    listed.write_text("".join(f"{verb} up\n" for verb, ok in verbs.items() if ok))
    rows = [
        f"{verb}/{verb}/VERB/0/root/{'1:VPC' if ok else '*'} up/up/ADP/1/prt/{1 if ok else '*'}"
        for verb, ok in verbs.items()
    ]
    nlp, pipe = blank("vpc_finder")
    data = examples(nlp, rows[:-2], "vpc")
    inputs = {"wordnet": str(tmp_path / "in"), "word_lists": {"mine": str(listed)}}
    pipe.initialize(lambda: data, **{source: inputs[source]})
    learn(nlp, data, initialize=False)
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "in").rename(tmp_path / "gone")
    nlp = spacy.load(tmp_path / "saved")
    assert [found(nlp(parsed_doc(nlp.vocab, row)), "vpc") for row in rows[-2:]] == [[], ["vtx up"]]


@pytest.mark.parametrize("damage", ["missing", "garbled"])
def test_a_bad_wordnet_folder_is_named(damage, tmp_path):
    if damage == "garbled":
        write_wordnet(tmp_path / "wn", {"go": [38]})
        (tmp_path / "wn" / "data.verb").write_text("<html>")
    nlp, pipe = blank("vpc_finder")
    with pytest.raises(VmweError, match="Name WordNet's folder"):
        pipe.initialize(lambda: examples(nlp, key="vpc"), wordnet=str(tmp_path / "wn"))


@pytest.mark.skipif(not WORDNET.is_dir(), reason="Debian's wordnet-base is not installed")
def test_the_real_wordnet():
    nouns, verbs = map(read_senses(str(WORDNET)).get, ["noun", "verb"])
    assert verbs["walk"] == verbs["swim"] == MOTION != verbs["think"]
    assert nouns["teacher"] == nouns["poet"] != nouns["horse"] == nouns["cow"]
