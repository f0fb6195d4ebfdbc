"""Test-set accuracy of a recipe, trained on each language's official train file alone."""

from pathlib import Path
from statistics import mean

from spacy.language import Language

from common.runs import arguments, average, parseme, train_and_score, write_table
from common.steps import run
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.docs import sentence_to_doc
from spacy_vmwe.pipeline.finder import VmweFinder
from spacy_vmwe.spans import get_mentions
from spacy_vmwe.text.words import Words
from spacy_vmwe.training.loop import our_component


def coverage(nlp: Language, test: Path) -> dict:
    """The share of the gold expressions that a finder's candidates include."""
    finder = our_component(nlp)
    if not isinstance(finder, VmweFinder):
        return {}
    words = Words([sentence_to_doc(nlp.vocab, sentence) for sentence in read_cupt(test)])
    gold = words.from_docs(get_mentions(doc) or () for doc in words.docs)
    candidates = set(finder.describe(words).candidates)
    return {"coverage": 100 * mean(mention.indices in candidates for mention in gold)}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("recipe")
    parser.add_argument("languages", help="for example GA,EN")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--encoder", help="a Hugging Face model, for the transformer recipes")
    parser.add_argument("--borrow", help="languages whose train files are added, such as EN,HR")
    args = parser.parse_args()
    borrowed = [
        parseme(args.corpora, name)["train"] for name in (args.borrow or "").split(",") if name
    ]
    rows = []
    for language in args.languages.split(","):
        splits = parseme(args.corpora, language)
        runs = [
            train_and_score(
                args.recipe,
                language,
                splits,
                {"system.seed": seed} | ({"paths.encoder": args.encoder} if args.encoder else {}),
                extra_train=borrowed,
                inspect=lambda nlp, test=splits["test"]: coverage(nlp, test),
            )
            for seed in range(args.seeds)
        ]
        categories = ", ".join(
            f"{name} {mean(run['categories'].get(name, 0) for run in runs):.0f}"
            for name in runs[0]["categories"]
        )
        scores = [average(runs, key) for key in ("f", "p", "r", "token_f", "unseen_f")]
        covered = average(runs, "coverage") if "coverage" in runs[0] else ""
        seeds = " ".join(f"{run['f']:.1f}" for run in runs)
        right, seconds = average(runs, "right_category"), round(average(runs, "seconds"))
        rows.append([language, *scores, seeds, covered, right, categories, seconds])
    header = ["Language", "F1", "P", "R", "Token F1", "Unseen F1", "F1 by seed", "Coverage"]
    header += ["Right category", "F1 by category", "Seconds"]
    name = "-".join(
        filter(None, [args.recipe, args.languages, args.borrow, Path(args.encoder or "").name])
    ).replace(",", "")
    write_table(name, header, rows)


if __name__ == "__main__":
    run(main)
