"""The dictionaries of the inflected languages, and matching them with no weights."""

import pickle
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from resources import needs
from spacy.tokens import Doc

from spacy_vmwe import expressions
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.dictionary.entries import read_entries
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.lang import get_lang
from spacy_vmwe.lang.defaults import Member
from spacy_vmwe.spans import set_mentions
from spacy_vmwe.text.words import Words

CODES = ["de", "es", "fr", "ga", "it", "nl", "pl", "pt", "sv"]
CATEGORIES = {"VID", "IAV", "IRV", "MVC", "VPC.full", "VPC.semi", "LVC.full", "LVC.cause"}
blank = cache(spacy.blank)


def ruler(code, **config):
    nlp = spacy.blank(code)
    nlp.add_pipe("vmwe_ruler", config=config)
    return nlp


@cache
def dictionary_ruler(code):
    return ruler(code, dictionary=True)


@pytest.mark.parametrize("code", CODES)
def test_the_entries_are_many_distinct_and_complete(code):
    entries = read_entries(get_lang(code).dictionary, get_lang(code))
    assert built_in_matcher(code).entries == entries
    assert len({each.headword for each in entries}) == len(entries)
    assert len(entries) >= (400 if code == "ga" else 1500)
    assert [each for each in entries if each.category not in CATEGORIES or not each.meaning] == []


@pytest.mark.parametrize("code", CODES)
def test_each_entry_matches_its_own_headword(code):
    matcher = built_in_matcher(code)
    words = Words(list(blank(code).pipe(each.headword for each in matcher.entries)))
    matches = matcher.find(words)
    owners = words.owners([match.verb for match in matches])
    matched = {m.entry for m, owner in zip(matches, owners) if m.entry == matcher.entries[owner]}
    assert [entry.headword for entry in matcher.entries if entry not in matched] == []


@pytest.mark.parametrize("code", ["de", "nl"])
def test_each_separable_verb_can_be_split(code):
    verbs = [e.headword for e in built_in_matcher(code).entries if e.category.startswith("VPC")]
    separate = get_lang(code).morphology.separate
    assert [verb for verb in verbs if " " not in verb and not separate(verb)] == []


@pytest.mark.parametrize(
    ("code", "text", "headwords"),
    [
        ("de", "Sie befindet sich in Bonn.", ["sich befinden"]),
        ("de", "Er stellt das Buch zur Verfügung.", ["zur Verfügung stellen"]),
        ("de", "Er ruft seine alte Mutter morgen früh an.", ["anrufen"]),
        ("de", "Er hat angerufen.", ["anrufen"]),
        ("de", "Vergiss nicht, ihn anzurufen.", ["anrufen"]),
        ("de", "Er ruft an der Tür laut.", []),
        ("de", "Ich stelle mich kurz vor.", ["sich vorstellen"]),
        ("de", "Er stellt mich kurz vor.", ["vorstellen"]),
        ("nl", "Ik vergat hem op te bellen.", ["opbellen"]),
        ("nl", "Ik heb hem opgebeld.", ["opbellen"]),
        ("fr", "Je me souviens de tout.", ["se souvenir"]),
        ("fr", "Je me suis rendu compte du problème.", ["se rendre compte"]),
        ("fr", "Il s’agit de toi.", ["s'agir"]),
        ("fr", "Dépêche-toi !", ["se dépêcher"]),
        ("fr", "Il me trouve gentil.", []),
        ("es", "Ella se quejó.", ["quejarse"]),
        ("es", "No quiere quejarse.", ["quejarse"]),
        ("es", "Me di cuenta del error.", ["darse cuenta"]),
        ("es", "Te vas a arrepentir.", ["arrepentirse"]),
        ("es", "Me llama mañana.", []),
        ("it", "Non ce la faccio.", ["farcela"]),
        ("it", "Voglio rendermi conto.", ["rendersi conto"]),
        ("pt", "Ela queixou-se.", ["queixar-se"]),
        ("pl", "On się nie boi.", ["bać się"]),
        ("sv", "Jag tycker inte om dig.", ["tycka om"]),
        ("ga", "Rinne mé iarracht.", ["déan iarracht"]),
    ],
)
def test_the_dictionary_alone_finds_and_names(code, text, headwords):
    found = expressions(dictionary_ruler(code)(text))
    assert [each.headword for each in found] == headwords
    assert all(each.meaning for each in found)


@pytest.mark.parametrize(
    ("code", "phrase", "texts"),
    [
        ("de", "wegbeamen", ["Sie beamt ihn weg.", "Er wurde weggebeamt.", "um ihn wegzubeamen"]),
        ("de", "jdm. einen Bären aufbinden", ["Du bindest mir einen Bären auf."]),
        ("de", "rufen an", ["Ich rief ihn an."]),
        ("nl", "opbellen", ["Bel me op!", "omdat ik hem op wil bellen", "Hij is opgebeld."]),
        ("fr", "se souvenir", ["Nous nous souvenons.", "Tu t'en souviens ?", "Souviens-toi."]),
        ("fr", "prendre quelque chose au sérieux", ["Je prends ton avis au sérieux."]),
        ("fr", "pomme de terre", ["Des pommes de terre."]),
        ("es", "darse cuenta", ["Nos dimos cuenta.", "sin darme cuenta", "dándose cuenta"]),
        ("it", "andarsene", ["Me ne vado.", "Se n'è andato.", "Vattene!"]),
        ("sv", "att ge upp", ["Hon gav aldrig upp."]),
    ],
)
def test_a_users_phrase_matches_split_or_joined_in_any_person(code, phrase, texts):
    nlp = ruler(code, phrases=[phrase])
    assert [len(expressions(doc)) for doc in nlp.pipe(texts)] == [1] * len(texts)


def test_a_phrase_without_a_verb_keeps_its_order():
    assert not expressions(ruler("es", phrases=["punto de vista"])("La vista de un punto."))


@needs("fr_core_news_md")
def test_a_parse_tells_a_full_verb_from_an_auxiliary():
    nlp = spacy.load("fr_core_news_md")
    nlp.add_pipe("vmwe_ruler", config={"phrases": ["il y avoir", "avoir lieu"]})
    doc = nlp("Il n'y a pas de donnée disponible. Cela a donné lieu à un accord.")
    assert [each.headword for each in expressions(doc)] == ["il y avoir"]


def test_the_longest_gap_is_a_setting():
    text = "Er ruft seine alte Mutter morgen früh an."
    assert not expressions(ruler("de", phrases=["anrufen"], max_gap=4)(text))


def test_a_blocked_phrase_is_removed_in_any_form():
    nlp = ruler("de", dictionary=True, blocked=["anrufen"])
    doc = nlp("Sie ruft an. Er hat angerufen. Wir freuen uns.")
    assert [each.headword for each in expressions(doc)] == ["sich freuen"]


def test_a_ruler_pickles_without_the_languages_forms():
    data = pickle.dumps(dictionary_ruler("de").get_pipe("vmwe_ruler").phrase_list._lang)
    assert len(data) < 100 and pickle.loads(data) is get_lang("de")


@pytest.mark.parametrize(
    ("code", "words", "category", "headword"),
    [
        ("de", "weigert sich/er|es|sie", "IRV", "sich weigern"),
        ("de", "hangelte mich", "IRV", "sich hangeln"),
        ("de", "paddelt hinterher", "VPC.full", "hinterherpaddeln"),
        ("de", "Messungen durchgeführt", "LVC.full", "Messung durchführen"),
        ("de", "bringt zum Kochen", "VID", "zum Kochen bringen"),
        ("nl", "legt/af_leggen af", "VPC.full", "afleggen"),
        ("fr", "me trouve", "IRV", "se trouver"),
        ("fr", "nous accroupissons", "IRV", "s'accroupir"),
        ("fr", "analyses effectuées", "LVC.full", "effectuer analyse"),
        ("es", "me/yo di cuenta", "VID", "darse cuenta"),
        ("es", "quejándome", "IRV", "quejarse"),
        ("es", "se convirtió en", "IAV", "convertirse en"),
        ("it", "mi ne vado", "VID", "andarsene"),
        ("it", "si propone", "IRV", "proporsi"),
        ("pt", "me queixei", "IRV", "queixar-se"),
        ("pl", "się boję", "IRV", "bać się"),
        ("sv", "kände mig", "IRV", "känna sig"),
        ("ga", "iarracht dhéanamh", "LVC.full", "déan iarracht"),
    ],
)
def test_a_headword_is_made_by_rule(code, words, category, headword):
    cells = [word.partition("/") for word in words.split()]
    members = [Member(form, lemma, "", at) for at, (form, _, lemma) in enumerate(cells, 1)]
    assert get_lang(code).dictionary_form(members, category) == headword


def test_a_corpus_expression_gets_its_entry():
    doc = Doc(
        blank("es").vocab, ["Para", "dar", "se", "cuenta"], lemmas=["para", "dar", "él", "cuenta"]
    )
    set_mentions(doc, [Mention((1, 2, 3), "VID")])
    (expression,) = expressions(doc)
    assert expression.headword == "darse cuenta" and "reali" in expression.meaning


@pytest.mark.parametrize("code", CODES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(data=st.data())
def test_any_jumble_of_entries_gives_well_formed_matches(code, data):
    matcher = built_in_matcher(code)
    entries = data.draw(st.lists(st.sampled_from(matcher.entries), min_size=1, max_size=4))
    pool = [word for entry in entries for word in entry.headword.split()] + list(",-'.")
    doc = blank(code)(" ".join(data.draw(st.permutations(pool))))
    words = Words([doc])
    for match in matcher.find(words):
        assert list(match.indices) == sorted(set(match.indices)) and match.verb in match.indices
        assert len(set(words.sentence_of[list(match.indices)])) == 1
        assert words.dictionary_form(match.mention(1))
