"""The expressions that a corpus already marks, and adding to them."""

from collections import defaultdict
from collections.abc import Iterable

from spacy.vocab import Vocab

from ..core.mention import Mention
from ..spans import DEFAULT_KEY, set_mentions
from .docs import sentence_to_doc
from .predict import found_mentions
from .sentence import ABSENT, MWE_COLUMN, Sentence
from .writing import cells_with


def named_mentions(vocab: Vocab, sentence: Sentence) -> list[Mention]:
    """The marked expressions, with the headwords and meanings of the vocab's language."""
    if not sentence.marked:
        return []
    doc = sentence_to_doc(vocab, sentence, spans_key=None)
    set_mentions(doc, sentence.marked)
    return found_mentions(doc, [DEFAULT_KEY])


def additions(sentence: Sentence, found: Iterable[Mention]) -> list[Mention]:
    """Those that no annotator has marked or rejected, even with slightly different words.

    One shared word leaves two expressions distinct, as in "took a walk and a shower".
    """
    judged = defaultdict(list)
    for mention in (*sentence.marked, *sentence.rejected):
        for index in mention.indices:
            judged[index].append(set(mention.indices))

    def is_judged(words: tuple[int, ...]) -> bool:
        others = (other for index in words for other in judged[index])
        return any(len(o.intersection(words)) >= min(2, len(o), len(words)) for o in others)

    return [mention for mention in found if not is_judged(mention.indices)]


def cells_with_additions(sentence: Sentence, found: Iterable[Mention]) -> list[str]:
    """The sentence's MWE column, in which the existing expressions keep their numbers."""
    cells = ["*" if cell == ABSENT else cell for cell in sentence.column(MWE_COLUMN)]
    return cells_with(cells, additions(sentence, found))
