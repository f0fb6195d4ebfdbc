"""Lists of expressions from outside the corpus, as a trained finder's candidates."""

import pytest
import spacy
import toy

from spacy_vmwe import VmweError
from spacy_vmwe.recipes import without_dictionary
from spacy_vmwe.training.pipeline import train_pipeline

CLOSED = without_dictionary("finder")
WORD_LIST = "initialize.components.vmwe_finder.word_lists.mine"


@pytest.fixture
def trained(tmp_path):
    def train(code, settings):
        (corpus := tmp_path / "train.cupt").write_text(toy.cupt(parsed=False))
        settings = settings | {"training.max_steps": 2, "training.optimizer.learn_rate": 0.5}
        settings |= {"components.vmwe_finder.threshold": 0.0}
        train_pipeline([corpus], corpus, code, "finder", overrides=settings).to_disk(tmp_path / "m")
        return spacy.load(tmp_path / "m")

    return train


def candidates(nlp, text):
    nlp.get_pipe("vmwe_finder").set_candidates([doc := nlp.make_doc(text)])
    return toy.found(doc, "candidates")


@pytest.mark.parametrize(
    ("code", "text", "wanted"),
    [
        ("de", "Sie ruft ihn morgen an.", "ruft an"),
        ("hr", "Donijeli su važnu odluku.", "Donijeli odluku"),
        ("eu", "Bihar lan egin behar dugu.", "lan egin"),
        ("fa", "او درباره آن فکر کرد", "فکر کرد"),
    ],
)
def test_a_language_brings_its_expressions_unless_told_not_to(trained, code, text, wanted):
    assert wanted in candidates(trained(code, {}), text)
    assert wanted not in candidates(trained(code, CLOSED), text)


def test_a_word_list_is_read_as_dictionaries_write_and_is_saved(trained, tmp_path):
    (listed := tmp_path / "mine.txt").write_text("rendersi conto\n", "utf-8")
    nlp = trained("it", CLOSED | {WORD_LIST: str(listed)})
    listed.unlink()
    found = candidates(nlp, "Vi rendete conto che fa paura?")
    assert "Vi rendete conto" in found and "fa paura" not in found


def test_a_finder_that_met_no_match_refuses_to_judge_phrases(trained):
    nlp = trained("xx", {})
    nlp.get_pipe("vmwe_finder").add_phrases(["kick the bucket"])
    with pytest.raises(VmweError, match="cannot judge phrases"):
        nlp("They kick the bucket.")
