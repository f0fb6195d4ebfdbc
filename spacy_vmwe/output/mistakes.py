"""Missed and spurious expressions in their sentences."""

from html import escape

from ..corpus.sentence import Sentence
from .page import to_html
from .passage import sentence_passage


def heading(gold: str, predicted: str) -> str:
    return f"<h1>{escape(predicted)} against {escape(gold)}</h1>\n"


def mistakes_html(gold: Sentence, predicted: Sentence) -> str:
    """The sentence with a verdict on each expression, or nothing if all are right."""
    wanted = {mention.indices: mention for mention in gold.marked}
    found = {mention.indices: mention for mention in predicted.marked}
    if wanted.keys() == found.keys():
        return ""
    mentions = sorted((wanted | found).values())
    passage = sentence_passage(gold, mentions)
    verdicts = (
        "missed" if m.indices not in found else "correct" if m.indices in wanted else "spurious"
        for m in mentions
    )
    judged = [each._replace(verdict=verdict) for each, verdict in zip(passage.highlights, verdicts)]
    return to_html(passage._replace(highlights=judged), f"line {gold.line}")
