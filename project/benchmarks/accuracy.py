"""Test-set accuracy of a recipe, with and without resources from outside the training file."""

from pathlib import Path
from statistics import mean
from typing import Any

from spacy.language import Language

from common.runs import arguments, average, parseme, train_and_score, write_table
from common.steps import run
from spacy_vmwe.recipes import load_recipe, without_dictionary

#: For the training files that have words only: the pipeline that analyses their text, if any.
BASES = {
    "DE": "de_core_news_md",
    "ES": "es_core_news_md",
    "FR": "fr_core_news_md",
    "IT": "it_core_news_md",
    "PL": "pl_core_news_md",
    "PT": "pt_core_news_md",
    "EU": None,
    "HU": None,
}
#: The built-in dictionary had 1.1's training file as a checklist, and that holds most of 1.2's
#: test sentences. This list was written without sight of those sentences or that dictionary.
INDEPENDENT_LISTS = {"DE-1.2": Path(__file__).with_name("german-list.txt")}
TRACKS = {
    "closed": "the training file alone",
    "default": "also the language's dictionary or word list",
    "open": "also the dev file, as training data",
}


def settings(recipe: str, corpus: str, track: str) -> dict[str, Any]:
    (component,) = load_recipe(recipe)["nlp"]["pipeline"]
    language, overrides = corpus.partition("-")[0], {}
    if language in BASES:
        base = BASES[language] if component == "vmwe_finder" else None
        overrides = {"paths.base": base} if base else {"corpora.forms_only": True}
    if track == "closed" or corpus in INDEPENDENT_LISTS:
        overrides |= without_dictionary(recipe)
    if track != "closed" and corpus in INDEPENDENT_LISTS:
        path = INDEPENDENT_LISTS[corpus]
        overrides[f"initialize.components.{component}.word_lists.independent"] = str(path)
    return overrides


def seeds_of(args: Any, corpus: str, track: str) -> list[dict]:
    splits = parseme(args.corpora, corpus)
    if "test" not in splits:
        # The dev file stands in, so part of train has to do its job.
        splits["test"] = splits.pop("dev")
    overrides = settings(args.recipe, corpus, track)
    overrides |= {"paths.encoder": args.encoder} if args.encoder else {}
    borrowed = [parseme(args.corpora, name)["train"] for name in args.borrow]
    latest: list[Language] = []

    def keep(nlp: Language) -> dict:
        """A frozen encoder's vectors last as long as its model, and the next seed reuses them."""
        latest[:] = [nlp]
        return {}

    return [
        train_and_score(
            args.recipe,
            corpus,
            splits,
            overrides | {"system.seed": seed},
            extra_train=borrowed,
            inspect=keep,
            refit=track == "open" or "dev" not in splits,
        )
        for seed in range(args.seeds)
    ]


def row(runs: list[dict]) -> list:
    scores = [average(runs, key) for key in ("f", "p", "r", "token_f", "unseen_f")]
    categories = ", ".join(
        f"{name} {mean(run['categories'].get(name, 0) for run in runs):.0f}"
        for name in runs[0]["categories"]
    )
    seeds = " ".join(f"{run['f']:.1f}" for run in runs)
    return [*scores, seeds, categories, round(max(run["seconds"] for run in runs))]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("recipe")
    parser.add_argument("languages", help="for example GA,EN,DE-1.2")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--track", action="append", choices=list(TRACKS), help=str(TRACKS))
    parser.add_argument("--encoder", help="a Hugging Face model, for the transformer recipes")
    parser.add_argument("--borrow", action="append", default=[], help="another language to add")
    args = parser.parse_args()
    rows = [
        [corpus, track, *row(seeds_of(args, corpus, track))]
        for corpus in args.languages.split(",")
        for track in args.track or TRACKS
        # Without both files, the default track has learned from all that there is.
        if track != "open" or len(parseme(args.corpora, corpus)) == 3
    ]
    header = ["Corpus", "Track", "F1", "P", "R", "Token F1", "Unseen F1", "F1 by seed"]
    parts = [args.recipe, args.languages, *args.borrow, Path(args.encoder or "").name]
    name = "-".join(filter(None, parts)).replace(",", "")
    write_table(name, [*header, "F1 by category", "Seconds"], rows)


if __name__ == "__main__":
    run(main)
