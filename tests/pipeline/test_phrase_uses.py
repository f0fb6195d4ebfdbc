"""Phrases as people type them, with a parse and without. The sentences are model-labelled."""

import pytest
import spacy
from resources import SHARED, needs, needs_shared
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.spans import set_mentions

USES = {
    "to bite the bullet": ["We bit the bullet.", "He is biting the proverbial bullet."],
    "- give up": ["She gave up.", "Giving the old habit up was hard."],
    "1. wake up": ["They woke the baby up.", "I was woken up."],
    '"look after"': ["He looks after them.", "They were looked after."],
    "carry on,VPC.full": ["We carried on."],
    "set off;VPC.full": ["Setting the alarm off was easy."],
    "tone down  # from chapter two": ["He toned it down."],
    "pride oneself on": ["They pride themselves on it.", "I prided myself greatly on that."],
    "take sb/sth for granted": ["He took his old friends for granted.", "It is taken for granted."],
    "keep (something) at bay": ["It kept the wolves at bay.", "They were kept at bay."],
    "hit the hay/sack": ["I hit the hay.", "She is hitting the sack."],
    "give * a hand": ["He gave the new boy a hand.", "Give me a hand!"],
    "cherry-pick the data": ["They cherry-picked the data.", "He is cherry picking the data."],
    "make up one’s mind": ["She made up her mind.", "They can't make up their own minds."],
    "pull someone's leg": ["You are pulling my leg.", "He pulled the teacher’s leg."],
    "pick up": ["He picked the well-known man up."],
    "to tiptoe around": ["We tiptoed around it."],
    '"easy come, easy go"': ["It was easy come, easy go."],
}
LOOK_ALIKES = [
    ("sell out", "It was a sold-out show."),
    ("look for", "He looked at me for a while."),
    ("look for", "He looked tired for a while."),
    ("pull someone's leg", "The dog pulled the table leg."),
    ("do the trick", "He did one thing to trick me."),
    ("pride oneself on", "Her pride rests on it."),
    ("make one's way", "They made way."),
]
HEADWORDS = {
    "She bit off more than she could chew.": "bite off more than one can chew",
    "He made his way home.": "make one's way",
    "They made way for us.": "make way for",
    "He chickened out.": "chicken out",
    "He was making a few faces.": "make a face",
}


@pytest.fixture(scope="module", params=["", pytest.param("parsed", marks=needs("en_core_web_sm"))])
def nlp(request):
    return spacy.load("en_core_web_sm", exclude=["ner"]) if request.param else spacy.blank("en")


def ruler(nlp, **config):
    return nlp.create_pipe("vmwe_ruler", config=config)


def headwords(doc):
    return [expression.headword for expression in doc._.vmwes]


@pytest.mark.parametrize("dictionary", [False, True])
@pytest.mark.parametrize("phrase", USES)
def test_a_phrase_matches_its_ordinary_uses(phrase, dictionary, nlp):
    pipe = ruler(nlp, phrases=[phrase], dictionary=dictionary)
    for text in USES[phrase]:
        assert headwords(pipe(nlp(text))) == pipe.phrases, text


@needs_shared
def test_a_file_of_them(nlp):
    pipe = ruler(nlp, phrases=str(SHARED / "inputs" / "phrases-as-typed.txt"))
    assert len(pipe.phrases) == 15
    for phrase, texts in zip(pipe.phrases, USES.values()):
        assert headwords(pipe(nlp(texts[0]))) == [phrase]


@pytest.mark.parametrize(("phrase", "text"), LOOK_ALIKES)
def test_look_alikes_are_left_alone(phrase, text, nlp):
    assert headwords(ruler(nlp, phrases=[phrase, "the last straw"])(nlp(text))) == []
    assert phrase not in headwords(ruler(nlp, dictionary=True)(nlp(text)))


@pytest.mark.parametrize("text", HEADWORDS)
def test_the_dictionarys_headwords(text, nlp):
    (expression,) = ruler(nlp, dictionary=True)(nlp(text))._.vmwes
    assert expression.headword == HEADWORDS[text] and expression.meaning


@pytest.mark.parametrize(
    ("text", "lemma"),
    [("He chickened out.", "chicken out"), ("Making a few faces.", "make a face")],
)
def test_the_dictionarys_lemmas(text, lemma, nlp):
    assert [each.lemma for each in ruler(nlp, dictionary=True)(nlp(text))._.vmwes] == [lemma]


def marked(nlp, text, *indices):
    """As a model or a corpus would, with no entry."""
    set_mentions(doc := nlp(text), [Mention(indices, "VID", 0.9)])
    return doc


@pytest.mark.parametrize(
    ("text", "indices", "headword"),
    [
        ("He made his way home.", (1, 3), "make one's way"),
        ("They made way for us.", (1, 2, 3), "make way for"),
        ("You pulled my leg.", (1, 3), "pull someone's leg"),
        ("The decision was made.", (1, 3), "make a decision"),
        ("We glorp out.", (1, 2), "glorp out"),
    ],
)
def test_an_expression_without_an_entry_is_looked_up(text, indices, headword, nlp):
    assert headwords(marked(nlp, text, *indices)) == [headword]


@pytest.mark.parametrize(
    ("config", "text", "indices", "expected"),
    [
        ({"phrases": ["make a decision"]}, "She made a decision.", (1, 3), ["make a decision"]),
        ({"blocked": ["make a decision"]}, "She made a decision.", (1, 3), []),
        ({"blocked": ["make one's way"]}, "They made their way.", (1, 3), []),
        ({"blocked": ["blow one's top"]}, "They blow top notes.", (1, 2), None),
        (
            {"phrases": ["come up with the goods"]},
            "She came up with the goods.",
            (1, 2, 3),
            ["come up with the goods"],
        ),
    ],
)
def test_after_a_model(config, text, indices, expected, nlp):
    doc = marked(nlp, text, *indices)
    expected = headwords(doc) if expected is None else expected
    assert headwords(ruler(nlp, **config)(doc)) == expected


def test_blocking_a_headword_blocks_its_variants(nlp):
    text = "He showed his true colors."
    (headword,) = headwords(ruler(nlp, dictionary=True)(nlp(text)))
    assert "colours" in headword
    assert headwords(ruler(nlp, dictionary=True, blocked=[headword])(nlp(text))) == []


TEXT = "We gave up. It glorped out. You are pulling my leg. He made his way."


def through_docbin(doc, vocab):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab))


WAYS = {
    "docbin": lambda nlp: through_docbin(nlp(TEXT), spacy.blank("en").vocab),
    "bytes": lambda nlp: Doc(spacy.blank("en").vocab).from_bytes(nlp(TEXT).to_bytes()),
    "json": lambda nlp: Doc(spacy.blank("en").vocab).from_json(nlp(TEXT).to_json()),
    "from_docs": lambda nlp: Doc.from_docs([nlp("Well."), nlp(TEXT)]),
    "processes": lambda nlp: list(nlp.pipe([TEXT] * 2, n_process=2, batch_size=1))[1],
}


@pytest.fixture
def glossed():
    nlp = spacy.blank("en")
    phrases = ["give up\t\t<b>quit</b> | fold", "glorp out\tVID\tmelt", "make one's way"]
    nlp.add_pipe("vmwe_ruler", config={"phrases": phrases, "dictionary": True})
    return nlp


def cards(doc):
    return [(expression.headword, expression.meaning) for expression in doc._.vmwes]


@pytest.mark.parametrize("way", WAYS)
def test_headwords_and_meanings_travel(way, glossed):
    copied = cards(WAYS[way](glossed))
    assert copied == cards(glossed(TEXT))
    assert copied[:2] == [("give up", "<b>quit</b> | fold"), ("glorp out", "melt")]
    assert "tease" in copied[2][1] and "go somewhere" in copied[3][1]


def test_meanings_reach_a_vocabulary_with_no_language(glossed):
    assert cards(through_docbin(glossed(TEXT), Vocab()))[:3] == cards(glossed(TEXT))[:3]


def test_a_built_in_meaning_is_stored_once(glossed):
    doc = glossed(TEXT)
    assert "tease" in doc._.vmwes[2].meaning and "tease" not in doc.spans["vmwe"][2].kb_id_


def test_meanings_outlive_a_memory_zone(glossed):
    seen = []
    for _ in range(2):
        with glossed.memory_zone():
            seen.append(cards(glossed(TEXT)))
    assert seen == [cards(glossed(TEXT))] * 2
