"""Run `spacy-vmwe train` on a converted corpus."""

from common.steps import StepParser, folder_name, run

from .commands import python
from .layout import Layout


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument("--base", type=folder_name, help="an installed pipeline or a folder")
    parser.add_argument("--treebank", help="if not empty, the base is the one trained from it")
    args, options = parser.parse_known_args()
    layout = args.layout
    if args.base and args.treebank:
        raise SystemExit("Error: Set the `base` variable or `treebank`, not both.")
    base = layout.base if args.treebank else args.base
    files = {split: path.with_suffix(".spacy") for split, path in layout.splits().items()}
    options += ["--dev", files["dev"]] if "dev" in files else []
    options += ["--base", base] if base else []
    options += ["--lang", layout.lang, "--output", layout.model]
    python("spacy_vmwe", "train", files["train"], *options)


if __name__ == "__main__":
    run(main)
