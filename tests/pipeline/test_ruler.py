import json
import pickle
import unicodedata

import pytest
import spacy
import toy
from resources import needs
from spacy.tokens import Span
from toy import TEXT, found, scored

from spacy_vmwe import VmweError
from spacy_vmwe.dictionary.entries import Entry

PHRASES = ["give up", "spill the beans", "make up one's mind", "take walk", "take nap", "glorp out"]


def ruled(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("vmwe_ruler", config=config)
    return nlp


@pytest.fixture(scope="module")
def english():
    return ruled(phrases=PHRASES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave the whole idea up.", ["gave up"]),
        ("SHE GIVES\tIT \n UP", ["GIVES UP"]),
        ("He's spilling all the beans.", ["spilling the beans"]),
        ("They made up their minds.", ["made up minds"]),
        ("We took walks and naps.", ["took walks", "took naps"]),
        ("It glorped out.", ["glorped out"]),
        ("I give and she gave up.", ["gave up"]),
        ("She gave. Up we went.", []),
        ("She gave, up to a point.", []),
        ("Up she gave.", []),
        ("She gave one two three four five up.", []),
        ("", []),
        (" \n", []),
    ],
)
def test_inflections_and_gaps_without_a_model(text, expected, english):
    doc = english(text)
    assert found(doc) == expected and "vmwe" in doc.spans


@pytest.mark.parametrize("text", ["can't help", "pull sb's leg", "pull one’s leg", "take sth. up"])
def test_a_phrase_matches_text_as_its_author_meant(text):
    doc = ruled(phrases=[text])("I can’t help it: pull her leg or take it up")
    assert found(doc) in (["ca n’t help"], ["pull leg"], ["take up"])


def test_an_expression_has_the_phrase_as_its_lemma():
    nlp = ruled(phrases=["give up\tVPC.full", "spill  the beans"], category="X")
    results = [(e.lemma, e.category, e.score) for e in nlp("Gave up, spilt the beans")._.vmwes]
    assert results == [("give up", "VPC.full", 1), ("spill the beans", "X", 1)]


def test_case_and_decomposed_accents_do_not_matter():
    nlp = ruled("xx", phrases=[unicodedata.normalize("NFD", "Être Là")])
    assert found(nlp("Il faut être là.")) == ["être là"]


def test_max_gap():
    assert found(ruled(phrases=PHRASES, max_gap=0)("Give it up or give up")) == ["give up"]
    with pytest.raises(VmweError, match="max_gap"):
        ruled(max_gap=-1)


@needs("en_core_web_sm")
def test_a_parse_allows_other_orders_and_longer_gaps():
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("vmwe_ruler", config={"phrases": ["make decision"], "max_gap": 1})
    texts = ["The decision that we made was hard.", "A decision was finally made."]
    texts += [
        "She made a long, hard and unpopular decision.",
        "The decision upset those who made tea.",
    ]
    assert [len(doc._.vmwes) for doc in nlp.pipe(texts)] == [1, 1, 1, 0]


def test_adding_to_and_blocking_what_a_model_found():
    nlp, _ = toy.trained("vmwe_finder")
    decision = scored(nlp(TEXT))[1]
    ruler = nlp.add_pipe("vmwe_ruler", config={"phrases": ["run up", "give up"]})
    assert scored(nlp(TEXT)) == [("gave up", "VPC.full", 1), decision, ("ran up", "MWE", 1)]
    ruler.block_phrases(["decision make", "run up", "give", "give it up"])
    assert found(nlp(TEXT)) == ["gave up"]


def test_phrases_are_saved_and_their_file_is_not_read_again(tmp_path):
    path = tmp_path / "phrases.txt"
    path.write_text("give up\ngive in\n")
    nlp = ruled(phrases=str(path), blocked=["give in"])
    nlp.get_pipe("vmwe_ruler").add_phrases("take off")
    nlp.to_disk(tmp_path / "saved")
    path.write_bytes(b"\xff")
    copies = [spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))]
    path.unlink()
    copies += [spacy.load(tmp_path / "saved"), ruled().from_bytes(nlp.to_bytes())]
    for copy in copies:
        assert found(copy("Gave up. Gave in. Took off.")) == ["Gave up", "Took off"]


def test_a_string_that_is_no_file_is_explained():
    with pytest.raises(VmweError, match="no file 'give up'"):
        ruled(phrases="give up")("text")


@pytest.mark.parametrize("phrase", [" ", "give\tup", ("give up", "VID")])
def test_a_bad_phrase_is_refused_with_its_batch(phrase):
    ruler = ruled().get_pipe("vmwe_ruler")
    with pytest.raises(VmweError, match="Cannot use the phrase"):
        ruler.add_phrases(["give in", phrase])
    assert ruler.phrases == ruler.predict([]) == []


def test_a_ruler_alone_is_scored():
    nlp = ruled("xx", phrases=["give up", "run up"])
    assert nlp.evaluate(toy.examples(nlp))["spans_vmwe_p"] == 0.5


def test_five_thousand_repeats_give_five_thousand_matches():
    assert found(ruled(phrases=["take up"])("take up " * 5000)) == ["take up"] * 5000


def test_a_ruler_before_a_model_keeps_its_matches():
    nlp, _ = toy.trained("vmwe_tagger")
    ruler = nlp.add_pipe("vmwe_ruler", before="vmwe_tagger", config={"phrases": ["run up"]})
    assert found(nlp(TEXT)) == ["gave up", "made decision", "ran up"]
    ruler.block_phrases(["give up"])
    with pytest.raises(VmweError, match="Add the ruler last"):
        nlp(TEXT)


def test_other_spans_keep_all_that_they_hold():
    nlp = ruled(phrases=["give up"], blocked=["walk out"])
    doc = nlp.make_doc("Ann Lee gave up and walked out")
    doc.spans["vmwe"] = [Span(doc, 0, 2, "PERSON", kb_id="Q1", span_id="ann"), doc[5:]]
    doc.spans["vmwe"].attrs["by"] = "me"
    group = nlp(doc).spans["vmwe"]
    assert [span.text for span in group] == ["Ann Lee", "gave up"]
    assert (group[0].kb_id_, group[0].id_, group.attrs) == ("Q1", "ann", {"by": "me"})


@pytest.mark.parametrize("as_file", [False, True])
def test_a_setting_given_at_loading_replaces_the_saved_list(as_file, tmp_path):
    ruled(phrases=["give up"], blocked=["give in"]).to_disk(tmp_path / "saved")
    (tmp_path / "new.txt").write_text("take off\ngive in")
    phrases = str(tmp_path / "new.txt") if as_file else ["take off", "give in"]
    nlp = spacy.load(tmp_path / "saved", config={"components.vmwe_ruler.phrases": phrases})
    assert found(nlp("Gave up. Gave in. Took off.")) == ["Took off"]


def test_a_match_does_not_depend_on_a_parsed_neighbour():
    nlp = ruled("xx", phrases=["up gave"])
    docs = [toy.toy_parser(nlp.make_doc("She gave it up .")), toy.bare(nlp, "gave up up gave")]
    together = [found(doc) for doc in nlp.pipe(doc.copy() for doc in docs)]
    assert together == [found(nlp(doc)) for doc in docs] == [["gave up"], ["up gave"]]


def test_a_bad_phrase_in_the_setting_stops_the_first_use():
    nlp = ruled(phrases=["give (up"])
    for use in lambda: nlp("text"), nlp.to_bytes:
        with pytest.raises(VmweError, match="Cannot use the phrase 'give \\(up'"):
            use()


@pytest.mark.parametrize(
    ("phrase", "literal_use", "use_as_notation"),
    [
        ("hit the hay/sack", "We hit the hay/sack now.", "We hit the hay."),
        ("keep (it) down", "Keep (it) down.", "Keep down."),
        ("give * a hand", "Give * a hand.", "Give her a hand."),
        ("easy come, easy go", "Well, easy come, easy go.", "Easy come."),
        ("wink ) back", "They wink ) back.", "They wink back."),
        ("to boot up", "It has to boot up.", "It boots up."),
    ],
)
def test_format_1_phrases_are_never_notation(phrase, literal_use, use_as_notation, tmp_path):
    ruled(phrases=[phrase.replace(",", "").replace(")", "").replace("(", "")]).to_disk(tmp_path)
    config = spacy.util.load_config(tmp_path / "config.cfg")
    config["components"]["vmwe_ruler"]["phrases"] = [phrase]
    config.to_disk(tmp_path / "config.cfg")
    saved = json.dumps({"phrases": [phrase], "blocked": []})
    (tmp_path / "vmwe_ruler" / "phrases.json").write_text(saved)
    for _ in "as it was", "and saved again":
        nlp = spacy.load(tmp_path)
        assert [each.lemma for each in nlp(literal_use)._.vmwes] == [phrase]
        assert found(nlp(use_as_notation)) == []
        nlp.to_disk(tmp_path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Il faut rendre très vite compte.", ["rendre compte"]),
        ("Il faut rendre un deux trois quatre cinq compte.", []),
        ("Il faut rendre, vite, compte.", []),
        ("Il faut rendre / compte.", []),
        ("Y a-t-il du pain ?", ["Y a"]),
        ("Rendre something compte.", ["Rendre compte"]),
        ("Compte rendre.", []),
    ],
)
def test_a_language_without_word_classes_only_counts_its_gaps(text, expected):
    assert found(ruled("xx", phrases=["rendre compte", "y a"])(text)) == expected


def test_phrases_added_between_texts_are_each_read_once(monkeypatch):
    nlp, read, readings = ruled(), [], Entry.readings
    monkeypatch.setattr(Entry, "readings", lambda entry: read.append(entry) or readings(entry))
    for verb in (verbs := ["glorp", "frob", "yeet"]):
        nlp.get_pipe("vmwe_ruler").add_phrases([f"{verb} out"])
        assert found(nlp(f"It {verb}s out.")) == [f"{verb}s out"]
    assert len(read) == len(verbs)


def test_the_dictionary_is_refused_where_there_is_none():
    with pytest.raises(VmweError, match="no built-in dictionary"):
        ruled("xx", dictionary=True)
