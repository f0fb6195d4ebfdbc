"""Rebuild the built-in English weights from the teacher's answers, which are in data/.

To ask the teacher anew, run the step `lessons`, then `teacher.py training/english`, then `answers`.
"""

import gc
from pathlib import Path

from common.shipping import ship
from common.steps import StepParser
from spacy_vmwe.lang import get_lang

from . import inflections, lessons, students

STUDENTS = {
    "vmwe_tagger": students.tagger,
    "vmwe_finder": students.finder,
    "vpc_finder": students.vpc_finder,
}
OTHER_STEPS = {
    "inflections": inflections.build,
    "lessons": lessons.write_lessons,
    "answers": lessons.write_answers,
}


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("wordnet", help="the folder of WordNet's database")
    parser.add_argument("--only", choices=STUDENTS | OTHER_STEPS, nargs="+", default=STUDENTS)
    args = parser.parse_args()
    # A million docs stay in memory, and Python would keep looking through them.
    gc.set_threshold(1_000_000)
    for name in args.only:
        if name in STUDENTS:
            ship(STUDENTS[name](args.corpora, args.wordnet), get_lang("en").weights)
        else:
            OTHER_STEPS[name](args.corpora)


if __name__ == "__main__":
    main()
