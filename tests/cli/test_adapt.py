"""`train --from-built-in`: a few corrections to the English model."""

from pathlib import Path

import pytest
import spacy
import toy
from pinned import read_sentences
from resources import needs

CORRECTIONS = [
    "They/* are/* boiling/1:VID the/1 ocean/1 again/* ./*",
    "She/* yeeted/1:VPC.full it/* out/1 ./*",
    "We/* zorch/1:VID the/1 llama/1 today/* ./*",
    "I/* made/1:LVC.full a/1 tour/1 there/* ./*",
    "He/* gave/* up/* ./*",
    "The/* cat/* spilled/* the/* beans/* ./*",
]
OVERRIDE = "--initialize.components.vmwe_tagger.from_built_in true"


@pytest.mark.parametrize(
    "options",
    [
        "--from-built-in",
        OVERRIDE,
        pytest.param("--from-built-in --base en_core_web_sm", marks=needs("en_core_web_sm")),
    ],
)
def test_corrections_are_learned_and_little_else_changes(options, succeed):
    Path("fixes.cupt").write_text(toy.short(*CORRECTIONS))
    succeed(f"train fixes.cupt --lang en --output out {options}")
    adapted = spacy.load("out")
    original = spacy.load("en_core_web_sm" if "--base" in options else "blank:en")
    original.add_pipe(adapted.pipe_names[-1])
    texts = [" ".join(word.split("/")[0] for word in row.split()) for row in CORRECTIONS]
    expected = [["boiling the ocean"], ["yeeted out"], ["zorch the llama"]]
    expected += [["made a tour"], [], []]
    assert [toy.found(doc) for doc in adapted.pipe(texts)] == expected
    assert [toy.found(doc) for doc in original.pipe(texts)] != expected
    assert toy.found(adapted("Nobody wants to zorch the llama.")) == ["zorch the llama"]
    others = [doc.text for doc in read_sentences(original.vocab)]
    both = zip(original.pipe(others), adapted.pipe(others))
    assert sum(toy.found(old) != toy.found(new) for old, new in both) <= 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--lang ru", "None are built in"),
        ("--lang en --recipe veyn", "Built-in weights exist for"),
        (
            "--lang en --initialize.components.vmwe_tagger.word_lists.a phrases.txt",
            "own word lists",
        ),
        ("--lang en --initialize.components.tagger.wordnet x", "names tagger"),
    ],
)
def test_what_cannot_be_adapted_is_refused(options, message, refuse):
    Path("fixes.cupt").write_text(toy.short(*CORRECTIONS))
    assert message in refuse(f"train fixes.cupt --from-built-in --output out {options}")


def test_a_word_list_can_be_given_on_the_command_line(succeed):
    Path("train.cupt").write_text(toy.cupt())
    Path("mine.txt").write_text("zig zag\n")
    option = "--initialize.components.vmwe_finder.word_lists.mine mine.txt"
    succeed(f"train train.cupt --lang xx --output out --no-refit {toy.QUICK} {option}")
    nlp = spacy.load("out")
    doc = toy.toy_parser(nlp.make_doc("zig zag"))
    doc[1].head, doc[1].dep_ = doc[0], "obj"
    nlp.get_pipe("vmwe_finder").set_candidates([doc])
    assert "zig zag" in toy.found(doc, "candidates")
