"""Pages, subtitles and tables as input to `tag`, and CSV as its output."""

import csv
import gzip
import io
import json
from collections import Counter
from pathlib import Path

import pytest
from cupt_samples import parse
from document_forms import FORMS
from hypothesis import given, settings
from hypothesis import strategies as st
from resources import ROOT

from spacy_vmwe.corpus.cupt import read_cupt
from spacy_vmwe.corpus.surface import surface
from spacy_vmwe.running.documents import markup, subtitles
from spacy_vmwe.running.documents.records import read_table

TAG = "tag --phrases phrases.txt --only-phrases"
STORY = ["Hello there.", "In the end, after all that fuss, she gave the idea up."]


def cues(*texts, step=2):
    times = (f"00:00:{n * step:02}.000 --> 00:00:{n * step + 2:02}.000" for n in range(len(texts)))
    return "WEBVTT\n\n" + "".join(f"{time}\n{text}\n\n" for time, text in zip(times, texts))


@pytest.fixture
def read(succeed):
    """The sentences that `tag` finds in a file with this name and content."""

    def run(name, content, options="", command=TAG):
        Path(name).write_bytes(content.encode())
        output = succeed(f"{command} {name} --format jsonl {options}")
        return [json.loads(line) for line in output.splitlines()]

    return run


def texts(sentences):
    return [sentence["text"] for sentence in sentences]


def headwords(sentences):
    return Counter(each["headword"] for sentence in sentences for each in sentence["expressions"])


@pytest.mark.parametrize("form", [form for form in FORMS if form != "txt"])
def test_each_form_gives_the_clean_texts_result(form, read):
    sentences = [surface(each)[0] for each in read_cupt(ROOT / "project/sample/dev.cupt")]
    paragraphs = [" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3)]
    clean, found = (
        headwords(read(f"a.{name}", FORMS[name](paragraphs), command="tag"))
        for name in ("txt", form)
    )
    assert clean.total() > 50
    assert (clean & found).total() >= 0.96 * max(clean.total(), found.total())


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_calling_gives_the_same(form, read, succeed):
    content = FORMS[form](STORY)
    expected = [each | {"source": ""} for each in read(f"a.{form}", content)]
    assert headwords(expected) == {"gave up": 1}
    windows = "\ufeff" + content.replace("\r\n", "\n").replace("\n", "\r\n")
    name = f"B.{form.upper()}.gz"
    Path(name).write_bytes(gzip.compress(content.encode()))
    succeed(f"{TAG} {name} --format jsonl --output-dir out --n-process 2")
    kind = {"md": "markdown", "txt": "text"}.get(form, form)
    piped = succeed(f"{TAG} - --format jsonl --input-format {kind}", input=content)
    for output in piped, Path("out/B.jsonl").read_text():
        assert [json.loads(line) | {"source": ""} for line in output.splitlines()] == expected
    assert texts(read(f"c.{form}", windows)) == STORY
    assert read(f"empty.{form}", "") == read(f"blank.{form}", "\ufeff\r\n") == []


@pytest.mark.parametrize("form", ["html", "srt", "vtt"])
def test_a_page_or_subtitles_are_known_by_their_start(form, read):
    assert texts(read("download", FORMS[form](STORY))) == STORY


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.html",
            "<h1>She gave</h1><ul><li>up north<li>down</ul>",
            ["She gave", "up north", "down"],
        ),
        (
            "a.html",
            "<p>She <b>g</b>ave\r\n  it up<sup>1</sup> &amp; left",
            ["She gave it up 1 & left"],
        ),
        ("a.html", "<style>a{}</style><!-- no --><svg><text>no</text></svg>Zoé", ["Zoé"]),
        ("a.html", '<meta charset="latin1">Zoé<br><br>left', ["Zoé", "left"]),
        pytest.param("a.html", "<font>" * 5000 + "Deep.", ["Deep."], id="deep"),
        ("a.md", "---\ntitle: No\n---\n# Yes\n```\nno\n```\nSay `it`.", ["Yes", "Say it."]),
        ("a.md", "a | b\n-|-\nc | d\n\n<div>Kept</div>", ["a", "b", "c", "d", "Kept"]),
        ("a.md", "Use <script>.\n\nKept", ["Use <script>.", "Kept"]),
        ("a.csv", "n;text\n1;a, text, b\n2;c, d, e", ["a, text, b", "c, d, e"]),
        ("a.csv", "Note\na, text, b\nc", ["a, text, b", "c"]),
        ("a.md", "So[^n]\n\n[^n]: Note", ["So 1", "Note"]),
        ("a.vtt", cues("She gave it...", "...up."), ["She gave it up."]),
        ("a.vtt", cues("she gave", "up we go", step=9), ["she gave", "up we go"]),
        ("a.vtt", cues("What to give", "Up we", "go"), ["What to give", "Up we go"]),
        ("a.vtt", cues("- she gave\n- up we go"), ["she gave", "up we go"]),
        ("a.vtt", cues("<v A>she gave", "<v B>up we go"), ["she gave", "up we go"]),
        ("a.vtt", cues("she gave", "she gave\nit up", "it up\nnow"), ["she gave it up now"]),
        ("a.vtt", cues("No.", "No.") + "  \n", ["No.", "No."]),
    ],
)
def test_only_the_prose_is_read(name, content, expected, read):
    assert texts(read(name, content)) == expected


def test_a_sentence_names_the_cue_in_which_it_begins(read, succeed):
    content = cues("Hello.", "Well. She gave", "it up.")
    last = read("a.vtt", content)[-1]
    assert (last["text"], last["cue"], last["time"]) == ("She gave it up.", 2, "00:00:02.000")
    assert "[cue 2, 00:00:02.000] She gave it up." in succeed(f"{TAG} a.vtt")
    assert parse(succeed(f"{TAG} a.vtt --format cupt"))[-1].metadata["cue"] == "2"
    assert texts(read("a.vtt", content, "--lines"))[-2:] == ["She gave", "it up."]


@pytest.mark.parametrize("form", ["srt", "vtt"])
def test_subtitles_are_parsed_in_parts_with_the_same_result(form, read, refuse, monkeypatch):
    content = FORMS[form](STORY * 20)
    whole = read(f"a.{form}", content)
    monkeypatch.setattr(subtitles, "_PART_LINES", 3)
    assert read(f"a.{form}", content) == whole
    Path(f"a.{form}").write_text(content + "99\n00:0 --> 1\nLost\n")
    assert f"line {len(content.splitlines()) + 1}: " in refuse(f"{TAG} a.{form}")


def test_a_sentence_names_its_record_and_its_offset_in_the_cell(read, succeed):
    last = read("a.csv", 'id,Body\n7,"Two\nlines"\n8,\n9, Hi. I gave up.\n', "--column body")[-1]
    assert (last["record"], last["offset"]) == (3, 5)
    assert "record 3" in succeed(f"{TAG} a.csv --column body --format html")
    sentences = parse(succeed(f"{TAG} a.csv --column body --format cupt"))
    assert len({each.id for each in sentences}) == 3 and sentences[-1].metadata["record"] == "3"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'n;TEXT \n1;Well, no.\n2;"""Go"" now"\n;\n'),
        ("a.csv", 'sep=;\nn;text\n1;Well, no.\n\n2;"""Go"" now"\n'),
        ("a.csv", 'Reviews,\n,\nn,text\n1,"Well, no."\n2,"""Go"" now"'),
        ("a.csv", 'n, text\r1, "Well, no."\r2, """Go"" now"\r'),
        ("a.csv", 'Review\nWell, no.\n"Go" now\n'),
        ("a.csv", 'sep=,\nReview,\n"Well, no.",\n"""Go"" now",\n'),
        ("a.csv", 'Well, no.\n"Go" now\n'),
        ("a.tsv", 'n\ttext\n1\tWell, no.\n2\t"Go" now\n'),
        ("a.jsonl", '{"body": "Well, no."}\n\n{"body": "\\"Go\\" now"}\n{"body": null}\n{}'),
    ],
)
def test_tables_as_people_save_them(name, content, read):
    found = [(each["record"], each["text"]) for each in read(name, content)]
    assert found == [(1, "Well, no."), (2, '"Go" now')]


def test_an_open_quote_in_tsv_swallows_no_record(read):
    assert texts(read("a.tsv", 'n\ttext\n1\t"Go\n2\tOn\n3\tSay "no" now\n')) == [
        '"Go',
        "On",
        'Say "no" now',
    ]


def test_half_an_emoji_is_replaced(read):
    assert texts(read("a.jsonl", '{"text": "Hi \\ud83d"}')) == ["Hi \ufffd"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.text('ab ,;\t"\n', max_size=8)] * 2), max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_table_that_csv_writes_is_read_back(rows, delimiter):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter).writerows([("other", "text"), *rows])
    file.seek(0)
    blocks = read_table(file, "a.csv", None, ",;\t")
    assert [block.text for block in blocks] == [text for _, text in rows]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "Title\nid,body\n1,Hi\n", "", "columns are 'id', 'body'. Name one with --column"),
        ("a.csv", "id,kind\n1,text\n", "", "no column called 'text'"),
        ("a.csv", "body\nHi\n", "--column nobody", "no column called 'nobody'"),
        ("a.csv", "text,text\na,b\n", "", "more than one column"),
        ("a.csv", "id,text\n1,Hi\n2,Well, no\n", "", "a.csv, line 3: 3 cells under 2"),
        ("a.csv", 'id,text\n1,"Hi\n2,No\n', "", "a.csv, line 2: a quoted cell"),
        ("a.jsonl", '{"a": "", "b": ""}', "", "columns are 'a', 'b'"),
        ("a.jsonl", '{"text": "Hi"}\n{"text"', "", "a.jsonl, line 2: not one JSON object"),
        ("a.jsonl", '{"text": ["Hi"]}', "", "line 1: 'text' is not a string"),
        ("a.srt", "Just prose.", "", "line 1: the SRT subtitles"),
        ("a.vtt", cues("Hi") + "00:0 --> 1\nLost\n", "", "a.vtt, line 6: cannot read this cue"),
        ("a.md", "word " * 300, "", "limit of 1,000 characters"),
        pytest.param("a.html", "<b>" * 10_001, "", "10,000 elements", id="deep"),
        ("a.DOCX", "PK", "", "Cannot read .docx files"),
        ("a.pdf", "%PDF", "gold.cupt --output-dir out", "failed; 1 tagged"),
        ("a.txt", "Hi", "--column body", "--column is for CSV"),
        ("a.txt", "Hi", "-o b.conllu", "Cannot write .conllu files"),
        ("a.txt", "Hi", "--threshold 0.5", "--threshold needs a model"),
        ("a.txt", "Hi", "--threshold 50", "between 0 and 1"),
        ("a.txt", "Hi", "--keep-existing", "is for a corpus"),
    ],
)
def test_refusals_name_the_cause(name, content, options, message, refuse, monkeypatch):
    monkeypatch.setattr(markup, "MAX_MARKDOWN_CHARACTERS", 1000)
    Path(name).write_text(content)
    assert message in refuse(f"{TAG} {name} {options}")


def test_a_named_format_overrides_any_extension(succeed):
    Path("a.json").write_text("I gave up.")
    succeed(f"{TAG} a.json --input-format text -o a.out --format text")
    assert Path("a.out").read_text().startswith("I gave up.\n")


def test_csv_output_has_a_row_an_expression_and_no_formula(succeed):
    Path("a.csv").write_text('text\nNothing.\n"=SUM(A1) gave up,\nZoé turned off"\n', "utf-8")
    succeed(f"{TAG} a.csv -o b.csv")
    written = Path("b.csv").read_bytes().decode()
    assert written.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(written[1:])))
    assert [(row["record"], row["words"]) for row in rows] == [
        ("2", "gave up"),
        ("2", "turned off"),
    ]
    assert rows[0]["sentence"] == "'=SUM(A1) gave up, Zoé turned off"


def test_the_threshold_moves_both_ways(succeed):
    def scores(option):
        output = succeed(f"tag --format csv {option}", str(ROOT / "project/sample/dev.cupt"))
        return [float(row["score"]) for row in csv.DictReader(io.StringIO(output))]

    low, usual, high = map(scores, ["--threshold 0.05", "", "--threshold 0.9"])
    assert len(low) > len(usual) > len(high) > 0 and min(high) >= 0.9
