from pathlib import Path

import pytest
import spacy
import toy
from cupt_samples import parse, short

from spacy_vmwe.corpus.formats import read_corpus
from spacy_vmwe.training.folds import cross_validate, deal


@pytest.fixture(autouse=True)
def _corpus(workspace):
    Path("train.cupt").write_text(toy.cupt())


def test_the_scores_are_those_of_the_predictions(succeed):
    command = f"train train.cupt --lang xx --forms-only --folds 2 --predictions p.cupt {toy.QUICK}"
    _, first, second, pooled, mean = succeed(command).splitlines()
    assert first.startswith("* Fold 1: ") and second.startswith("* Fold 2: ") and "Mean F=" in mean
    assert "/70=" in pooled
    assert succeed("evaluate train.cupt p.cupt").splitlines()[1] == pooled.replace(
        "All folds: ", ""
    )


def test_a_recipe_is_scored_on_its_own_categories_and_saved_if_asked(succeed):
    printed = succeed(f"train train.cupt --lang xx --recipe vpc --folds 2 -o out {toy.QUICK}")
    assert "* All folds: MWE-based: P=30/30=1.0000 R=30/30=1.0000" in printed
    assert spacy.load("out").pipe_names == ["vpc_finder"]


def test_no_model_learns_from_the_sentences_that_it_tags():
    sentences = parse(short(*(f"{n}/1:VID" for n in range(23))))
    learned = []

    def train(path):
        learned.append({int(sentence.words[0]) for sentence in read_corpus(path)})
        return tagger

    tagger = spacy.blank("en")
    tagger.add_pipe("vmwe_tagger")
    folds = list(cross_validate(sentences, 4, train, print))
    assert [set(range(23)) - set(fold) for fold in folds] == learned


@pytest.mark.parametrize(("size", "n_folds"), [(2, 2), (7, 5), (101, 5), (1234, 10)])
def test_every_sentence_is_in_one_fold_of_about_equal_size(size, n_folds):
    folds = deal(size, n_folds)
    assert sorted(at for fold in folds for at in fold) == list(range(size))
    assert len(folds) == n_folds and min(map(len, folds)) >= 0.85 * (size // n_folds)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--output, or add --folds"),
        ("-o out --predictions p.cupt", "needs --folds"),
        ("--folds 2 --predictions p.csv", "must end in .cupt"),
        ("--folds 2 --predictions train.cupt", "also an input"),
        ("--folds 2 --predictions out/p.cupt -o out", "outside"),
        ("./train.cupt --folds 2", "named twice"),
        ("--folds 101 --predictions p.cupt -o out", "100 annotated sentences are too few"),
    ],
)
def test_mistaken_options_write_nothing(options, message, refuse):
    assert message in refuse(f"train train.cupt {options} --lang xx")
    assert not Path("out").exists() and not Path("p.cupt").exists()
