import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from resources import ROOT, needs

GENERATED = ("assets", "corpus", "training", "metrics", "packages", "project.lock")


@pytest.fixture
def project(tmp_path):
    ignored = shutil.ignore_patterns("english", *GENERATED)
    return shutil.copytree(ROOT / "project", tmp_path / "project", ignore=ignored)


def python(folder, *arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )


@needs("build")
def test_the_sample_becomes_a_wheel_that_loads_without_an_import(project, tmp_path):
    quick = "--vars.options", "training.max_steps=80"
    done = python(project, "-m", "spacy", "project", "run", "all", ".", *quick)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "MWE-based" in (project / "metrics" / "EN" / "test.txt").read_text("utf-8")

    site = tmp_path / "site"
    with zipfile.ZipFile(next(project.glob("packages/en_vmwe-*.whl"))) as wheel:
        wheel.extractall(site)
    assert "Requires-Dist: spacy-vmwe" in next(site.glob("*/METADATA")).read_text("utf-8")
    script = "import spacy; doc = spacy.load('en_vmwe')('She gave up.'); print(*doc.spans['vmwe'])"
    loaded = python(tmp_path, "-c", script, PYTHONPATH=str(site))
    assert loaded.stdout.strip() == "gave up", loaded.stderr


def test_a_failed_download_stops_the_workflow(project):
    folder = project / "assets" / "1.2" / "GA"
    folder.mkdir(parents=True)
    (folder / "train.cupt").write_text("<html>Not found</html>\n")
    done = python(project, "-m", "scripts.convert", "GA", "1.2", "")
    assert done.returncode == 1
    assert "train.cupt" in done.stderr and "Traceback" not in done.stderr
    assert not (project / "corpus").exists()
