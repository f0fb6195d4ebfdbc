import os

import pytest
from resources import ROOT
from tiny_encoder import build_encoder


@pytest.fixture
def encoder(tmp_path):
    """The folder of a tiny encoder."""
    pytest.importorskip("transformers", reason="the transformers extra is not installed")
    return build_encoder(tmp_path / "encoder")


def pytest_sessionfinish(session):
    """CI provides everything that a test can need, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nSkipped tests fail the run when CI=true.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def language_packages(monkeypatch):
    """As if every package in languages/ were installed."""
    for folder in ROOT.glob("languages/*"):
        monkeypatch.syspath_prepend(folder)
