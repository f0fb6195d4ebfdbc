"""Things outside the repository that some tests need. CI provides them all."""

import importlib.util
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def needs(package):
    spec = importlib.util.find_spec(package)
    # A bare folder, such as the build/ that pip leaves in a checkout, has a spec but no origin.
    return pytest.mark.skipif(not (spec and spec.origin), reason=f"{package} is not installed")
