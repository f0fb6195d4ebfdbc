"""Features of candidates, computed for a whole batch at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..core.hashing import KeySet, hash_strings, scramble
from ..core.state import State
from ..dictionary.lexicon import FOLDS, TrainingData, describe_counts, record_views
from ..text.words import Words
from .atoms import WHOLE, rivalry_atoms, screening_keys, whole_atoms
from .conventions import Conventions
from .roles import ROLES, Layout, Tree
from .suggesters import Candidate
from .word_properties import PROPERTIES, WordProperties

_WHOLE = ["listed", *WHOLE]
_CHUNK = 50_000
_LEAST_MISSES = 3
_PARTS = ("properties", "unpromising", "listed", "counted")


class Described(NamedTuple):
    """Candidates with their feature keys, numeric features, and verb, noun and particle."""

    candidates: list[Candidate]
    keys: np.ndarray
    numbers: np.ndarray
    roles: np.ndarray
    members: np.ndarray
    unlabelled_shapes: np.ndarray


class _Templates:
    """Templates compiled to array indices."""

    def __init__(
        self, templates: Sequence[str], atoms: list[str], dependents: dict[str, int]
    ) -> None:
        """atoms: the columns that will be passed in. Those that are needed are added to it."""
        rows, salts = [], []
        for template in templates:
            star = next((role for role in dependents if f"{role}/*" in template), None)
            for at in range(dependents[star] if star else 1):
                names = template.replace("*", str(at)).split()
                atoms += [name for name in dict.fromkeys(names) if name not in atoms]
                rows.append([atoms.index(name) for name in names + names[:1] * (3 - len(names))])
                salts.append(hash_strings(f"{template} {slot}" for slot in range(3)))
        self._columns = np.array(rows, dtype=np.intp).reshape(-1, 3).T
        self._salts = np.array(salts, dtype=np.uint64).reshape(-1, 3).T[:, :, None] | np.uint64(1)

    def __call__(self, atoms: np.ndarray) -> np.ndarray:
        """From (atoms, candidates) to (templates, candidates)."""
        parts = atoms[self._columns]
        present = parts.all(axis=0)
        parts *= self._salts
        return parts.sum(axis=0) * present


class CandidateFeatures(State):
    """max_misses: skip a guess if one of its `screening_keys` was right less than once in this
    many training guesses.
    """

    def __init__(self, templates: Sequence[str], max_misses: int, conventions: Conventions) -> None:
        self._conventions = conventions
        self.templates, self.max_misses = list(templates), max_misses
        self.properties = WordProperties(conventions)
        self.unpromising, self.listed, self.counted = KeySet(), KeySet(), KeySet()
        self.sources = np.zeros(1, dtype=np.uint64)
        self.buckets = np.zeros((1, FOLDS + 1, 2), dtype=np.uint8)
        self.prepare()

    def stored(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("templates", "sources", "buckets")}
        return fields | {name: getattr(self, name).stored() for name in _PARTS}

    def restore(self, fields: dict[str, Any]) -> None:
        for name in _PARTS:
            getattr(self, name).restore(fields.pop(name))
        super().restore(fields)

    def prepare(self) -> None:
        counted, dependents = self._conventions.counted, self._conventions.dependents
        self.n_numbers = 2 * len(counted)
        self._learned = [f"{name}:{bucket}" for name in counted for bucket in ("count", "rate")]
        self._learned += ["rival", "within"]
        atoms = [*self._learned, *_WHOLE]
        self._count_keys = _Templates(list(counted.values()), atoms, dependents)
        self._feature_keys = _Templates(self.templates, atoms, dependents)
        of_roles = [atom.split(".") for atom in atoms[len(self._learned) + len(_WHOLE) :]]
        self._roles = [ROLES.index(role) for role, _ in of_roles]
        self._properties = np.array([PROPERTIES.index(name) for _, name in of_roles])[:, None]
        used = " ".join(self.templates)
        self._numbers_used = np.array(
            [[name in used] for name in self._learned[: self.n_numbers]], "float32"
        )

    def add_templates(self, templates: Sequence[str]) -> None:
        self.templates = list(dict.fromkeys([*self.templates, *templates]))
        self.prepare()

    def fit(self, data: TrainingData, known: list[Candidate], guessed: list[Candidate]) -> None:
        """The candidates are those that training will see."""
        self.properties.fit(data)
        self._fit_lists(data)
        tree = Tree(data.words, self.properties.used, self._conventions)
        table = self.properties(tree)
        gold = dict.fromkeys(mention.indices for mention in data.mentions)
        # A list may know this corpus's rare expressions, and still not those of other text.
        lemmas = scramble(table[:, PROPERTIES.index("lemma")]).tolist()
        keys_of = {each: sum([lemmas[i] for i in each]) for each in gold}
        seen = Counter(keys_of.values())
        rare = {each for each, key in keys_of.items() if seen[key] == 1}
        guessed = sorted(set(guessed) - (set(known) - rare))
        guessed = self._fit_screening(tree, table, guessed, gold.keys())
        candidates = list(dict.fromkeys([*gold, *known, *guessed]))
        layouts = (Layout(tree, part) for part in _chunks(candidates))
        keys = np.hstack([self._count_keys(self._atoms(each, table)[0]) for each in layouts])
        folds = record_views(data.words, is_train=True)[[c[0] for c in candidates]]
        # A rare key that was never an expression says little, and would take much room.
        distinct, counts = np.unique(keys, return_counts=True)
        self.counted = KeySet(np.append(distinct[counts >= _LEAST_MISSES], keys[:, : len(gold)]))
        cells = self.counted.find(keys).astype(np.intp) * FOLDS + folds
        by_fold = [
            np.bincount(part.ravel(), minlength=len(self.counted) * FOLDS).reshape(-1, FOLDS)
            for part in (cells[:, : len(gold)], cells)
        ]
        self.buckets = describe_counts(np.stack(by_fold, axis=-1))
        # A few misses must look like no sighting, since such keys were dropped.
        self.buckets[0] = 0
        others = by_fold[1].sum(axis=1, keepdims=True) - np.pad(by_fold[1], ((0, 0), (0, 1)))
        self.buckets[(others < _LEAST_MISSES) & (self.buckets[..., 0] == 0)] = 0

    def _fit_screening(
        self, tree: Tree, table: np.ndarray, guessed: list[Candidate], gold: Collection[Candidate]
    ) -> list[Candidate]:
        """Learn which guesses to skip, and return the others."""
        parts = _chunks(guessed)
        keys = [screening_keys(Layout(tree, part), table) for part in parts]
        right = [s[[each in gold for each in part]].ravel() for s, part in zip(keys, parts)]
        distinct, counts = np.unique(np.concatenate([s.ravel() for s in keys]), return_counts=True)
        hits = np.bincount(distinct.searchsorted(np.concatenate(right)), minlength=len(distinct))
        self.unpromising = KeySet(distinct[(hits + 0.5) * self.max_misses <= counts])
        skipped = np.concatenate([self.unpromising.find(s).any(axis=1) for s in keys])
        return [each for each, skip in zip(guessed, skipped.tolist()) if not skip]

    def _fit_lists(self, data: TrainingData) -> None:
        sources = defaultdict(set)
        for name, phrases in data.word_lists.items():
            for phrase in phrases:
                sources[int(scramble(self.properties.phrase_keys(phrase)).sum())].add(name)
        self.listed = KeySet(list(sources))
        self.sources = hash_strings(
            " ".join(["in", *sorted(sources[k])]) for k in self.listed.keys.tolist()
        )

    def __call__(
        self,
        words: Words,
        known: list[Candidate],
        guessed: list[Candidate],
        is_train: bool,
        matched: Mapping[Candidate, str],
    ) -> Described:
        """matched: dictionary matches, each with what to call it in the place of a word list."""
        distinct = dict.fromkeys([*matched, *known])
        n_known = len(distinct)
        distinct.update(dict.fromkeys(guessed))
        candidates = list(distinct)
        tree = Tree(words, self.properties.used, self._conventions)
        layout = Layout(tree, candidates)
        table = self.properties(tree)
        worthwhile = self.unpromising.find(screening_keys(layout, table)).sum(axis=1) == 0
        worthwhile[:n_known] = True
        rows = worthwhile.nonzero()[0]
        layout.keep(rows)
        atoms, roles = self._atoms(layout, table)
        atoms[len(self._learned), : len(matched)] = scramble(hash_strings(matched.values()))
        views = record_views(words, is_train)[layout.verbs]
        buckets = self.buckets[self.counted.find(self._count_keys(atoms)), views]
        buckets = buckets.transpose(0, 2, 1).reshape(self.n_numbers, len(rows))
        atoms[: self.n_numbers] = buckets + 1
        record = buckets[1].astype(np.intp) * (buckets[0] > 0)
        is_listed = atoms[len(self._learned)] != scramble(self.sources[:1])
        atoms[self.n_numbers : len(self._learned)] = rivalry_atoms(layout, record, is_listed)
        atoms[: len(self._learned)] = scramble(atoms[: len(self._learned)])
        numbers = buckets * self._numbers_used * np.float32(0.2)
        kept = [candidates[row] for row in rows.tolist()]
        keys = self._feature_keys(atoms).T
        return Described(
            kept, keys, numbers.T, roles[:, :3], layout.members, layout.unlabelled_shape
        )

    def _atoms(self, layout: Layout, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Atoms of shape (atoms, candidates), with the learned ones left at zero, and the roles."""
        roles = layout.roles()
        rows = whole_atoms(layout, roles, table)
        rows.insert(0, self.sources[self.listed.find(rows[WHOLE.index("lemmas")])])
        atoms = np.zeros((len(self._learned) + len(rows) + len(self._roles), len(roles)), np.uint64)
        for at, row in enumerate(rows, len(self._learned)):
            atoms[at] = row
        atoms[len(self._learned) + len(rows) :] = table[roles.T[self._roles], self._properties]
        return scramble(atoms), roles


def _chunks(candidates: list[Candidate]) -> list[list[Candidate]]:
    return [candidates[at : at + _CHUNK] for at in range(0, max(len(candidates), 1), _CHUNK)]
