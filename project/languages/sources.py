"""A language's texts, each with its expressions over ranges of characters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import spacy
import srsly

from common.steps import PROJECT
from english.sources import Labelled, fingerprint
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.corpus.contractions import running_text
from spacy_vmwe.corpus.formats import read_corpus
from spacy_vmwe.corpus.respacing import respaced
from spacy_vmwe.corpus.sentence import Sentence
from spacy_vmwe.corpus.surface import project, token_ranges
from spacy_vmwe.dictionary.matcher import built_in_matcher
from spacy_vmwe.lang import get_lang
from spacy_vmwe.pipeline.built_in import package_name
from spacy_vmwe.text.words import Words

FOLDER = Path(__file__).parent
TABLE = srsly.read_yaml(FOLDER / "languages.yml")
_MARKED = re.compile(r"((?:[^\W_]|(?<=\w)[-'’](?=[^\W\d]))+['’]?)_(\d+)")
_EDITION_1_0 = {"VPC": "VPC.full", "LVC": "LVC.full", "ID": "VID", "IReflV": "IRV", "OTH": "VID"}
_CATEGORIES = _EDITION_1_0 | {"LS.ICV": "VID"}


@dataclass(eq=False)
class Sources:
    """The fields after `is_trial` are described in languages.yml."""

    code: str
    corpora: Path
    #: Whether the dev data is held out and scored.
    is_trial: bool
    licence: str
    credits: list[str]
    example: str
    train: list[str] = field(default_factory=list)
    dev: str = ""
    test: str = ""
    treebanks: list[str] = field(default_factory=list)
    treebank_test: list[str] = field(default_factory=list)
    parser: str = ""
    parser_licence: str = ""
    particles: bool = False
    threshold: float = 0.4

    @classmethod
    def of(cls, code: str, corpora: Path, is_trial: bool = True) -> "Sources":
        return cls(code, corpora, is_trial, **TABLE[code])

    @property
    def weights(self) -> Path:
        root = PROJECT / "training" if self.is_trial else PROJECT.parent
        return root / "languages" / self.code / package_name(self.code)

    @property
    def factories(self) -> list[str]:
        parsed = ["vmwe_finder", *["vpc_finder"] * self.particles] if self.parser else []
        return ["vmwe_tagger", *parsed]

    def half(self, items: list) -> list:
        """Of held-out text, the half for choosing settings or the half for the model card."""
        middle = len(items) // 2
        return items[:middle] if self.is_trial else items[middle:]

    @cached_property
    def blank(self) -> spacy.Language:
        return spacy.blank(self.code)

    def sentences(self, *names: str) -> list[Sentence]:
        return [each for name in names if name for each in read_corpus(self.corpora / name)]

    def for_training(self, *names: str) -> list[Sentence]:
        """Without any sentence that is scored, since corpora and treebanks overlap."""
        scored = self.sentences(self.test, *self.treebank_test, self.dev * self.is_trial)
        banned = {fingerprint(running_text(each)[0]) for each in scored}
        return [s for s in self.sentences(*names) if fingerprint(running_text(s)[0]) not in banned]

    def own(self) -> list[Labelled]:
        """Our own sentences. Their marks cover whole written words, but no possessive."""
        texts = []
        possessives = get_lang(self.code).word_classes.possessives
        entries = built_in_matcher(self.code).by_headword
        for marked, *headwords in rows(self.code):
            text, ranges, members = read_marks(marked)
            doc = self.blank(text)
            tokens, matches = token_ranges(doc), built_in_matcher(self.code).find(Words([doc]))
            mentions = []
            for words, headword in zip(members, headwords, strict=True):
                mention = Mention(words, entries[headword].category, headword=headword)
                (mention,) = project([mention], ranges, tokens)
                written = tuple(i for i in mention.indices if not doc[i].is_punct)
                inner = (m.indices for m in matches if m.entry.headword == headword)
                allowed = {*written, *(token.i for token in doc if token.lower_ in possessives)}
                indices = next((each for each in inner if {*each} <= allowed), written)
                mentions.append(mention._replace(indices=indices))
            texts.append(Labelled(text, tokens, mentions))
        return texts


def labelled(sentences: Iterable[Sentence], code: str) -> Iterator[Labelled]:
    for number, sentence in enumerate(sentences):
        renamed = [
            m._replace(category=_CATEGORIES.get(m.category, m.category)) for m in sentence.marked
        ]
        # Some are left as they are, so that the model can also read such a corpus.
        yield Labelled(*running_text(respaced(sentence, code) if number % 3 else sentence), renamed)


def rows(name: str) -> list[list[str]]:
    lines = (FOLDER / "data" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


def read_marks(marked: str) -> tuple[str, list[tuple[int, int]], list[tuple[int, ...]]]:
    """The text, the ranges of its marked words, and the words of each expression."""
    text, ranges, numbers = "", [], []
    *pieces, tail = _MARKED.split(marked)
    for before, word, digits in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        text += before + word
        ranges.append((len(text) - len(word), len(text)))
        numbers.append(digits)
    members = [
        tuple(at for at, digits in enumerate(numbers) if number in digits)
        for number in sorted(set("".join(numbers)))
    ]
    return text + tail, ranges, members
