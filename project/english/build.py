"""Rebuild the built-in English weights. Delete training/english to redo the teacher's work too."""

from pathlib import Path

from common.steps import StepParser

from . import inflections, students

STEPS = {
    "inflections": lambda corpora, wordnet: inflections.build(corpora),
    "vmwe_tagger": students.tagger,
    "vmwe_finder": students.finder,
    "vpc_finder": students.vpc_finder,
}


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("wordnet", help="the folder of WordNet's database")
    parser.add_argument("--only", choices=STEPS)
    args = parser.parse_args()
    for name, step in STEPS.items():
        if args.only in (None, name):
            step(args.corpora, args.wordnet)


if __name__ == "__main__":
    main()
