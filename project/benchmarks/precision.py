"""What the faster number formats cost in F1: one Irish `transformer` model, scored in each."""

from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import torch
from spacy.language import Language

from common.runs import arguments, evaluate, parseme, train_and_score, write_table
from common.steps import run
from spacy_vmwe.layers.precision import usable_precision

SETTING = "components.vmwe_tagger.model.tok2vec.precision"
# A format that this CPU lacks would only repeat float32's figure.
PRECISIONS = [
    name
    for name in ("float32", "bfloat16", "int8")
    if usable_precision(name, torch.device("cpu")) == name
]


def in_each_precision(nlp: Language, test: Path) -> dict:
    with TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        return {
            name: evaluate(spacy.load(folder, config={SETTING: name}), test)["f"]
            for name in PRECISIONS
        }


def main() -> None:
    splits = parseme(arguments(__doc__).parse_args().corpora, "GA")
    scores = train_and_score(
        "transformer", "GA", splits, inspect=lambda nlp: in_each_precision(nlp, splits["test"])
    )
    write_table("precision", ["Precision", "F1"], [[name, scores[name]] for name in PRECISIONS])


if __name__ == "__main__":
    run(main)
