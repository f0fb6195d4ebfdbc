"""Every text that the teacher reads, tokenized, with its dictionary matches and their verdicts.

A verdict is a set of letters, of which one is right: `y` for an expression, `d` for a particle verb
in its plain sense of direction, `c` for a mere collocation and `n` for no expression at all.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.surface import project, token_ranges
from spacy_vmwe.dictionary.matcher import Match, built_in_matcher
from spacy_vmwe.text.batching import by_word_count
from spacy_vmwe.text.words import Words

from . import sources
from .sources import Labelled, Use

WORK = Path(__file__).resolve().parent.parent / "training" / "english"
NLP = spacy.blank("en")
VERDICTS = "nydc"


class Text(NamedTuple):
    """`source` and `line` name it. Matches are on the doc's tokens."""

    source: str
    line: int
    doc: Doc
    matches: list[Match]
    #: One for each match, empty where nothing is known.
    verdicts: list[str]
    #: All the expressions, if the text is fully labelled.
    gold: list[Mention] | None

    @property
    def is_training(self) -> bool:
        return not self.source.endswith(("dev", "test"))


def all_texts(corpora: Path) -> Iterator[Text]:
    held_out = sources.held_out()
    banned = {sources.fingerprint(use.text) for uses in held_out.values() for use in uses}
    magpie = sources.magpie(corpora)
    everything = sources.gold(corpora) | {"uses": sources.dictionary_uses()}
    everything |= {f"magpie {name}": magpie[name] for name in ("train", "non-verbal")}
    everything |= {f"magpie {name}": magpie[name] for name in ("seen dev", "unseen dev")}
    everything |= {name: uses for name, uses in held_out.items() if name.endswith("dev")}
    judged = sources.judged_matches()
    for source, items in (everything | sources.raw_files(corpora)).items():
        strings = [item if isinstance(item, str) else item.text for item in items]
        for line, (item, (doc, matches)) in enumerate(zip(items, matched(strings)), 1):
            gold = _projected(item, doc) if isinstance(item, Labelled) else None
            verdicts = [_verdict(item, doc, m, gold, judged.get((source, line))) for m in matches]
            text = Text(source, line, doc, matches, verdicts, gold)
            if not (text.is_training and sources.fingerprint(doc.text) in banned):
                yield text


def matched(texts: list[str]) -> Iterator[tuple[Doc, list[Match]]]:
    for docs in by_word_count(NLP.pipe(texts)):
        words = Words(docs)
        by_doc: list[list[Match]] = [[] for _ in docs]
        for match in built_in_matcher("en").find(words):
            owner = words.doc_offsets.searchsorted(words.token_rows[match.verb], "right") - 1
            tokens = words.token_rows[[match.verb, match.last, *match.indices]]
            verb, last, *indices = (tokens - words.doc_offsets[owner]).tolist()
            by_doc[owner].append(match._replace(verb=verb, last=last, indices=tuple(indices)))
        yield from zip(docs, by_doc)


def offsets(doc: Doc, indices: tuple[int, ...]) -> str:
    return ",".join(str(doc[i].idx) for i in indices)


def marked_tokens(use: Use, doc: Doc) -> set[int]:
    whole = Mention(tuple(range(len(use.ranges))), "")
    found = project([whole], use.ranges, token_ranges(doc))
    return {i for mention in found for i in mention.indices if not doc[i].is_punct}


def _projected(item: Labelled, doc: Doc) -> list[Mention]:
    return project(item.mentions, item.ranges, token_ranges(doc))


def _verdict(
    item: Labelled | Use | str, doc: Doc, match: Match, gold: list[Mention] | None, judged: dict
) -> str:
    if isinstance(item, str):
        return (judged or {}).get((match.entry.headword, offsets(doc, match.indices)), "")
    if gold is not None:
        # The corpora leave out much that the dictionary has, so only what they mark counts.
        return "ydc" if any(mention.indices == match.indices for mention in gold) else ""
    if item.ranges:
        marked = marked_tokens(item, doc)
        is_meant = len(marked.intersection(match.indices)) >= max(2, len(marked) - 1)
        is_meant &= not item.is_expression or {match.verb, match.last} <= marked
        is_meant &= match.entry.category == "VID" or item.is_expression
        return ("y" if item.is_expression else "n") * is_meant
    return ("ydc" if item.is_expression else "n") * (match.entry.headword == item.phrase)
