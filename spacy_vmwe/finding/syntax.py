"""Word classes and relations, named alike across UD and spaCy's English and German parsers."""

from collections.abc import Collection

import numpy as np
from spacy.parts_of_speech import IDS as POS

from ..errors import VmweError
from ..words import Words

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

# Labels that only one family of parsers uses.
_LABEL_SETS = {
    "Universal Dependencies": {"obj", "obl", "cop", "flat", "fixed", "compound:prt", "nmod:poss"},
    "spaCy's English": {"dobj", "pobj", "prep", "prt", "attr", "poss", "relcl", "acomp", "auxpass"},
    "spaCy's German": {"sb", "nk", "oa", "mo", "svp", "pd", "oc", "cj", "mnr"},
}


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
    """Stop at a parse in another label set than the training data's: results would be poor."""
    labels, _ = words.types("DEP")
    unseen = {label for label in labels if label and label not in trained}
    if not unseen:
        return
    ours = [name for name, marks in _LABEL_SETS.items() if len(marks.intersection(trained)) > 1]
    theirs = [name for name, marks in _LABEL_SETS.items() if marks & unseen and name not in ours]
    mostly_unseen = len(unseen) > 4 and has_relation(words, unseen).mean() > 0.5
    if (ours and theirs) or mostly_unseen:
        shown = ", ".join(sorted(unseen)[:5])
        raise VmweError(
            f"This model was trained on parses with {ours[0] if ours else 'other'} labels, but the "
            f"input has {theirs[0] if theirs else 'unknown'} ones ({shown}). "
            "A finder is tied to its parser: use the one that it was trained behind, or retrain "
            "with `spacy-vmwe train --base PIPELINE`."
        )
