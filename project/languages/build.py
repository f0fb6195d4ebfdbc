"""Train a language's weights, score them, and write its package."""

import gc
import sys

import srsly

from common.runs import METRICS, arguments, write_table
from common.shipping import ship
from common.steps import run

from . import models
from .package import write_package
from .score import Row, scores
from .sources import TABLE, Sources

MODELS = {"vmwe_tagger": models.tagger, "vmwe_finder": models.finder}
MODELS |= {"vpc_finder": models.vpc_finder}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("code", type=str.lower, help=", ".join(TABLE))
    parser.add_argument("--only", choices=[*MODELS, "card"], nargs="+", default=[*MODELS, "card"])
    parser.add_argument(
        "--trial",
        action="store_true",
        help="hold the dev data out, print the scores on it, and leave the package as it is",
    )
    args = parser.parse_args()
    if args.code not in TABLE:
        parser.error(f"Set the `language` variable to one of: {', '.join(TABLE)}.")
    sources = Sources.of(args.code, args.corpora, args.trial)
    sources.weights.mkdir(parents=True, exist_ok=True)
    # So these are the built-in weights from here on, whatever is installed.
    (sources.weights / "__init__.py").touch()
    sys.path.insert(0, str(sources.weights.parent))
    # Half a million tokens stay in memory, and Python would keep looking through them.
    gc.set_threshold(1_000_000)
    for factory in sources.factories:
        if factory in args.only:
            ship(MODELS[factory](sources), sources.weights)
    if "card" in args.only:
        rows = scores(sources)
        trial = METRICS / f"languages-{args.code}-trial.json"
        if args.trial:
            trial.parent.mkdir(exist_ok=True)
            srsly.write_json(trial, rows)
        elif sources.dev and not sources.test:
            # The weights have now learned from the only annotated text that could score them.
            rows += [Row(*row) for row in srsly.read_json(trial) if row[0] == "dev"]
        write_table(f"languages-{args.code}", ["Text", "Component", "P", "R", "F1"], rows)
        write_package(sources, rows)


if __name__ == "__main__":
    run(main)
