"""The students' training sentences: every text, with the expressions that the teacher saw in it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_vmwe.core.files import read_lines
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.dictionary.entries import Entry
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.tagging.verdicts import compatible

from .lessons import ANSWERS
from .sources import plain_entries
from .texts import Text, all_texts

# Of the teacher's expressions that no entry lists, only those that it is this sure of are taught.
SURE_OF_UNLISTED = 0.7
# The score of what is true but unremarkable, which a lower threshold brings back.
WEAK = 0.35
# "Come back" and "sit down" are learned as units. "Jump up" needs the corpora's backing.
RETURNING_OR_LEAVING, POSTURES = {"back", "away"}, {"sit", "stand", "lie"}


class Lesson(NamedTuple):
    """A match that is less likely than not is among the mentions too, with its low score."""

    doc: Doc
    mentions: list[Mention]
    #: Whether anyone but the teacher has said something about it.
    is_checked: bool

    @property
    def expressions(self) -> list[Mention]:
        return [mention for mention in self.mentions if (mention.score or 1) >= 0.5]


def target(entry: Entry, sure: float, direction: float, collocation: float, marked: float) -> float:
    """How far a match counts as an expression, given the teacher's chances for each verdict."""
    if entry.headword in plain_entries():
        return WEAK * (sure + direction + collocation)
    # What the corpora would hardly ever mark is weak. They skip most prepositional verbs, though.
    weight = 1 if entry.category == "IAV" else min(1, WEAK + 6.5 * marked)
    verb, *_, particle = entry.headword.split()
    is_unit = verb in POSTURES or particle in RETURNING_OR_LEAVING
    direction_weight = 0.75 if is_unit else min(0.75, 0.2 + 0.75 * marked)
    return weight * sure + direction_weight * direction + 0.2 * collocation


def teachers_rows() -> dict[tuple[str, int], list[list[str]]]:
    rows = defaultdict(list)
    for source, line, *rest in (line.rstrip("\n").split("\t") for line in read_lines(ANSWERS)):
        rows[source, int(line)].append(rest)
    return rows


def lessons(corpora: Path) -> Iterator[Lesson]:
    rows = teachers_rows()
    for text in all_texts(corpora):
        if text.is_training:
            mentions = teachers_mentions(text, rows[text.source, text.line])
            yield Lesson(text.doc, mentions, any(text.verdicts) or text.gold is not None)


def teachers_mentions(text: Text, rows: list[list[str]]) -> list[Mention]:
    entries = built_in_matcher("en").by_headword
    token_at = {token.idx: token.i for token in text.doc} if rows else {}
    listed, unlisted = [], list(text.gold or ()) if text.is_training else []
    for offsets, name, *percents in rows:
        indices = tuple(token_at[int(offset)] for offset in offsets.split(","))
        chances = [int(percent) / 100 for percent in percents]
        if name in entries:
            entry = entries[name]
            listed.append(Mention(indices, entry.category, target(entry, *chances), headword=name))
        elif len(chances) == 1 and chances[0] >= SURE_OF_UNLISTED:
            unlisted.append(Mention(indices, name))
    likely = [mention for mention in listed if mention.score >= 0.5]
    kept = compatible(likely)
    # A reading that gives way to a longer one is true, but must not be tagged beside it.
    doubtful = [m._replace(score=min(m.score, 0.45)) for m in listed if m not in kept]
    for mention in unlisted:
        if all(len(set(mention.indices).intersection(m.indices)) < 2 for m in kept):
            kept.append(mention)
    return kept + [mention for mention in doubtful if mention.score > 0.02]
