"""What the matcher knows about a word of an inflected language."""

from spacy.lang.lex_attrs import is_punct

from ..core.spelling import normalise
from ..lang.inflected import Inflected
from .alignment import Spelt

_INNER_MARKS, _STOPS = frozenset("'-‐‑%&/"), frozenset(";!?")


def spelt_freely(lang: Inflected, written: str, lemma: str = "") -> Spelt:
    classes, form = lang.word_classes, normalise(written)
    if not any(map(str.isalnum, form)):
        is_inner = form in _INNER_MARKS or not is_punct(form)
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
    is_adverb = form in classes.adverbs or form.endswith(classes.adverb_endings)
    is_adverb = is_adverb or (form in lang.morphology.commonest and form not in classes.small)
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
