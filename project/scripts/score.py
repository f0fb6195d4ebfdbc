"""Tag one split of the corpus, and write the official report on it."""

from common.steps import StepParser, run

from .commands import python
from .layout import Layout


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument("edition")
    parser.add_argument("split", choices=["dev", "test"])
    args = parser.parse_args()
    layout, splits = args.layout, args.layout.splits()
    if args.split not in splits:
        raise SystemExit(f"Error: The corpus has no {args.split}.cupt. Set the `split` variable.")
    layout.metrics.mkdir(parents=True, exist_ok=True)
    gold, predicted = splits[args.split], layout.metrics / f"{args.split}.cupt"
    python("spacy_vmwe", "tag", gold, "--model", layout.model, "--output", predicted, "--force")
    # From edition 1.2 on, the expressions of dev count as seen too.
    counts_dev = args.edition not in ("1.0", "1.1") and args.split == "test"
    seen = ["train", "dev"] if counts_dev else ["train"]
    options = [f"--train={splits[name]}" for name in seen if name in splits]
    options += ["--force", "--html", str(predicted.with_suffix(".html"))]
    report = python("spacy_vmwe", "evaluate", gold, predicted, *options, capture=True)
    predicted.with_suffix(".txt").write_text(report, "utf-8")
    print(report)


if __name__ == "__main__":
    run(main)
