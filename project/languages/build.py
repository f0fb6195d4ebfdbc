"""Train a language's weights, score them, and write its package."""

import gc
import sys
from pathlib import Path

from common.runs import arguments
from common.shipping import ship
from common.steps import PROJECT, run

from . import models
from .package import write_package
from .score import scores
from .sources import TABLE, Sources

MODELS = {"vmwe_tagger": models.tagger, "vmwe_finder": models.finder}
MODELS |= {"vpc_finder": models.vpc_finder}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("code", type=str.lower, choices=TABLE)
    parser.add_argument("--only", choices=[*MODELS, "card"], nargs="+", default=[*MODELS, "card"])
    parser.add_argument(
        "--trial",
        action="store_true",
        help="hold the dev data out, print the scores on it, and leave the package as it is",
    )
    args = parser.parse_args()
    sources = Sources.of(args.code, args.corpora, args.trial)
    folder = Path(PROJECT / "training" if args.trial else PROJECT.parent, "languages", args.code)
    (weights := folder / f"{args.code}_vmwe").mkdir(parents=True, exist_ok=True)
    # So these are the built-in weights from here on, whatever is installed.
    (weights / "__init__.py").touch()
    sys.path.insert(0, str(folder))
    # Half a million tokens stay in memory, and Python would keep looking through them.
    gc.set_threshold(1_000_000)
    for factory in sources.factories:
        if factory in args.only:
            ship(MODELS[factory](sources), weights)
    if "card" in args.only:
        rows = scores(sources)
        print(*rows, sep="\n")
        write_package(folder, sources, rows)


if __name__ == "__main__":
    run(main)
