"""The benchmark's writers of one text in every format."""

from runpy import run_path

from resources import ROOT

FORMS = run_path(str(ROOT / "project/benchmarks/timing/forms.py"))["FORMS"]
