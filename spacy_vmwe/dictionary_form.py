"""The form under which a dictionary would list an expression."""

from collections.abc import Sequence

from spacy.tokens import Token


def dictionary_form(tokens: Sequence[Token], category: str) -> str:
    return " ".join(token.lemma_ or token.lower_ for token in tokens)
