"""Table 3 of Walsh et al. (2022): labelling schemes by data settings, scored on Irish test.

Decoding is the paper's: each word's likeliest tag, before the single-token filter.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path

from common.runs import arguments, average
from common.steps import PROJECT, run
from spacy_vmwe.corpus import reshaping
from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.formats import write_corpora

from .walsh import SCHEMES, Experiment, bar_chart

# The paper's F1 with mBERT and with gaBERT, in the order of SCHEMES. Its 14.34 for IOB2-double on
# the baseline is as printed, although the precision and recall beside it give 18.45.
PAPER = {
    "baseline": [(14.34, 38.51), (14.34, 33.47), (15.65, 31.96)],
    "merge-fine": [(10.93, 37.17), (0.00, 41.06), (10.61, 45.43)],
    "merge-all": [(17.77, 37.34), (16.91, 30.20), (12.68, 36.86)],
    "drop-irv-vid": [(14.12, 34.88), (9.08, 32.74), (12.59, 44.44)],
    "resplit": [(17.49, 40.27), (22.32, 41.53), (27.65, 43.52)],
}
RELABELLINGS: dict[str, Callable[[Iterable], Iterable]] = {
    "merge-fine": reshaping.merge_fine_labels,
    "merge-all": reshaping.merge_all_labels,
    "drop-irv-vid": partial(reshaping.drop_labels, labels=("IRV", "VID")),
}
# The expressions in the paper's new train, dev and test.
SHARES = (219, 216, 230)


def reshaped(setting: str, splits: dict[str, Path]) -> dict[str, Path]:
    if setting == "baseline":
        return splits
    parts = [read_cupt(path) for path in splits.values()]
    if setting == "resplit":
        parts = reshaping.resplit(chain(*parts), SHARES)
    else:
        parts = list(map(RELABELLINGS[setting], parts))
    paths = {split: PROJECT / "corpus" / f"GA-{setting}" / f"{split}.cupt" for split in splits}
    paths["train"].parent.mkdir(parents=True, exist_ok=True)
    write_corpora(zip(paths.values(), parts))
    return paths


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--setting", action="append", choices=list(PAPER))
    experiment = Experiment("labelling", parser)
    rows = []
    for setting in experiment.args.setting or PAPER:
        splits = reshaped(setting, experiment.splits)
        for scheme, paper in zip(SCHEMES, PAPER[setting]):
            runs = experiment.tag(scheme, "argmax", splits)
            seeds = " ".join(f"{each['f']:.1f}" for each in runs)
            rows.append([setting, scheme, seeds, *(average(runs, key) for key in "prf"), *paper])
    header = ["Data", "Scheme", "F1 by seed", "P", "R", "F1", "Paper, mBERT", "Paper, gaBERT"]
    labels = [experiment.recipe, *header[-2:]]
    series = dict(zip(labels, zip(*(row[-3:] for row in rows))))
    experiment.write(header, rows, bar_chart([f"{row[0]}, {row[1]}" for row in rows], series))


if __name__ == "__main__":
    run(main)
