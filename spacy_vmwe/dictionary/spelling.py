"""What the matcher knows about each word, worked out once for each spelling."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from spacy.lang.lex_attrs import is_punct

from ..core.spelling import normalise
from ..lang import Lang
from ..lang.inflected import Inflected
from .alignment import Spelt

_HYPHENS = frozenset("-‐‑")
# Marks that may lie inside a noun phrase, and those that only an odd gap holds.
_INNER_MARKS, _SOFT_MARKS = frozenset("'.!$%&/£€"), frozenset(',"()')
# In an inflected language: marks that lie inside words, and those that no match crosses.
_JOINING_MARKS, _STOPS = _HYPHENS | frozenset("'%&/"), frozenset(";!?")


@lru_cache(maxsize=1 << 16)
def spelt(lang: Lang, form: str, lemma: str) -> Spelt:
    return _spelt_afresh(lang, form, lemma)


@cache
def plain_speller(lang: Lang) -> Callable[[str], Spelt]:
    """With one string as its key, the cache is several times quicker."""
    return lru_cache(maxsize=1 << 16)(partial(_spelt_afresh, lang))


def _spelt_afresh(lang: Lang, form: str, lemma: str = "") -> Spelt:
    if isinstance(lang, Inflected):
        return _spelt_freely(lang, form, lemma)
    return _spelt_in_order(lang, normalise(form), normalise(lemma))


def _spelt_in_order(lang: Lang, form: str, lemma: str) -> Spelt:
    """form and lemma are normalised."""
    classes = lang.word_classes
    same = classes.equivalents.get(form)
    verb_keys = (same,) if same else (*lang.verb_bases(form), *filter(None, [lemma]))
    noun_key = same or lang.noun_base(form) or form
    is_adverb = classes.is_adverb(form)
    obstacle = 0
    if not any(map(str.isalnum, form)) and is_punct(form):
        is_inner = form in _INNER_MARKS or form in _HYPHENS
        obstacle = int(not classes.knows_gaps) if is_inner else 1 if form in _SOFT_MARKS else 2
    elif form in classes.clause_words or form in classes.prepositions:
        obstacle = int(form not in classes.noun_links)
    keys = frozenset((*verb_keys, noun_key))
    return Spelt(form, verb_keys, noun_key, keys, is_adverb, form in _HYPHENS, obstacle)


def _spelt_freely(lang: Inflected, written: str, lemma: str = "") -> Spelt:
    classes, form = lang.word_classes, normalise(written)
    if not any(map(str.isalnum, form)):
        is_inner = form in _JOINING_MARKS or not is_punct(form)
        obstacle = 0 if is_inner else 2 if form in _STOPS else 1
        return Spelt(form, (form,), form, frozenset([form]), False, form in "-‐‑", obstacle)
    # A tokenizer takes Dutch "ver." for an abbreviation, and a corpus may write "far- si".
    base, verbs, hosts, clitics = lang.analyse(form := form.rstrip(".-"))
    form, lemmas = form.lstrip("-"), (normalise(lemma).replace("_", ""),) if lemma else ()
    keys = {form, base, *verbs, *lemmas}
    keys.add(lang.morphology.noun_base(form) or form)
    keys.update(lang.analyse(clitic).base for clitic in clitics)
    if not classes.reflexives.keys().isdisjoint((form, *clitics)):
        keys.add(lang.reflexive)
    is_common = form in lang.morphology.commonest and form not in classes.small
    is_adverb = classes.is_adverb(form) or is_common
    return Spelt(
        form,
        verbs + lemmas,
        base,
        frozenset(keys),
        is_adverb,
        False,
        int(form in classes.clause_words),
        hosts,
        clitics,
        written[:1].isupper() and not written.isupper(),
    )
