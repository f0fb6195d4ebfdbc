"""Cross-validation: tagging each part of a corpus with a model that learned from the rest."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language

from ..core.errors import VmweError
from ..core.mention import Mention
from ..corpus.formats import write_corpora
from ..corpus.predict import predict_sentences
from ..corpus.reshaping import resplit
from ..corpus.sentence import Sentence
from .corpora import BLOCK
from .loop import our_component


def deal(n_sentences: int, n_folds: int) -> list[list[int]]:
    """Each fold's sentence numbers. No seed changes them, so that runs can be compared."""
    if n_sentences < n_folds:
        raise VmweError(f"{n_sentences} annotated sentences are too few for {n_folds} folds.")
    size = max(1, min(BLOCK, n_sentences // (10 * n_folds)))
    blocks = [range(n_sentences)[at : at + size] for at in range(0, n_sentences, size)]
    return [[at for block in fold for at in block] for fold in resplit(blocks, [1] * n_folds)]


def cross_validate(
    sentences: Sequence[Sentence],
    n_folds: int,
    train: Callable[[Path], Language],
    report: Callable[[str], None],
) -> Iterator[dict[int, list[Mention]]]:
    """Yield each fold's predictions by sentence number. `train` learns from a corpus file."""
    for number, fold in enumerate(deal(len(sentences), n_folds), 1):
        report(f"Fold {number} of {n_folds}")
        hidden = set(fold)
        with TemporaryDirectory() as folder:
            # A .spacy file is read alike whatever the encoding of the other training files.
            path = Path(folder) / "fold.spacy"
            write_corpora([(path, (s for at, s in enumerate(sentences) if at not in hidden))])
            nlp = train(path)
        tested = (sentences[at] for at in fold)
        results = predict_sentences(nlp, tested, spans_key=our_component(nlp).spans_key)
        yield {at: mentions for at, (_, mentions) in zip(fold, results)}
