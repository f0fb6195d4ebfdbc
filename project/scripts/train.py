"""Run `spacy-vmwe train` on a converted corpus."""

import argparse

from layout import Layout, command_line, python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument("--base", help="an installed pipeline or a folder")
    parser.add_argument("--treebank", help="if not empty, the base is the one trained from it")
    args, options = parser.parse_known_args(command_line())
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
    main()
