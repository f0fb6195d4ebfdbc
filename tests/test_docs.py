"""Every example in the README and the docs. A page's blocks run in order, in one folder."""

import os
import re
import shlex
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest
import toy
from resources import ROOT
from typer.testing import CliRunner

from spacy_vmwe.cli import app

BLOCK = re.compile(r"^ *```(\w*)[^\n]*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SET_UP = re.compile(r"\b(venv|pip|pytest|spacy project)\b")
PIPELINE = re.compile(r"\b[a-z]{2}_core_(?:web|news)_(?:sm|md|lg)\b")
# What one line leaves for the next, and so needs a single shell for the whole block.
SHELL_STATE = re.compile(r"\$|<<|^(cd|export|for|if|while)\b", re.MULTILINE)
SHELL_SYNTAX = re.compile(r"[|<>&;*`]")


def examples(page):
    blocks = BLOCK.findall(page.read_text("utf-8"))
    return [
        (kind, textwrap.dedent(code))
        for kind, code in blocks
        if kind == "python" or (kind == "sh" and not SET_UP.search(code))
    ]


def run_in_shell(script):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    result = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True)
    assert result.returncode == 0, f"{script}\n{(result.stdout + result.stderr).decode()}"


def run_commands(block):
    """Our own commands run in this process, and train briefly."""
    for line in [block] if SHELL_STATE.search(block) else block.replace("\\\n", " ").splitlines():
        if line.startswith("spacy-vmwe ") and line is not block and not SHELL_SYNTAX.search(line):
            arguments = shlex.split(line, comments=True)[1:]
            arguments += toy.QUICK.split() if arguments[0] == "train" else []
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert result.exit_code == 0, f"{line}\n{result.output}"
        else:
            run_in_shell(line)


@pytest.mark.parametrize(
    "page",
    [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples(page)],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    blocks = examples(page)
    for name in {name for _, code in blocks for name in PIPELINE.findall(code)}:
        if not find_spec(name):
            pytest.skip(f"{name} is not installed")
    monkeypatch.chdir(tmp_path)
    for name, rows in ("train", toy.ROWS[:60]), ("dev", toy.ROWS[60:80]), ("test", toy.ROWS[80:]):
        Path(f"{name}.cupt").write_text(toy.cupt(rows, parsed=False))
    Path("story.txt").write_text("She gave the idea up.\n\nHe made a decision.\n")
    namespace = {"__name__": "example"}
    for kind, code in blocks:
        if kind == "python":
            exec(compile(code, page.name, "exec"), namespace)
        else:
            run_commands(code)
