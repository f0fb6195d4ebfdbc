"""Section 4.2 of Walsh et al. (2022): one model's Irish test scores, before and after the filter.

The paper gained 5.59 F1 with mBERT and 7.15 with gaBERT. Its decoder is argmax.
"""

from common.runs import arguments, average
from common.steps import run

from .walsh import SCHEMES, Experiment, bar_chart


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    experiment = Experiment("single-tokens", parser)
    rows = []
    for decoder in ("argmax", "constrained"):
        for scheme in SCHEMES:
            runs = experiment.tag(scheme, decoder)
            *precisions, f, filtered_f = (
                average(runs, key) for key in ("p", "filtered_p", "f", "filtered_f")
            )
            rows.append([decoder, scheme, *precisions, f, filtered_f, filtered_f - f])
    header = ["Decoder", "Scheme", "P", "P, filtered", "F1", "F1, filtered", "Gain"]
    series = dict(zip(["unfiltered", "filtered"], zip(*(row[4:6] for row in rows))))
    experiment.write(header, rows, bar_chart([f"{row[0]}, {row[1]}" for row in rows], series))


if __name__ == "__main__":
    run(main)
