"""The form under which a dictionary would list an expression."""

from collections.abc import Sequence

from spacy.tokens import Token

# Languages that write a particle and its verb as one word in the infinitive.
_JOINED_PARTICLES = {"de", "nl", "hu"}
_VERB_LAST = {"de", "nl", "fa", "hi", "eu", "tr"}
_LIGHT_VERBS = {"make", "take", "have", "give", "do", "get", "put", "pay"}


def dictionary_form(tokens: Sequence[Token], category: str) -> str:
    """Put the words in their base forms and usual order, as far as the language is known to us."""
    language = tokens[0].lang_ or tokens[0].vocab.lang
    family = category.partition(".")[0]
    if language == "en":
        return _english(tokens, family)
    lemmas = [token.lemma_ or token.lower_ for token in tokens]
    verbs = [at for at, token in enumerate(tokens) if token.pos_ in ("VERB", "AUX")]
    if len(verbs) == 1 and len(tokens) == 2:
        verb, other = lemmas[verbs[0]], lemmas[1 - verbs[0]]
        if family in ("VPC", "IVPC") and language in _JOINED_PARTICLES:
            particle = tokens[1 - verbs[0]].lower_
            is_joined = verb.startswith(particle) and not tokens[verbs[0]].lower_.startswith(
                particle
            )
            return verb.lower() if is_joined else particle + verb.lower()
        if family == "LVC":
            return f"{other} {verb}" if language in _VERB_LAST else f"{verb} {other}"
    return " ".join(lemmas)


def _english(tokens: Sequence[Token], family: str) -> str:
    """Only the verb changes, and a light verb's noun: "spill the beans", but "make decision"."""
    from . import english
    from .words import normalise

    forms = [normalise(token.text) for token in tokens]

    def verbness(at: int) -> int:
        share = english.verb_share(forms[at])
        if tokens[at].pos_:
            share += 100 * (tokens[at].pos_ in ("VERB", "AUX"))
        if family == "LVC":
            return share + 60 * (english.verb_lemma(forms[at]) in _LIGHT_VERBS) + 50 * (at == 0)
        return share + 95 * (at == 0) - 100 * (at == 0 and share == 0)

    at = max(range(len(tokens)), key=lambda at: (verbness(at), -at))
    at = at if verbness(at) > 0 else 0
    if at and family == "VID" and tokens[at].i - tokens[0].i == at:
        # The idiom has its own subject: "push comes to shove".
        return " ".join(forms)
    verb = english.verb_lemma(forms[at])
    if verb == forms[at] and tokens[at].pos_ == "VERB":
        verb = normalise(tokens[at].lemma_) or verb
    rest = forms[:at] + forms[at + 1 :]
    return " ".join([verb, *(map(english.noun_lemma, rest) if family == "LVC" else rest)])
