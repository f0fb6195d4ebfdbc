"""A page of one system's mistakes: a summary, then each sentence that has any."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..core.mention import Mention
from ..corpus.sentence import ABSENT, Sentence
from ..scoring.measures import Counts, Positions
from ..scoring.report import Report
from .page import to_html
from .passage import sentence_passage

_MOST_LISTED = 15

#: An expression's lemmas in alphabetical order, which its occurrences share.
Kind = tuple[str, ...]


class Mistakes:
    """Call `add` once a sentence, then `html`. `number` tells apart the systems on one page."""

    def __init__(self, gold_name: str, predicted_name: str, number: int = 0) -> None:
        self._title, self._number = f"{predicted_name} against {gold_name}", number
        self._sentences: list[str] = []
        self._confusions: Counter[str] = Counter()
        self._verdicts: dict[str, Counter[Kind]] = {
            verdict: Counter() for verdict in ("correct", "mislabelled", "missed", "spurious")
        }
        self._first_examples: dict[tuple[str, Kind], str] = {}

    def add(self, gold: Sentence, predicted: Sentence) -> None:
        wanted, found = _categories(gold), _categories(predicted)
        anchor = f"sentence-{self._number}-{len(self._sentences)}"
        lemmas, mentions, verdicts = _lemmas(gold), [], []
        for indices in sorted(wanted | found):
            right, given = wanted.get(indices, ""), found.get(indices, "")
            verdict, kind = _verdict(right, given), tuple(sorted(lemmas[i] for i in indices))
            self._verdicts[verdict][kind] += 1
            words = escape(" ".join(gold.words[i] for i in indices))
            self._first_examples.setdefault((verdict, kind), f'<a href="#{anchor}">{words}</a>')
            label = f"{right} → {given}" if verdict == "mislabelled" else right or given
            if verdict == "mislabelled":
                self._confusions[label] += 1
            mentions.append(Mention(indices, label))
            verdicts.append(verdict)
        if wanted != found:
            passage = sentence_passage(gold, mentions)
            judged = [each._replace(verdict=v) for each, v in zip(passage.highlights, verdicts)]
            drawn = to_html(passage._replace(highlights=judged), _caption(gold))
            self._sentences.append(f'<div id="{anchor}">{drawn}</div>\n')

    def html(self, report: Report) -> Iterator[str]:
        yield f'<h1>{escape(self._title)}</h1>\n<div class="vmwe-summary">\n'
        yield _scores_table(report)
        rows = [(escape(label), n) for label, n in self._confusions.most_common(_MOST_LISTED)]
        yield _table("Right words, wrong category", ("Gold → predicted", "Times"), rows)
        yield self._commonest("missed", "In the gold")
        yield self._commonest("spurious", "Predicted")
        yield f"</div>\n<h2>Sentences with a mistake: {len(self._sentences):,}</h2>\n"
        yield from self._sentences

    def _commonest(self, verdict: str, out_of: str) -> str:
        matched = self._verdicts["correct"] + self._verdicts["mislabelled"]
        rows = [
            (self._first_examples[verdict, kind], n, n + matched[kind])
            for kind, n in self._verdicts[verdict].most_common(_MOST_LISTED)
        ]
        return _table(f"Most often {verdict}", ("First example", verdict.title(), out_of), rows)


def _categories(sentence: Sentence) -> dict[Positions, str]:
    """The same words may be marked twice, under different categories."""
    categories: dict[Positions, set[str]] = {}
    for mention in sentence.marked:
        categories.setdefault(mention.indices, set()).add(mention.category)
    return {indices: " + ".join(sorted(names)) for indices, names in categories.items()}


def _verdict(right: str, given: str) -> str:
    if right and given:
        return "correct" if right == given else "mislabelled"
    return "missed" if right else "spurious"


def _lemmas(sentence: Sentence) -> list[str]:
    pairs = zip(sentence.column("LEMMA"), sentence.words)
    return [word.lower() if lemma == ABSENT else lemma for lemma, word in pairs]


def _caption(sentence: Sentence) -> str:
    name = sentence.id
    if name and "source_sent_id" in sentence.metadata:
        # It starts with an address and a path, or with a full stop for each.
        name = name.split(maxsplit=2)[-1]
    return f"Sentence {name}, line {sentence.line}" if name else f"Line {sentence.line}"


def _scores_table(report: Report) -> str:
    def row(name: str, counts: Counts) -> Sequence[object]:
        scores = (f"{100 * x:.1f}" for x in (counts.precision, counts.recall, counts.f1))
        return name, counts.gold, counts.predicted, *scores

    rows = [row("<b>All</b>", report["global"][""].mwe)]
    rows += [row(escape(name), each.mwe) for name, each in report["categories"].items()]
    parts = report["continuity"] | report.get("seen", {})
    rows += [row(f"<i>{name}</i>", each.mwe) for name, each in parts.items()]
    return _table("MWE-based scores", ("", "Gold", "Predicted", "P", "R", "F1"), rows)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """The cells are markup."""

    def line(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}><bdi>{cell}</bdi></{tag}>" for cell in cells) + "</tr>\n"

    lines = line("th", header) + "".join(line("td", row) for row in rows)
    body = f"<table>\n{lines}</table>" if rows else "<p>None</p>"
    return f"<section>\n<h2>{title}</h2>\n{body}\n</section>\n"
