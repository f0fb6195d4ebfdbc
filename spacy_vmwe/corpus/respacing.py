"""A corpus sentence with the spaces that its language's writers would have put."""

import re
from dataclasses import replace

from ..lang import get_lang
from .sentence import MultiwordToken, Sentence
from .surface import spaces


def respaced(sentence: Sentence, code: str) -> Sentence:
    """The same words, with pronouns joined to their verb and all other words set apart.

    One in twenty of the words of PARSEME's Italian 1.1 is wrongly marked as having no space after
    it. The result is for reading as text: its `lines` are still the file's.
    """
    if not (enclitics := get_lang(code).enclitics):
        return sentence
    words, spaced = sentence.words, spaces(sentence)
    taken = {word for start, end, _ in sentence.multiword_tokens for word in range(start, end)}
    joined: list[range] = []
    for at, word in enumerate(words[1:], 1):
        before = words[at - 1]
        is_host = before.endswith("-") and before[-2:-1].isalpha()
        is_free = taken.isdisjoint((at - 1, at))
        if is_host and is_free and re.fullmatch(f"(?:{enclitics})+-?", word, re.IGNORECASE):
            start = joined.pop().start if joined and at - 1 in joined[-1] else at - 1
            joined.append(range(start, at + 1))
        elif before[-1].isalpha() and word[0].isalpha():
            spaced[at - 1] = True
    forms = {run: "".join(words[at].removesuffix("-") for at in run) for run in joined}
    at_form = sentence.columns.index("FORM")
    forms |= {range(start, end): row[at_form] for start, end, row in sentence.multiword_tokens}
    tokens = [
        MultiwordToken(run.start, run.stop, [form] * len(sentence.columns))
        for run, form in sorted(forms.items(), key=lambda item: item[0].start)
    ]
    pieces = [word + " " * space for word, space in zip(words, spaced)]
    for start, end, row in reversed(tokens):
        pieces[start:end] = [row[at_form] + " " * spaced[end - 1]]
    metadata = sentence.metadata | {"text": "".join(pieces).rstrip()}
    return replace(sentence, multiword_tokens=tokens, metadata=metadata)
