import base64
import gzip
import json
import random
import re
from pathlib import Path

import pytest
import spacy
from cupt_samples import HEADER, SAMPLE, parse, tabbed
from resources import needs
from typer.testing import CliRunner

from spacy_vmwe.cli import app
from spacy_vmwe.output.spreadsheet import COLUMNS, csv_rows
from spacy_vmwe.running import annotator, sources
from spacy_vmwe.running.loading import PhraseFile, PipelineChoice, load_pipeline
from spacy_vmwe.running.settings import OutputFormat, Settings
from spacy_vmwe.running.text import Piece

TAG = "tag --phrases phrases.txt --only-phrases"


def members(jsonl):
    records = map(json.loads, jsonl.splitlines())
    found = (each for record in records for each in record["expressions"])
    return [" ".join(token["text"] for token in each["tokens"]) for each in found]


def without_mwe_cells(text):
    return re.sub(r"\t[^\t\r\n]*(?=[\r\n])", "", text)


def test_terminal_view(succeed):
    lines = succeed(TAG, "--text", "Hello. She gave it up.").splitlines()
    assert lines[:2] == ["Hello.", "She gave it up."]
    assert re.match(r"    g[ai]ve up  VPC\.full", lines[2])


@pytest.mark.parametrize("space", ["\t", "  ", "\n", "\r\n"])
def test_any_white_space_between_words(space, succeed):
    text = "Zoe\u0301 left. He turned the light off.".replace(" ", space)
    Path("a.txt").write_bytes(text.encode("utf-8-sig"))
    record = json.loads(succeed(f"{TAG} a.txt --format jsonl").splitlines()[1])
    tokens = record["expressions"][0]["tokens"]
    assert [text[record["offset"] :][t["start"] : t["end"]] for t in tokens] == ["turned", "off"]
    _, sentence = parse(succeed(f"{TAG} a.txt --format cupt"))
    assert (sentence.metadata["text"], sentence.mentions[0].indices) == (
        "He turned the light off.",
        (1, 4),
    )


def test_lines_can_be_separate_texts(succeed):
    assert members(succeed(f"{TAG} - --format jsonl", input="gave\nup")) == ["gave up"]
    assert members(succeed(f"{TAG} - --format jsonl --lines", input="gave\nup")) == []


@pytest.mark.parametrize("kind", list(OutputFormat))
@pytest.mark.parametrize("text", ["", " \n\t\n", "\ufeff", "\ufeff\n"])
def test_empty_text_has_no_sentences(text, kind, succeed):
    output = succeed(f"{TAG} --format {kind.value}", "--text", text)
    assert (
        output in ("", HEADER, csv_rows([COLUMNS]).replace("\r", "")) or "<main>\n</main>" in output
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [("👩‍👩‍👧 gave 😀 up", 1), ("x" * 100_000 + " gave up", 1), ("gave up " * 5000, 5000)],
    ids=["emoji", "long token", "repeats"],
)
def test_hard_text(text, count, succeed):
    assert len(members(succeed(f"{TAG} --format jsonl", input=text))) == count


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", [SAMPLE, SAMPLE.removeprefix(HEADER).replace("\n", "\r\n") + "\n"])
def test_only_the_mwe_column_of_a_cupt_file_changes(text, encoding, succeed):
    Path("a.cupt").write_bytes(text.encode(encoding))
    succeed(f"{TAG} a.cupt -o b.cupt --encoding {encoding}")
    tagged = Path("b.cupt").read_bytes().decode(encoding)
    assert without_mwe_cells(tagged) == without_mwe_cells(text)
    assert [len(sentence.mentions) for sentence in parse(tagged)] == [1, 0, 0]


def test_conllu_gains_the_column(succeed):
    rows = tabbed("1 gave give _ _ _ _ _ _ _\n2 up up _ _ _ _ _ _ _\n")
    tagged = succeed(f"{TAG} -", input=f"# sent_id = a\n{rows}\n{rows}")
    assert tagged.startswith(HEADER)
    assert [(each.id, len(each.mentions)) for each in parse(tagged)] == [(". . a", 1), (". . 5", 1)]


def test_inputs_of_all_kinds_join_into_valid_cupt(succeed):
    succeed("convert gold.cupt a.spacy")
    Path("a.txt.gz").write_bytes(gzip.compress(b"I gave up."))
    Path("a.cupt").write_text("# global.columns = FORM\ngave\nup")
    Path("b.cupt").write_bytes(SAMPLE.removeprefix(HEADER).encode())
    sentences = parse(succeed(f"{TAG} a.spacy a.cupt a.txt.gz a.cupt b.cupt"))
    assert [len(each.mentions) for each in sentences] == [1, 0, 0, 1, 1, 1, 1, 0, 0]


def test_the_outputs_name_chooses_the_format(succeed):
    succeed(f"{TAG} gold.cupt -o a.jsonl")
    succeed(f"{TAG} gold.cupt -o a.html")
    assert members(Path("a.jsonl").read_text("utf-8")) == ["gave up"]
    assert "Zoé fait du bruit" in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("gold.cupt -o ./gold.cupt", "also an input"),
        ("gold.cupt -o phrases.txt", "also an input"),
        ("gold.cupt --output-dir .", "also an input"),
        ("other/gold.cupt --output-dir .", "not from an earlier run"),
        ("bad.cupt -o gold.cupt --force", "bad.cupt, line"),
        ("missing.txt -o gold.cupt", "missing.txt: No such file"),
        ("latin.txt", "--encoding"),
        (".", "no .spacy file"),
        ("gold.cupt --text x", "not both"),
        ("gold.cupt --model missing", "neither a pipeline folder"),
        ("gold.cupt --model missing --n-process 2", "neither a pipeline folder"),
        ("gold.cupt --scheduler x", "needs --output-dir"),
        ("gold.cupt ./gold.cupt --output-dir out", "would both be written"),
    ],
)
def test_mistakes_harm_nothing(arguments, message, refuse, monkeypatch):
    monkeypatch.setattr(sources, "BATCH_WORDS", 1)
    Path("bad.cupt").write_bytes(SAMPLE.encode() * 3 + b"oops\n")
    Path("other").mkdir()
    Path("other/gold.cupt").touch()
    Path("latin.txt").write_bytes("Zoé left".encode("cp1252"))
    assert message in refuse(f"{TAG} {arguments}")
    assert Path("gold.cupt").read_bytes() == SAMPLE.encode()


@pytest.mark.parametrize("name", ["config.cfg", "meta.json", "tokenizer", "vocab/strings.json"])
def test_a_damaged_model_is_named(name, refuse):
    spacy.blank("xx").to_disk("model")
    Path("model", name).write_text("{")
    assert "model, which is damaged" in refuse("tag gold.cupt --model model")


@needs("en_core_web_sm")
def test_a_pipeline_without_our_components_gets_the_finder():
    nlp = load_pipeline(PipelineChoice("en_core_web_sm", PhraseFile("a", ("give up",))))
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
    assert factories[-2:] == ["vmwe_finder", "vmwe_ruler"]


@pytest.mark.parametrize(
    "model", [None, pytest.param("en_core_web_sm", marks=needs("en_core_web_sm"))]
)
def test_new_words_do_not_pile_up(model, monkeypatch):
    monkeypatch.setattr(annotator, "KEPT_STRINGS", 1)
    nlp = load_pipeline(PipelineChoice(model, PhraseFile("a", ("turn off",)), only_phrases=True))
    annotate, sizes = annotator.Annotator(nlp), []
    for number in range(5):
        batch = [Piece(f"We turn zq{number}x off.", "a", 0)]
        assert members(annotate(batch, Settings(output_format=OutputFormat.jsonl))) == ["turn off"]
        sizes.append(len(nlp.vocab.strings))
    assert len(set(sizes)) == 1


def test_a_line_with_no_stop_is_a_sentence_unless_it_was_wrapped(succeed):
    text = "Nobody knew what she gave\nUp to ten people came\n\nIn the end she gave the\nIdea up."
    output = succeed(f"{TAG} - --format jsonl", input=text)
    offsets = [json.loads(line)["offset"] for line in output.splitlines()]
    assert offsets == [0, 26, 49] and members(output) == ["gave up"]


@pytest.mark.parametrize("padding", range(1985, 2005, 3))
def test_a_title_ends_no_sentence_wherever_a_paragraph_is_cut(padding, succeed):
    text = f"{'a' * padding} gave Prof. Li up. She gave Capt. Jones up."
    assert members(succeed(f"{TAG} - --format jsonl", input=text)) == ["gave up"] * 2


def test_an_image_in_base64_does_not_fail_its_file(succeed):
    image = base64.b64encode(random.Random(0).randbytes(300_000)).decode()
    text = f"I gave up. ![](data:image/png;base64,{image}) He turned it off."
    assert members(succeed(f"{TAG} - --format jsonl", input=text)) == ["gave up", "turned off"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Sie ruft ihre Mutter an und trifft eine Entscheidung.", "'de'"),
        ("Он принял решение и не сказал об этом никому.", "'ru'"),
        ("Senate Calls Vote; Talks Stall, Markets Fall", None),
        ("She gave it up.", None),
    ],
)
def test_text_in_another_language_is_pointed_out(text, language):
    said = CliRunner().invoke(app, ["tag", "--text", text]).stderr
    assert language in said if language else not said
