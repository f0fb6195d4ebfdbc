"""Word classes and relations, named alike across UD and spaCy's English and German parsers."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np
from spacy.parts_of_speech import IDS as POS

from ..core.errors import VmweError
from ..text.words import Words

VERB, AUXILIARY, NOUN, ADJECTIVE, PRONOUN, PARTICLE, DETERMINER, OTHER, PUNCTUATION = range(1, 10)
_CLASS_OF = np.full(max(POS.values()) + 1, OTHER)
for _class, _tags in {
    VERB: "VERB",
    AUXILIARY: "AUX",
    NOUN: "NOUN PROPN",
    ADJECTIVE: "ADJ",
    PRONOUN: "PRON",
    PARTICLE: "ADP ADV PART",
    DETERMINER: "DET",
    PUNCTUATION: "PUNCT",
}.items():
    _CLASS_OF[[POS[tag] for tag in _tags.split()]] = _class

CONJUNCTS = {"conj", "cj"}
RELATIVE_CLAUSES = {"acl", "acl:relcl", "relcl", "rc"}
SUBJECTS = {"nsubj", "nsubj:pass", "nsubjpass", "sb"}
OBJECTS = {"obj", "dobj", "oa"}
PARTICLES = {"prt", "compound:prt", "svp"}

# Corpora mix the two versions of Universal Dependencies, so they count as one set.
_LABEL_SETS = {
    name: frozenset(labels.split())
    for name, labels in {
        "Universal Dependencies": """acl advcl advmod amod appos aux auxpass case cc ccomp clf
            compound conj cop csubj csubjpass dep det discourse dislocated dobj expl fixed flat
            foreign goeswith iobj list mark mwe name neg nmod nsubj nsubjpass nummod obj obl
            orphan parataxis punct remnant reparandum ROOT vocative xcomp""",
        "spaCy's English": """acl acomp advcl advmod agent amod appos attr aux auxpass case cc
            ccomp compound conj csubj csubjpass dative dep det dobj expl intj mark meta neg nmod
            npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep
            prt punct quantmod relcl ROOT xcomp""",
        "spaCy's German": """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk
            nmc oa oc og op par pd pg ph pm pnc punct rc re ROOT rs sb sbp svp uc vo""",
    }.items()
}
_IN_EVERY_SET = frozenset.intersection(*_LABEL_SETS.values())


def word_classes(words: Words) -> np.ndarray:
    """Coarse classes. Verbal nouns and participles count as verbs, as they head expressions."""
    classes = _CLASS_OF[words["POS"]]
    verbal = np.array(words.map("MORPH", _has_verb_form), dtype=bool)
    return np.where(verbal & ((classes == NOUN) | (classes == ADJECTIVE)), VERB, classes)


def _has_verb_form(morphology: str) -> bool:
    return "VerbForm=" in morphology


def has_relation(words: Words, relations: Collection[str]) -> np.ndarray:
    labels, inverse = words.types("DEP")
    return np.array([label in relations for label in labels], dtype=bool)[inverse]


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
    names = ["Universal Dependencies"] if subtype else _LABEL_SETS
    return [name for name in names if relation in _LABEL_SETS[name]]
