"""Telling one family of parsers from another by their dependency labels."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from ..core.errors import VmweError
from ..lang import all_langs
from ..lang.defaults import UNIVERSAL
from ..text.words import Words
from .conventions import has_relation

_LABEL_SETS = {
    lang.relations.name: frozenset(lang.relations.labels.split()) for lang in all_langs()
}
_IN_EVERY_SET = frozenset.intersection(*_LABEL_SETS.values())


def check_relations(words: Words, trained: Collection[str]) -> None:
    """Stop at a parse in another label set than the training data's: results would be poor.

    Each doc is judged alone, so a batch passes just if all of its docs would.
    """
    labels, inverse = words.types("DEP")
    if all(label in trained for label in labels if label):
        return
    ours = [name for name, marks in _marks(trained).items() if len(marks) > 1]
    strange = {
        label
        for label in labels
        if label and label not in trained and not any(name in ours for name in _sets_of(label))
    }
    is_strange = has_relation(words, strange)
    for start, end in pairwise(words.token_rows.searchsorted(words.doc_offsets).tolist()):
        if is_strange[start:end].any():
            _check_doc([labels[at] for at in inverse[start:end].tolist()], strange, ours)


def _check_doc(relations: list[str], strange: set[str], ours: list[str]) -> None:
    present = set(relations)
    unknown, marks = present & strange, _marks(present)
    # Beside a label that only our set has, one from another set is just a stray.
    theirs = [] if marks.keys() & ours else [name for name in marks if marks[name] & unknown]
    mostly_unknown = len(unknown) > 4 and sum(r in unknown for r in relations) * 2 > len(relations)
    wholly_unknown = len(unknown) > 2 and present <= unknown | _IN_EVERY_SET
    if (ours and theirs) or mostly_unknown or wholly_unknown:
        named = max(theirs, key=lambda name: len(marks[name]), default=None)
        # Other schemes borrow a label or two, so a set is named only if it has them all.
        if named and not all(named in _sets_of(label) for label in unknown):
            named = None
        raise VmweError(
            f"This model was trained on parses with {ours[0] if ours else 'other'} labels, but the "
            f"input has {named or 'unknown'} ones ({', '.join(sorted(unknown)[:5])}). "
            "A finder is tied to its parser: use the one that it was trained behind, or retrain "
            "with `spacy-vmwe train --base PIPELINE`."
        )


def _marks(labels: Iterable[str]) -> dict[str, set[str]]:
    """By label set, those of these labels that no other set has."""
    marks: dict[str, set[str]] = {}
    for label in labels:
        if len(names := _sets_of(label)) == 1:
            marks.setdefault(names[0], set()).add(label)
    return {name: marks[name] for name in _LABEL_SETS if name in marks}


def _sets_of(label: str) -> list[str]:
    relation, _, subtype = label.partition(":")
    # Only Universal Dependencies has subtypes.
    names = [UNIVERSAL.name] if subtype else _LABEL_SETS
    return [name for name in names if relation in _LABEL_SETS[name]]
