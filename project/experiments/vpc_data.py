"""Wiki50's verb-particle constructions, parsed, and split by article."""

from pathlib import Path

import spacy
from spacy.training import Example
from thinc.api import Config

from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.scoring.measures import Counts
from spacy_vmwe.spans import get_mentions
from spacy_vmwe.training.corpora import Corpora


class Wiki50:
    def __init__(self, corpora: Path, wordnet: str | None, base: str = "en_core_web_md") -> None:
        path = corpora / "wiki50" / "all.cupt"
        self.wordnet = wordnet
        self.lists = {
            n: corpora / "lexicons" / n / "multiword-verbs.txt" for n in ("oewn", "propbank")
        }
        reader = Corpora(None, None, base, categories=["VPC"])
        reader.spans_key = "vpc"
        self.examples = reader.read(spacy.blank("en"), str(path))
        names = [sentence.id.split()[-1].rpartition("-")[0] for sentence in read_cupt(path)]
        numbers = {name: number for number, name in enumerate(sorted(set(names)))}
        self.articles = [numbers[name] for name in names]

    def split(self, fold: int, folds: int) -> tuple[list[Example], list[Example], list[Example]]:
        """Train, dev and test. Dev is the two folds after the test fold."""
        parts: tuple[list[Example], ...] = [], [], []
        for article, example in zip(self.articles, self.examples):
            ahead = (article - fold) % folds
            parts[2 if ahead == 0 else 1 if ahead <= 2 else 0].append(example)
        return parts

    def config(self, overrides: dict) -> Config:
        config = load_recipe("vpc", {"nlp.lang": "en", "paths.wordnet": self.wordnet} | overrides)
        lists = {name: str(path) for name, path in self.lists.items()}
        config["initialize"]["components"]["vpc_finder"]["word_lists"] = lists
        return config


def gold_of(example: Example) -> set[tuple[int, ...]]:
    return {mention.indices for mention in get_mentions(example.reference, "vpc") or ()}


def percentages(counts: Counts) -> list[float]:
    return [100 * counts.precision, 100 * counts.recall, 100 * counts.f1]
