"""Saved components that are damaged, partial, or opened under other settings."""

import shutil

import pytest
import spacy
import toy
from pinned import STORED
from toy import EXPECTED, FACTORIES, TEXT, found

from spacy_vmwe import VmweError


@pytest.fixture
def saved(tmp_path):
    """The folder of a component that built-in weights could stand in for."""
    nlp = spacy.blank("en")
    nlp.add_pipe("vmwe_tagger")
    toy.learn(nlp, toy.examples(nlp, parsed=False), steps=1)
    nlp.to_disk(tmp_path)
    return tmp_path / "vmwe_tagger"


@pytest.mark.parametrize("name", ["cfg", "model"])
@pytest.mark.parametrize("damage", ["missing", "empty", "cut short", "zeroed"])
def test_a_damaged_file_is_refused(name, damage, saved):
    content = (saved / name).read_bytes()
    middle = len(content) // 2
    zeroed = content[:middle] + bytes(64) + content[middle + 64 :]
    (saved / name).unlink()
    if damage != "missing":
        (saved / name).write_bytes(
            {"empty": b"", "cut short": content[:middle]}.get(damage, zeroed)
        )
    with pytest.raises(VmweError, match=f"vmwe_tagger is damaged: its {name} file"):
        spacy.load(saved.parent)


def test_a_missing_folder_is_refused(saved):
    shutil.rmtree(saved)
    with pytest.raises(VmweError, match="damaged"):
        spacy.load(saved.parent)


def test_another_scheme_than_the_trained_one_is_refused(saved):
    with pytest.raises(VmweError, match="trained with the scheme layered"):
        spacy.load(saved.parent, config={"components.vmwe_tagger.scheme": "iob2"})


@pytest.mark.parametrize("factory", FACTORIES)
@pytest.mark.parametrize("left_out_in", ["saving", "loading"])
def test_leaving_out_the_model_keeps_the_present_one(factory, left_out_in):
    nlp, pipe = toy.trained(factory)
    _, other = toy.blank(factory)
    other.threshold = 0.25
    options = [{"exclude": ["model"] * (step == left_out_in)} for step in ("saving", "loading")]
    pipe.from_bytes(other.to_bytes(**options[0]), **options[1])
    assert found(nlp(TEXT), pipe.spans_key) == EXPECTED[factory] and pipe.threshold == 0.25


@pytest.mark.filterwarnings("ignore:.*W095")
def test_phrases_given_at_loading_replace_those_of_format_1(tmp_path):
    shutil.unpack_archive(STORED / "format-1" / "pipeline.zip", tmp_path)
    assert spacy.load(tmp_path).get_pipe("vmwe_ruler").phrases
    nlp = spacy.load(tmp_path, config={"components.vmwe_ruler.phrases": ["zig zag"]})
    assert nlp.get_pipe("vmwe_ruler").phrases == ["zig zag"]
