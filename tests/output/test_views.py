import json
import re
from html.parser import HTMLParser

import pytest
import spacy

import spacy_vmwe
from spacy_vmwe.core.mention import Mention
from spacy_vmwe.output.jsonl import to_jsonl
from spacy_vmwe.output.page import to_html
from spacy_vmwe.output.passage import Highlight, Passage
from spacy_vmwe.output.terminal import to_terminal
from spacy_vmwe.spans import set_mentions

HOSTILE = '<script>"x"</script> \x1b[2J \x9b \u202e \u2028 =SUM(A1)'
PASSAGE = Passage(HOSTILE, [Highlight([(0, 8), (11, 20)], HOSTILE, 0.5, *[HOSTILE] * 3)], {})


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def doc():
    doc = spacy.blank("en")("She took a walk and a shower. Then she slept.")
    set_mentions(doc, [Mention((1, 3), "LVC.full", 0.9), Mention((1, 6), "LVC.full")])
    return doc


def test_text_stays_text_in_html():
    page = Page(to_html(PASSAGE, caption=HOSTILE))
    assert "script" not in page.tags
    assert page.text.count(HOSTILE) == 5


@pytest.mark.parametrize("colour", [False, True])
def test_text_stays_text_in_a_terminal(colour):
    shown = re.sub(r"\x1b\[[\d;]+m" if colour else "\n", "", to_terminal(PASSAGE, colour))
    assert shown.replace("\n", "").isprintable()
    assert shown.count(r"\x1b[2J") == 4 and "=SUM(A1)" in shown


def test_text_stays_text_in_json_lines():
    (line,) = to_jsonl(PASSAGE).splitlines()
    (shown,) = (found := json.loads(line))["expressions"]
    assert found["text"] == shown["headword"] == shown["meaning"] == HOSTILE


def test_render_joins_gaps_and_stacks_overlaps(doc):
    html = spacy_vmwe.render(doc)._repr_html_()
    marks = re.findall(r'<mark class="vmwe-(\d)" style="--lane:(\d)">(\w*)', html)
    assert marks == [("1", "1", ""), ("0", "0", "took"), ("0", "0", "walk"), ("1", "1", "shower")]
    assert '<span class="vmwe-1" style="--lane:1"> and a </span>' in html
    assert html.count('dir="auto"') == 2


def test_a_page_needs_nothing_outside_itself(doc):
    page = spacy_vmwe.render([doc, doc], page=True)
    assert page.startswith("<!DOCTYPE html>")
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_render_names_a_missing_group(doc):
    with pytest.raises(spacy_vmwe.VmweError, match="no span group 'vpc'"):
        spacy_vmwe.render(doc, "vpc")
