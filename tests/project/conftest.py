from importlib import import_module

import pytest
from resources import ROOT


@pytest.fixture
def step(monkeypatch):
    """Imports a module as `python -m` does in the project's folder."""
    monkeypatch.syspath_prepend(ROOT / "project")
    return import_module
