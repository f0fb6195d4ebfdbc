from pathlib import Path

import pytest
from cupt_samples import SAMPLE
from typer.testing import CliRunner

from spacy_vmwe.cli import app


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """A working directory that holds `gold.cupt` and `phrases.txt`."""
    monkeypatch.chdir(tmp_path)
    Path("gold.cupt").write_bytes(SAMPLE.encode())
    Path("phrases.txt").write_text("gave up\tVPC.full\nturned off\tVPC.full\n")
    return tmp_path


@pytest.fixture
def succeed(workspace):
    """Run a command line and return its standard output."""

    def run(command, *more, **options):
        result = CliRunner().invoke(
            app, [*command.split(), *more], catch_exceptions=False, **options
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def refuse(workspace):
    """Run a command line that must fail, and return its message."""

    def run(command):
        result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
        assert result.exit_code == 1, result.output
        assert not list(workspace.rglob(".*.partial-*"))
        return result.stderr

    return run
