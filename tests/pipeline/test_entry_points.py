import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy

OURS = distribution("spacy-vmwe").entry_points
LIGHT = {"factories", "registered", "core", "expression", "spans", "lang"}


def modules_after(code):
    script = f"import sys, spacy; old = set(sys.modules); {code}; print(*set(sys.modules) - old)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.parametrize("entry_point", OURS, ids=lambda entry_point: entry_point.name)
def test_every_entry_point_loads(entry_point):
    assert callable(entry_point.load())


@pytest.mark.parametrize("name", ["vmwe_tagger", "vmwe_finder", "vpc_finder", "vmwe_ruler"])
def test_every_factory_is_an_entry_point_that_assigns_spans(name):
    assert name in OURS.select(group="spacy_factories").names
    assert spacy.blank("xx").get_factory_meta(name).assigns == ["doc.spans"]


def test_the_factories_import_nothing_heavy():
    imported = modules_after("import spacy_vmwe.factories")
    assert {name.split(".")[1] for name in imported if name.startswith("spacy_vmwe.")} <= LIGHT
    heavy = {"torch", "transformers", "spacy_transformers", "scipy", "conllu", "gensim", "dask"}
    assert not heavy & {name.split(".")[0] for name in imported}
