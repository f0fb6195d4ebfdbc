"""Train a morphologizer, lemmatizer and parser on a treebank and a corpus's train file."""

import hashlib
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from common.steps import PROJECT, StepParser, folder_name, run
from spacy_vmwe.core.errors import VmweError
from spacy_vmwe.core.files import atomic_directory
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.sentence import CONLLU_COLUMNS, Sentence
from spacy_vmwe.corpus.surface import surface

from .layout import Layout

CONFIG = PROJECT / "configs" / "base.cfg"
# One sentence in so many picks the checkpoint.
HELD_OUT = 25
# The parser learns to split sentences only from docs that hold several.
SENTENCES_A_DOC = 3


def letters(sentence: Sentence) -> str:
    return "".join(filter(str.isalnum, surface(sentence)[0].lower()))


def without_leaks(sentences: Sequence[Sentence], held_out: Sequence[Sentence]) -> list[Sentence]:
    """Distinct sentences that are no part of a held-out one: releases join and correct some."""
    banned_text = "|".join(map(letters, held_out))
    banned_ids = {sentence.id.split()[-1] for sentence in held_out if sentence.id}
    distinct = {letters(sentence): sentence for sentence in reversed(sentences)}
    return [s for text, s in distinct.items() if text not in banned_text and s.id not in banned_ids]


def as_conllu(sentences: Sequence[Sentence]) -> str:
    def rows(sentence: Sentence) -> str:
        at = [sentence.columns.index(name) for name in CONLLU_COLUMNS]
        cells = (sentence.lines[place].rstrip().split("\t") for place in sentence.row_lines)
        return "\n".join("\t".join(row[i] for i in at) for row in cells)

    if lacking := next((s for s in sentences if {*CONLLU_COLUMNS} - {*s.columns}), None):
        raise VmweError(f"{lacking.path} lacks some of CoNLL-U's ten columns.")
    return "\n\n".join(map(rows, sentences))


def fit_tokenizer(nlp: Language, sentences: Sequence[Sentence]) -> None:
    """Follow the treebank on elisions (d'ith, b'fhearr) and on hyphens (n-athair, an-mhaith)."""
    texts = [surface(sentence) for sentence in sentences]
    words = [(text, start, end) for text, ranges in texts for start, end in ranges]
    elided = [
        text[start : end - 1].lower()
        for text, start, end in words
        if re.fullmatch(r"\w+['’]\w", text[start : end + 1]) and text[end - 1] in "'’"
    ]
    if usual := sorted({word for word in elided if elided.count(word) > 1}):
        elision = rf"(?i:{'|'.join(usual)})['’]"
        defaults = nlp.Defaults
        # The suffix rules would otherwise part d' from its apostrophe.
        nlp.tokenizer.token_match = re.compile(f"^{elision}$").match
        prefixes = [rf"{elision}(?=\w)", *defaults.prefixes]
        nlp.tokenizer.prefix_search = spacy.util.compile_prefix_regex(prefixes).search
    whole = sum("-" in text[start + 1 : end - 1] for text, start, end in words)
    if whole > sum(len(re.findall(r"\w-\w", text)) for text, _ in texts) / 2:
        infixes = [rule for rule in nlp.Defaults.infixes if not re.search(rule, "ab-ab")]
        nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer


def train_base(lang: str, sentences: Sequence[Sentence], scratch: Path) -> Language:
    parts = {
        "train": [s for at, s in enumerate(sentences) if at % HELD_OUT],
        "dev": sentences[::HELD_OUT],
    }
    overrides = {"nlp.lang": lang}
    for name, part in parts.items():
        docs = conllu_to_docs(as_conllu(part), SENTENCES_A_DOC, merge_subtokens=True, no_print=True)
        overrides[f"paths.{name}"] = str(scratch / f"{name}.spacy")
        DocBin(docs=docs).to_disk(overrides[f"paths.{name}"])
    nlp = init_nlp(spacy.util.load_config(CONFIG, overrides))
    fit_tokenizer(nlp, sentences)
    train(nlp, scratch, stdout=sys.stdout)
    return spacy.load(scratch / "model-best", config={"paths.train": None, "paths.dev": None})


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument(
        "treebank", type=folder_name, help="a folder of .conllu files; empty to train nothing"
    )
    args = parser.parse_args()
    layout = args.layout
    layout.base.mkdir(parents=True, exist_ok=True)
    if not args.treebank:
        print("No treebank is named, so no base is trained.")
        return
    files = sorted(Path(args.treebank).glob("*.conllu*"))
    if not files:
        raise VmweError(f"{args.treebank} holds no .conllu file. Check the `treebank` variable.")
    splits = layout.splits()
    found = [s for path in (*files, splits.pop("train")) for s in read_cupt(path)]
    sentences = without_leaks(found, [s for path in splits.values() for s in read_cupt(path)])
    sentences = [s for s in sentences if "0" in s.column("HEAD")]
    if len(sentences) < HELD_OUT:
        raise VmweError(f"Only {len(sentences)} parsed sentences are outside dev and test.")
    print(f"{len(sentences):,} of {len(found):,} sentences are distinct, and not in dev or test.")
    # project.lock remembers one run a command, and would retrain after a change of language.
    digest = hashlib.sha256((CONFIG.read_text("utf-8") + as_conllu(sentences)).encode()).hexdigest()
    stamp = layout.base / "inputs.sha256"
    if stamp.exists() and stamp.read_text() == digest:
        print(f"{layout.base} is up to date.")
        return
    with TemporaryDirectory() as scratch, atomic_directory(layout.base) as folder:
        train_base(layout.lang, sentences, Path(scratch)).to_disk(folder)
        (folder / stamp.name).write_text(digest)


if __name__ == "__main__":
    run(main)
