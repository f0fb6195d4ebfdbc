"""The files around a language's weights: its metadata, licence and model card."""

from importlib.metadata import version
from string import Template

from spacy_vmwe.core.files import atomic_file
from spacy_vmwe.lang import get_lang

from .score import PARSER, Row
from .sources import FOLDER, Sources, rows

_TERMS = {
    "CC BY-SA 4.0": "https://creativecommons.org/licenses/by-sa/4.0/legalcode",
    "CC BY-NC-SA 4.0": "https://creativecommons.org/licenses/by-nc-sa/4.0/legalcode",
    "GPL 3": "https://www.gnu.org/licenses/gpl-3.0.txt",
    "LGPL-LR": "https://spdx.org/licenses/LGPLLR.html",
}
_TEXTS = {
    "test": "PARSEME's test file",
    "dev": "PARSEME's dev file, from a run that left it out of training",
    "everyday": "Everyday sentences, by headword",
    "particles": "Split particles in a treebank",
}


def write_package(sources: Sources, scores: list[Row]) -> None:
    parser, credits = sources.parser, list(sources.credits)
    if parser:
        used = f"The parses of `{parser}`, and part of its word vectors"
        credits.append(f"{used} | Explosion | {sources.parser_licence}; vectors CC0 1.0")
    names = {PARSER: f"The particles of `{parser}`, for comparison"}
    fields = {
        "code": sources.code,
        "name": get_lang(sources.code).name,
        "version": version("spacy-vmwe"),
        "licence": sources.licence,
        "terms": "\n".join(f"{k}: {url}" for k, url in _TERMS.items() if k in sources.licence),
        "example": sources.example,
        "factories": ", ".join(f"`{factory}`" for factory in sources.factories),
        "parses": f" The finders read the parses of `{parser}`." * bool(parser),
        "scores": "\n".join(
            f"| {_TEXTS[text]} | {names.get(system, f'`{system}`')} | {p} | {r} | {f1} |"
            for text, system, p, r, f1 in scores
        ),
        "credits": "\n".join(f"| {credit} |" for credit in credits),
        "n_own": f"{len(rows(sources.code)):,}",
    }
    for template in (FOLDER / "template").iterdir():
        folder = sources.weights if template.suffix == ".in" else sources.weights.parent
        with atomic_file(folder / template.name.removesuffix(".in")) as file:
            file.write(Template(template.read_text("utf-8")).substitute(fields))
