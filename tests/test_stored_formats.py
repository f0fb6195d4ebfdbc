"""What a release saved must open in every later one. Add new fixtures; never rewrite these."""

import json
import shutil
import tarfile

import pytest
import spacy
import toy
from pinned import STORED, described, differences, predictions, read_recorded, read_sentences
from resources import needs
from spacy.tokens import DocBin

from spacy_vmwe.corpus.docbin import read_docbin
from spacy_vmwe.finding.conventions import Conventions
from spacy_vmwe.pipeline import migration

FORMATS = sorted(STORED.glob("format-*"))


def assert_as_recorded(doc, folder):
    recorded = json.loads((folder / "expected.json").read_text())
    for key, found in described(doc).items():
        assert found and [row[:3] for row in found] == [row[:3] for row in recorded[key]]
        assert [r[3] for r in found] == pytest.approx([r[3] for r in recorded[key]], abs=0.005)


# spaCy warns about any pipeline from another of its minor versions.
@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_pipeline_predicts_as_it_did(folder, tmp_path):
    shutil.unpack_archive(folder / "pipeline.zip", tmp_path)
    assert_as_recorded(spacy.load(tmp_path)(toy.TEXT), folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_stored_docs_hold_their_expressions(folder):
    (doc,) = DocBin().from_disk(folder / "predicted.spacy").get_docs(spacy.blank("xx").vocab)
    assert_as_recorded(doc, folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_corpus_gives_back_its_source(folder):
    lines = [line for sentence in read_docbin(folder / "corpus.spacy") for line in sentence.lines]
    assert "".join(lines) == (folder / "corpus.cupt").read_text("utf-8")


RECIPES = ["bigru", "bigru-bigappy", "veyn", "finder", "vpc"]
RECIPES += [pytest.param(name, marks=needs("transformers")) for name in ("transformer", "best")]


@pytest.fixture(scope="module", params=FORMATS, ids=lambda folder: folder.name)
def saved(request, tmp_path_factory):
    """A folder with a pipeline of each recipe, and their recorded predictions."""
    folder = tmp_path_factory.mktemp("recipes")
    with tarfile.open(request.param / "recipes.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder, read_recorded(request.param / "recipes.json.xz")


def moved(path, recorded):
    nlp = spacy.load(path)
    return differences(predictions(nlp, read_sentences(nlp.vocab)), recorded)


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipe_keeps_its_scores_as_stored_and_when_saved_again(recipe, saved, tmp_path):
    folder, recorded = saved
    # Also its model of words alone, if that format has one.
    for name in [recipe, *recorded.keys() & {f"{recipe}-forms"}]:
        assert sum(0.1 < score < 0.9 for score in recorded[name].values()) > 50
        assert moved(folder / name, recorded[name]) == {}
        spacy.load(folder / name).to_disk(tmp_path / name)
        assert moved(tmp_path / name, recorded[name]) == {}


@pytest.mark.parametrize("factory", toy.FACTORIES)
def test_the_built_in_models_keep_their_scores(factory):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory)
    recorded = read_recorded(STORED / "built-in.json.xz")[factory]
    assert differences(predictions(nlp, read_sentences(nlp.vocab)), recorded) == {}


@pytest.mark.filterwarnings("ignore:.*W095")
@pytest.mark.parametrize(
    ("values", "name", "edited"),
    [
        (migration.CONVENTIONS_1, "distance_edges", [-12, -7, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 9]),
        (migration.CONVENTIONS_1, "gap_edges", [1, 2, 3, 5, 6, 10]),
        (migration.CONVENTIONS_1, "tags", ["VERB", "AUX", "NOUN", "ADJ", "PRON", "ADP ADV PART"]),
        (migration.CONVENTIONS_1, "tagger_weights", {"": 0.42}),
        (migration.COMPETITION_1, "gain", 4.0),
        (migration.LEXICON_1, "gap_buckets", [0, 1, 2, 2, 4, 4, 5]),
        (migration.LEXICON_1, "count_edges", [1, 3, 4, 5, 10, 30]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_pins_notice_an_edited_constant(values, name, edited, tmp_path, monkeypatch):
    with tarfile.open(STORED / "format-1" / "recipes.tar.xz") as archive:
        members = [member for member in archive if member.name.startswith("finder")]
        archive.extractall(tmp_path, members, filter="data")
    monkeypatch.setitem(values, name, edited)
    assert moved(tmp_path / "finder", read_recorded(STORED / "format-1/recipes.json.xz")["finder"])


def test_a_saved_model_does_not_depend_on_what_new_ones_start_from(monkeypatch):
    expected = toy.scored(toy.trained("vmwe_finder")[0](toy.TEXT))
    start = Conventions.__init__

    def start_otherwise(self):
        start(self)
        self.tags, self.distance_edges, self.tagger_weights = self.tags[::-1], [0], {"": 0.9}
        self.prepare()

    monkeypatch.setattr(Conventions, "__init__", start_otherwise)
    assert toy.scored(toy.trained("vmwe_finder")[0](toy.TEXT)) == expected
