"""Build wheels of the trained pipeline and of spacy-vmwe, with no network."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from spacy.cli.package import has_build, package

import spacy_vmwe
from common.steps import StepParser, run, version
from spacy_vmwe.core.errors import VmweError
from spacy_vmwe.pipeline.loading import load_model

from .commands import python
from .layout import Layout

PACKAGES = Path("packages")
SOURCES = ("setup.cfg", "pyproject.toml", "README.md", "LICENSE")


def build_wheel(source: Path) -> None:
    # An isolated build, which is what `spacy package` runs, would download setuptools.
    python("build", "-qq", "--wheel", "--no-isolation", "--outdir", PACKAGES, source)


def build_plugin(scratch: Path) -> None:
    """Build from a copy, so that no stale build folder gets in or is left behind."""
    checkout = Path(spacy_vmwe.__file__).parent.parent
    checkout = checkout if (checkout / "setup.cfg").exists() else Path.cwd().parent
    if not (checkout / "spacy_vmwe").is_dir():
        print("The source of spacy-vmwe is not here. Install it wherever the pipeline goes.")
        return
    shutil.copytree(checkout / "spacy_vmwe", scratch / "spacy_vmwe")
    for name in SOURCES:
        shutil.copy(checkout / name, scratch)
    build_wheel(scratch)


def described(meta: dict) -> dict:
    """A base's authors are credited, but are not the makers of this package."""
    credit = f", behind a pipeline by {meta['author']}" if meta["author"] else ""
    description = f"Finds verbal multiword expressions{credit}."
    return meta | {"description": description, "author": "", "email": "", "url": ""}


def main() -> None:
    parser = StepParser(__doc__)
    parser.add_argument("layout", type=Layout, metavar="LANGUAGE")
    parser.add_argument("name")
    parser.add_argument("version", type=version)
    args = parser.parse_args()
    if not has_build():
        raise VmweError("Wheels need the project's requirements: pip install -r requirements.txt")
    nlp = load_model(str(args.layout.model))
    with TemporaryDirectory() as folder:
        scratch, meta = Path(folder), Path(folder, "meta.json")
        srsly.write_json(meta, described(nlp.meta))
        options = {"name": args.name, "version": args.version, "create_sdist": False}
        package(args.layout.model, scratch, meta, **options)
        source = next(path for path in scratch.iterdir() if path.is_dir())
        build_wheel(source)
        build_plugin(scratch / "plugin")
    print(f"Install it with: pip install --find-links {PACKAGES} {source.name.replace('-', '==')}")
    try:
        nlp("One short sentence, to see whether raw text is enough.")
    except VmweError:
        print(
            "Warning: this pipeline needs the corpus's lemmas, tags or trees, and cannot read raw "
            "text. For that, set the `base` or `treebank` variable, or --vars.options forms-only."
        )


if __name__ == "__main__":
    run(main)
