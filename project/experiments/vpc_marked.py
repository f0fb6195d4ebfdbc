"""Accuracy on data like Tu and Roth's (2012), where each sentence marks one candidate.

The input is a cupt file with one expression a sentence. Its category is NotMWE if the marked
verb and preposition are not a verb-particle construction.
"""

from pathlib import Path

from common.steps import StepParser, run
from spacy_vmwe.core.files import line_error
from spacy_vmwe.corpus.contractions import running_text
from spacy_vmwe.corpus.formats import read_corpus
from spacy_vmwe.recipes import load_recipe
from spacy_vmwe.spans import get_mentions, set_mentions
from spacy_vmwe.training.corpora import Corpora
from spacy_vmwe.training.loop import fit, our_component

STEPS = 100


def accuracy(path: Path, base: str, wordnet: str | None = None, folds: int = 5) -> float:
    """Cross-validated, in percent."""
    reader = Corpora(None, None, base)
    reader.spans_key = "vpc"
    sentences = list(read_corpus(path))
    for sentence in sentences:
        if len(marked := sentence.marked + sentence.rejected) != 1:
            raise line_error(path, sentence.line, f"{len(marked)} candidates are marked, not one")
    # The reader drops NotMWE, so each candidate goes through it as an expression.
    texts = (
        (*running_text(s), [m._replace(category="?") for m in s.marked + s.rejected])
        for s in sentences
    )
    examples = list(reader.reparsed(texts))
    for sentence, example in zip(sentences, examples):
        marked = get_mentions(example.reference, "vpc")
        set_mentions(example.predicted, marked, "candidates")
        set_mentions(example.reference, marked if sentence.marked else [], "vpc")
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
