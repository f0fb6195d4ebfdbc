"""Verify a corpus, and put its splits under corpus/ as cupt and as DocBin."""

from pathlib import Path

from common.steps import StepParser, folder_name, run
from spacy_vmwe.core.errors import VmweError
from spacy_vmwe.corpus.formats import read_corpus, write_corpora
from spacy_vmwe.corpus.sentence import Sentence

from .layout import SPLITS, Layout, cupt_files


def locate(edition: str, language: str, corpus: str) -> Path:
    folder = Path(corpus) if corpus else Path("assets", edition, language)
    if "train" in cupt_files(folder):
        return folder
    if corpus:
        raise VmweError(f"{folder} has no train.cupt. Check the `corpus` variable.")
    if (edition, language) == ("1.1", "EN"):
        print(f"Nothing is downloaded to {folder}. Using the model-labelled sample instead.")
        return Path("sample")
    raise VmweError(
        f"{folder} has no train.cupt. Run `spacy project assets .` with the same variables, or "
        "name a folder with --vars.corpus."
    )


def verified(path: Path) -> list[Sentence]:
    """`spacy project assets` exits with 0 after a failed download, so trust no file."""
    sentences = list(read_corpus(path))
    n_expressions = sum(len(sentence.mentions or ()) for sentence in sentences)
    if not n_expressions:
        raise VmweError(f"{path} marks no expression. If it is a blind file, remove it.")
    print(f"{path}: {len(sentences):,} sentences, {n_expressions:,} expressions")
    return sentences


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument("edition")
    parser.add_argument(
        "corpus", type=folder_name, help="a folder of cupt files; empty for the downloaded ones"
    )
    args = parser.parse_args()
    source, target = locate(args.edition, args.layout.language, args.corpus), args.layout.corpus
    if source.resolve() == target.resolve():
        raise VmweError(f"{target} is this step's output. Keep the corpus in another folder.")
    splits = {split: verified(path) for split, path in cupt_files(source).items()}
    target.mkdir(parents=True, exist_ok=True)
    outputs = {target / f"{s}{kind}": splits.get(s) for s in SPLITS for kind in (".cupt", ".spacy")}
    write_corpora((path, sentences) for path, sentences in outputs.items() if sentences)
    # An earlier corpus may have had a split that this one lacks.
    for path, sentences in outputs.items():
        if not sentences:
            path.unlink(missing_ok=True)


if __name__ == "__main__":
    run(main)
