"""Accuracy on data like Tu and Roth's (2012), where each sentence marks one candidate.

The input is a cupt file with one expression a sentence. Its category is NotMWE if the marked
verb and preposition are not a verb-particle construction.
"""

from pathlib import Path

import spacy

from common.steps import StepParser, run
from spacy_vmwe.core.errors import VmweError
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import get_mentions, set_mentions
from spacy_vmwe.training.corpora import Corpora
from spacy_vmwe.training.loop import fit, our_component

NEGATIVE = "NotMWE"
STEPS = 100


def accuracy(path: Path, base: str | None, wordnet: str | None = None, folds: int = 5) -> float:
    """Cross-validated, in percent."""
    reader = Corpora(None, None, base)
    reader.spans_key = "vpc"
    examples = reader.read(spacy.blank("en"), str(path))
    for number, example in enumerate(examples, 1):
        marked = get_mentions(example.reference, "vpc") or []
        if len(marked) != 1:
            raise VmweError(f"{path}: sentence {number} marks {len(marked)} candidates, not one.")
        set_mentions(example.predicted, [marked[0]._replace(category="?")], "candidates")
        set_mentions(example.reference, [m for m in marked if m.category != NEGATIVE], "vpc")
    config = load_recipe("vpc", {"nlp.lang": "en", "paths.wordnet": wordnet})
    suggester = {"@misc": "spacy_vmwe.marked_suggester.v1", "spans_key": "candidates"}
    config["components"]["vpc_finder"]["suggester"] = suggester
    right = 0
    for fold in range(folds):
        train = [example for at, example in enumerate(examples) if at % folds != fold]
        finder = our_component(fit(config, train, [], steps=STEPS)[0])
        test = examples[fold::folds]
        for example, found in zip(test, finder.predict((eg.predicted for eg in test), floor=0.5)):
            right += bool(found) == bool(example.reference.spans["vpc"])
    return 100 * right / len(examples)


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("cupt", type=Path)
    parser.add_argument("--base", default="en_core_web_md", help="the pipeline that parses")
    parser.add_argument("--wordnet", help="the folder of WordNet's database")
    args = parser.parse_args()
    print(f"Accuracy: {accuracy(args.cupt, args.base, args.wordnet):.1f}")


if __name__ == "__main__":
    run(main)
