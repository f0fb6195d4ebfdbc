"""Lining up gold sentences with predicted ones."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from ..core.errors import VmweError
from ..core.files import display_name, line_error
from ..corpus.sentence import Sentence


def pair_sentences(
    gold: Iterable[Sentence], predicted: Iterable[Sentence]
) -> Iterator[tuple[Sentence, Sentence]]:
    """Pair the sentences in order, refusing files that differ in their words or are blind.

    Some systems write `_` for "in no expression", so predictions may be blind in part.
    """
    found, any_prediction, last_path = None, False, ""
    for number, (wanted, found) in enumerate(zip_longest(gold, predicted), 1):
        if wanted is None or found is None:
            extra, other = (
                (found, "the gold file has") if found else (wanted, "the predictions have")
            )
            cause = f"this is sentence {number}, but {other} only {number - 1}"
            cause += f", in {display_name(last_path)}" if last_path and not found else ""
            raise line_error(extra.path, extra.line, cause)
        last_path = found.path
        whole = with_empty_nodes(wanted)
        if found.words == wanted.words:
            found = with_empty_nodes(found, like=wanted)
        elif found.words != whole.words:
            raise _mismatch(wanted, found)
        if wanted.mentions is None:
            cause = "the gold sentence is not annotated: its MWE column is missing or holds '_'"
            raise line_error(wanted.path, wanted.line, cause)
        any_prediction = any_prediction or found.blind_words < len(wanted.words)
        yield whole, found
    if found and not any_prediction:
        raise VmweError(
            f"{display_name(found.path)} holds no predictions: its MWE column is missing or blind."
        )


def with_empty_nodes(sentence: Sentence, like: Sentence | None = None) -> Sentence:
    """Count empty nodes as words, as the official script does, so that they make gaps.

    `like` is a sentence of the same words, whose empty nodes are used.
    """
    like = like or sentence
    if not like.empty_nodes:
        return sentence
    rows = list(like.rows)
    for position, row in reversed(like.empty_nodes):
        rows.insert(position, row)
    before = [position for position, _ in like.empty_nodes]
    marked = [
        mention._replace(indices=tuple(i + bisect_right(before, i) for i in mention.indices))
        for mention in sentence.marked
    ]
    words = [row[like.columns.index("FORM")] for row in rows]
    tokens = [
        token._replace(
            start=token.start + bisect_right(before, token.start),
            end=token.end + bisect_right(before, token.end - 1),
        )
        for token in like.multiword_tokens
    ]
    return replace(
        sentence,
        columns=like.columns,
        rows=rows,
        words=words,
        marked=marked,
        multiword_tokens=tokens,
    )


def _mismatch(wanted: Sentence, found: Sentence) -> VmweError:
    pairs = enumerate(zip_longest(wanted.words, found.words), 1)
    number, words = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    gold, predicted = (repr(word[:40]) if word else "nothing" for word in words)
    return line_error(
        found.path,
        found.line,
        f"this sentence does not line up with {display_name(wanted.path)}, line {wanted.line}. "
        f"Word {number} is {predicted} here and {gold} there",
    )
