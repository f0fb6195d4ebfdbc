"""Finding words that a corpus marks as an expression in one place, and not in another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..core.mention import Mention
from .existing import additions
from .sentence import ABSENT, Sentence

# However far apart an expression's words once stood, chance explains a pair with more between.
_WIDEST_GAP = 5


@dataclass
class _Shape:
    """How loosely some lemmas, in one order, have been marked."""

    mention: Mention
    gap: int = 0
    is_always_linked: bool = True


class MarkedWords:
    def __init__(self) -> None:
        self._by_first_lemma: dict[str, dict[tuple[str, ...], _Shape]] = defaultdict(dict)

    def learn(self, sentence: Sentence, mentions: Sequence[Mention]) -> None:
        lemmas = _lemmas(sentence) if mentions else []
        for mention in mentions:
            words = mention.indices
            key = tuple(lemmas[word] for word in words)
            shape = self._by_first_lemma[key[0]].setdefault(key, _Shape(mention))
            shape.gap = min(max(shape.gap, words[-1] - words[0] + 1 - len(words)), _WIDEST_GAP)
            shape.is_always_linked &= _are_linked(sentence, words)

    def unmarked_in(self, sentence: Sentence) -> list[Mention]:
        """Learned lemmas in the same order, and no more loosely joined than where marked."""
        found = {mention.indices: mention for mention in self._matches(sentence)}
        return additions(sentence, found.values()) if found else []

    def _matches(self, sentence: Sentence) -> Iterator[Mention]:
        lemmas = _lemmas(sentence)
        present = set(lemmas)
        for start, lemma in enumerate(lemmas):
            for key, shape in self._by_first_lemma.get(lemma, {}).items():
                if not present.issuperset(key):
                    continue
                words = [start]
                for at in range(start + 1, min(start + len(key) + shape.gap, len(lemmas))):
                    if len(words) < len(key) and lemmas[at] == key[len(words)]:
                        words.append(at)
                if len(words) == len(key) and (
                    not shape.is_always_linked or _are_linked(sentence, words)
                ):
                    yield shape.mention._replace(indices=tuple(words))


def _lemmas(sentence: Sentence) -> list[str]:
    pairs = zip(sentence.column("LEMMA"), sentence.words)
    return [(word if lemma == ABSENT else lemma).lower() for lemma, word in pairs]


def _are_linked(sentence: Sentence, words: Sequence[int]) -> bool:
    """Whether all but one of the words hang on another of them. With no parse, they may."""
    if "HEAD" not in sentence.columns or sentence.restarts:
        return True
    at, numbers = sentence.columns.index("HEAD"), {str(word + 1) for word in words}
    heads = [sentence.rows[word][at] for word in words]
    return sum(head.isdecimal() and head not in numbers for head in heads) <= 1
