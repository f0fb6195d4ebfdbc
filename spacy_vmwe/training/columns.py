"""Giving the training and dev data the same annotations."""

from collections.abc import Callable, Collection

from spacy.tokens import Doc
from spacy.training import Example

from ..text.words import Words

_NAMES = {
    "LEMMA": "lemmas",
    "POS": "parts of speech",
    "TAG": "fine-grained tags",
    "MORPH": "morphological features",
    "DEP": "dependency parses",
}


def with_shared_columns(
    train: list[Example], dev: list[Example], report: Callable[[str], None]
) -> tuple[list[Example], list[Example]]:
    """The examples, such that a model never meets a dev sentence without what it relies on.

    Its threshold and its stopping point would otherwise be chosen while it is half blind. So a
    column that most of dev lacks is not learned, and a few dev sentences that lack one are not
    scored.
    """
    used, demanded = _relied_on(train)
    in_dev = Words([example.predicted for example in dev]).annotated(used)
    lacking = {
        attr: {at for at, example in enumerate(dev) if not example.predicted.has_annotation(attr)}
        for attr in demanded
    }
    dropped = [a for a in used if a not in in_dev or len(lacking.get(a, ())) * 2 > len(dev)]
    if dropped:
        report(
            f"Training without {_listed(dropped)}, which the dev data lacks. To use them, give "
            "dev data that has them, or none, so that part of the training data is held out."
        )
        train, dev = ([_without(example, dropped) for example in part] for part in (train, dev))
    if gaps := [attr for attr in demanded if lacking[attr] and attr not in dropped]:
        bare = set().union(*(lacking[attr] for attr in gaps))
        report(f"Leaving out {len(bare):,} of the dev sentences, for lack of {_listed(gaps)}.")
        dev = [example for at, example in enumerate(dev) if at not in bare]
    return train, dev


def _relied_on(train: list[Example]) -> tuple[list[str], list[str]]:
    """What a model would use, and the part of it that it would not learn to do without."""
    words = Words([example.predicted for example in train])
    used = words.annotated(_NAMES)
    # Any sentence may really have no morphology.
    optional = {"MORPH", *words.patchy(used)}
    return used, [attr for attr in used if attr not in optional]


def _without(example: Example, dropped: Collection[str]) -> Example:
    old = example.predicted
    kept: list[int | str] = [attr for attr in _NAMES if attr not in dropped]
    # spaCy derives sentences from heads, and takes only one of the two.
    kept.append("HEAD" if "DEP" in kept and old.has_annotation("DEP") else "SENT_START")
    doc = Doc(old.vocab, [token.text for token in old], [bool(token.whitespace_) for token in old])
    doc.from_array(kept, old.to_array(kept))  # type: ignore[arg-type]
    doc.spans.update(old.spans.copy(doc=doc))
    return Example(doc, example.reference)


def _listed(attrs: list[str]) -> str:
    *others, last = (_NAMES[attr] for attr in attrs)
    return f"{', '.join(others)} or {last}" if others else last
