"""Train a recipe, score it, and remember the result, so that an interrupted job resumes."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean

from spacy.language import Language

from spacy_vmwe.core.files import atomic_file
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.predict import predict_sentences
from spacy_vmwe.scoring.measures import Scores
from spacy_vmwe.training.pipeline import train_pipeline

from .steps import PROJECT, StepParser, folder_name

METRICS = PROJECT / "metrics"
EDITIONS = {"GA": "1.2"}


def arguments(description: str) -> StepParser:
    parser = StepParser(description)
    parser.add_argument(
        "corpora",
        type=lambda value: Path(folder_name(value)),
        help="the folder that holds parseme/, wiki50/ ...",
    )
    return parser


def parseme(corpora: Path, name: str) -> dict[str, Path]:
    """The splits that a corpus has. name: a language such as DE, or with an edition, DE-1.2."""
    language, _, edition = name.partition("-")
    folder = corpora / "parseme" / (edition or EDITIONS.get(language, "1.1")) / language
    if not folder.is_dir():
        raise SystemExit(f"{folder} does not exist. Set the `corpora` variable.")
    files = {
        split: [*folder.glob(f"{split}.cupt"), *folder.glob(f"{split}.cupt.gz")]
        for split in ("train", "dev", "test")
    }
    return {split: paths[0] for split, paths in files.items() if paths}


def remembered(name: str, settings: object, compute: Callable[[], dict]) -> dict:
    """The stored result for these settings, or else a new one. After changing a recipe or the code,
    delete metrics/runs.
    """
    described = json.dumps(settings, sort_keys=True, default=str)
    path = METRICS / "runs" / f"{name}-{hashlib.sha256(described.encode()).hexdigest()[:12]}.json"
    if not path.exists():
        result = compute()
        with atomic_file(path) as file:
            json.dump({"settings": json.loads(described), **result}, file)
    return json.loads(path.read_text("utf-8"))


def evaluate(nlp: Language, gold: Path, seen_in: Iterable[Path] = ()) -> dict:
    """F1 in percent: overall, by category, and on expressions that `seen_in` lacks."""
    seen = {_lemmas(s, m) for path in seen_in for s in read_cupt(path) for m in s.mentions or ()}
    scores, unseen = Scores(), Scores()
    for sentence, found in predict_sentences(nlp, read_cupt(gold)):
        both = sentence.mentions or [], found
        scores.add(*both)
        unseen.add(*([m for m in side if _lemmas(sentence, m) not in seen] for side in both))
    by_category = {name: each.mwe for name, each in sorted(scores.categories.items())}
    return {
        "p": 100 * scores.mwe.precision,
        "r": 100 * scores.mwe.recall,
        "f": 100 * scores.mwe.f1,
        "token_f": 100 * scores.token.f1,
        "unseen_f": 100 * unseen.mwe.f1,
        "categories": {name: 100 * counts.f1 for name, counts in by_category.items()},
        "right_category": 100
        * sum(c.correct for c in by_category.values())
        / max(scores.mwe.correct, 1),
    }


def _lemmas(sentence, mention) -> tuple[str, ...]:
    lemmas, words = sentence.column("LEMMA"), sentence.words
    return tuple(sorted(words[i] if lemmas[i] == "_" else lemmas[i] for i in mention.indices))


def train_and_score(
    recipe: str,
    language: str,
    splits: dict[str, Path],
    overrides: dict | None = None,
    split: str = "test",
    extra_train: Sequence[Path] = (),
    inspect: Callable[[Language], dict] = lambda nlp: {},
    refit: bool | None = None,
) -> dict:
    """One run, as `spacy-vmwe train` makes it, scored on `split`."""

    def compute() -> dict:
        started = time.perf_counter()
        train = [splits["train"], *extra_train]
        code = language.partition("-")[0].lower()
        nlp = train_pipeline(
            train, splits.get("dev"), code, recipe, overrides=overrides, refit=refit
        )
        seconds = time.perf_counter() - started
        seen_in = [
            splits["train"],
            *([splits["dev"]] if language in EDITIONS and split == "test" else []),
        ]
        return {"seconds": seconds, **evaluate(nlp, splits[split], seen_in), **inspect(nlp)}

    settings = [splits, overrides, split, extra_train, refit]
    return remembered(f"{recipe}-{language}", settings, compute)


def average(results: Sequence[dict], key: str) -> float:
    return mean(result[key] for result in results)


def write_table(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, and save it under metrics/."""
    lines = [header, ["---"] * len(header), *rows]
    cells = [[f"{c:.1f}" if isinstance(c, float) else str(c) for c in line] for line in lines]
    table = "".join(f"| {' | '.join(line)} |\n" for line in cells)
    print(table)
    with atomic_file(METRICS / f"{name}.md") as file:
        file.write(table)
