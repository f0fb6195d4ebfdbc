"""The English data as spaCy's pipelines see it, parsed once and kept."""

from collections.abc import Callable, Iterable
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_vmwe.core.files import atomic_bytes
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.spans import get_mentions, set_mentions
from spacy_vmwe.training.corpora import Corpora

from .sources import Labelled, gold

WORK = Path(__file__).resolve().parent.parent / "training" / "english"
VOCAB = spacy.blank("en").vocab


def stored(name: str, make: Callable[[], Iterable[Doc]]) -> list[Doc]:
    path = WORK / f"{name.replace(' ', '-')}.spacy"
    if not path.exists():
        with atomic_bytes(path) as file:
            file.write(DocBin(docs=make()).to_bytes())
    return list(DocBin().from_disk(path).get_docs(VOCAB))


def parse(texts: Iterable[Labelled], base: str) -> Iterable[Doc]:
    for example in Corpora(None, None, base).reparsed(texts):
        set_mentions(example.predicted, get_mentions(example.reference) or [])
        yield example.predicted


def gold_docs(corpora: Path, base: str = "en_core_web_sm") -> dict[str, list[Doc]]:
    """The gold sets. STREUSLE's dev is tiny once cleaned, so every seventh block joins it."""
    docs = {
        name: stored(f"{name} {base}", lambda t=texts: parse(t, base))
        for name, texts in gold(corpora).items()
    }
    train = docs["streusle"]
    docs["streusle"] = [doc for at, doc in enumerate(train) if at // 10 % 7]
    docs["streusle dev"] += [doc for at, doc in enumerate(train) if not at // 10 % 7]
    return docs


def example(doc: Doc, mentions: list[Mention], key: str = "vmwe", bare: bool = False) -> Example:
    """bare: the model gets the words alone."""
    tokens = [token.text for token in doc], [bool(token.whitespace_) for token in doc]
    reference = Doc(VOCAB, *tokens)
    set_mentions(reference, mentions, key)
    return Example(Doc(VOCAB, *tokens) if bare else doc, reference)


def examples(docs: Iterable[Doc], bare: bool = False) -> list[Example]:
    return [example(doc, get_mentions(doc) or [], bare=bare) for doc in docs]
