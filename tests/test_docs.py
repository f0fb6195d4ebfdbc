"""Every example in the README and the docs. A page's blocks run in order, in one folder.

A `text output` block is what the example before it prints, with `...` for lines left out.
"""

import inspect
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

import pytest
import toy
from resources import ROOT
from spacy.language import Language
from spacy.util import registry
from typer.testing import CliRunner

import spacy_vmwe
from spacy_vmwe import factories, registered
from spacy_vmwe.cli import app

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(text output|\w*)[^\n]*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SET_UP = re.compile(r"\b(venv|pip|pytest|spacy project)\b")
PIPELINE = re.compile(r"\b[a-z]{2}_core_(?:web|news)_(?:sm|md|lg)\b")
# What one line leaves for the next, and so needs a single shell for the whole block.
SHELL_STATE = re.compile(r"\$|<<|^(cd|export|for|if|while)\b", re.MULTILINE)
SHELL_SYNTAX = re.compile(r"[|<>&;*`]")
# Its last digit may differ from one CPU to another.
SCORE = re.compile(r"\b[01]\.\d+\b")


def examples(page):
    blocks = [
        (kind, textwrap.dedent(code)) for kind, code in BLOCK.findall(page.read_text("utf-8"))
    ]
    return [(kind, code) for kind, code in blocks if kind in ("python", "sh", "text output")]


def run_in_shell(script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    result = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True)
    output = (result.stdout + result.stderr).decode()
    assert result.returncode == 0, f"{script}\n{output}"
    return output


def run_line(line):
    """Our own commands run in this process, and train briefly."""
    if not line.startswith("spacy-vmwe ") or SHELL_SYNTAX.search(line):
        return run_in_shell(line)
    arguments = shlex.split(line, comments=True)[1:]
    arguments += toy.QUICK.split() if arguments[0] == "train" else []
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    return result.output


def run_commands(block):
    if SET_UP.search(block):
        block = "\n".join(re.findall(r"bin/(spacy-vmwe .*)", block))
    if SHELL_STATE.search(block):
        return run_in_shell(block)
    return "".join(map(run_line, block.replace("\\\n", " ").splitlines()))


def assert_shows(shown, printed):
    parts = SCORE.sub("SCORE", shown).split("...\n")
    pattern = r"(?:.*\n)*".join(map(re.escape, parts))
    assert re.fullmatch(pattern, SCORE.sub("SCORE", printed)), f"{shown}\nis really\n\n{printed}"


@pytest.mark.usefixtures("language_packages")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    blocks = examples(page)
    for name in {name for _, code in blocks for name in PIPELINE.findall(code)}:
        if not find_spec(name):
            pytest.skip(f"{name} is not installed")
    monkeypatch.chdir(tmp_path)
    for corpus in ROOT.glob("project/sample/*.cupt"):
        shutil.copy(corpus, tmp_path)
    namespace, printed = {"__name__": "example"}, ""
    for kind, code in blocks:
        if kind == "python":
            with redirect_stdout(io.StringIO()) as output:
                exec(compile(code, page.name, "exec"), namespace)
            printed = output.getvalue()
        elif kind == "sh":
            printed = run_commands(code)
        else:
            assert_shows(code, printed)


def headings(page):
    titles = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _, heading = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not heading or heading in headings(target)), link


def registered_settings():
    """Each name that we register, with the names of its settings."""
    found = {}
    for kind in registry.get_registry_names():
        for name, function in getattr(registry, kind).get_all().items():
            if getattr(function, "__module__", None) == registered.__name__:
                found[name] = list(inspect.signature(function).parameters)
            elif kind == "factories" and getattr(function, "__module__", "") == factories.__name__:
                found[name] = list(Language.get_factory_meta(name).default_config)
    return found


def test_the_reference_has_every_public_and_registered_name_and_every_setting():
    settings = registered_settings()
    assert {"vmwe_ruler", "spacy_vmwe.Tagger.v1", "spacy_vmwe.Nadam.v1"} <= settings.keys()
    fields = [name for name in dir(spacy_vmwe.Expression) if not name.startswith("_")]
    wanted = {*spacy_vmwe.__all__, *fields, *settings}.union(*settings.values())
    quoted = re.findall(r"`([\w.]+)[`(]", (ROOT / "docs/reference.md").read_text("utf-8"))
    assert wanted.difference(quoted) == set()
