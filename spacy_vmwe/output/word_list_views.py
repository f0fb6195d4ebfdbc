"""A word list as a table for a terminal, as CSV and as a page."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import PurePath

from .escaping import printable
from .page import PAGE_END, page_start
from .passage import segments
from .spreadsheet import csv_rows
from .word_list import ListEntry, Sample, Use

_COLUMNS = ("headword", "category", "count", "meaning", "variants", "example")
_WIDEST_HEADWORD = 30


def as_csv(entries: Sequence[ListEntry]) -> Iterator[str]:
    yield csv_rows([_COLUMNS])
    for e in entries:
        yield csv_rows([(e.headword, e.category, e.count, e.meaning, e.variants, e.example.text)])


def as_table(entries: Sequence[ListEntry]) -> Iterator[str]:
    """A line an entry, with its variants and example below. Then any likely slips."""
    if not entries:
        return
    headwords = ["Headword", *(entry.headword for entry in entries)]
    width = min(max(map(len, headwords)), _WIDEST_HEADWORD)
    category_width = max(len("Category"), *(len(entry.category) for entry in entries))

    def row(headword: str, category: str, count: object, meaning: str) -> str:
        cells = f"{headword:<{width}}  {category:<{category_width}}  {count:>5}  {meaning}"
        return printable(cells.rstrip()) + "\n"

    yield row("Headword", "Category", "Count", "Meaning")
    for entry in entries:
        yield row(entry.headword, entry.category, entry.count, entry.meaning)
        yield _indented(f"{entry.variants}: {entry.example.text}")
    slips = [(entry, *slip) for entry in entries for slip in entry.slips()]
    yield "\nLikely slips\n" if slips else ""
    for entry, kind, sample in slips:
        usual = entry.by_category[entry.category].count
        counts = f"marked {entry.category} {_times(usual)}, {kind} {_times(sample.count)}"
        yield printable(f"{entry.headword}: {counts}") + "\n"
        for use in sample.uses:
            words = (f"[{text}]" if over.get(0) else text for text, over in segments(use))
            yield _indented(f"{_where(use)}: {''.join(words)}")


def _indented(text: str) -> str:
    return f"    {printable(' '.join(text.split()))}\n"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _where(use: Use) -> str:
    fields = (f"{name} {use.origin[name]}" for name in ("line", "paragraph") if name in use.origin)
    place = use.record_or_cue or next(fields, "")
    return ", ".join(filter(None, (PurePath(str(use.origin["source"])).name, place)))


def as_page(entries: Sequence[ListEntry]) -> Iterator[str]:
    """Each entry opens into its concordance, with no script."""
    title = (
        f"{_counted(len(entries), 'expression')}, {_counted(sum(e.count for e in entries), 'use')}"
    )
    yield page_start(title, "word_list.css")
    yield f"<h1>{title}</h1>\n"
    if doubtful := sum(any(entry.slips()) for entry in entries):
        yield (
            '<input type="checkbox" id="only-slips"> <label for="only-slips">'
            f"Show only the {doubtful:,} with likely slips</label>\n"
        )
    yield from map(_entry_html, entries)
    yield PAGE_END


def _entry_html(entry: ListEntry) -> str:
    slips = list(entry.slips())
    n_slips = sum(sample.count for _, sample in slips)
    badge = f' <span class="badge">{_counted(n_slips, "likely slip")}</span>' if slips else ""
    doubted = [id(sample) for _, sample in slips]
    sections = [
        _concordance(name, sample)
        for name, sample in sorted(entry.by_category.items(), key=lambda item: -item[1].count)
        if id(sample) not in doubted
    ]
    sections += [
        _concordance(kind[0].upper() + kind[1:], sample, "slips") for kind, sample in slips
    ]
    return (
        f'<details class="{"doubtful" if slips else "sound"}"><summary>'
        f'<span class="count">{entry.count:,}</span> <b><bdi>{escape(entry.headword)}</bdi></b> '
        f'<span class="category">{escape(entry.category)}</span> '
        f"<span><bdi>{escape(entry.meaning)}</bdi>{badge}</span></summary>\n"
        f"<p>Variants: <bdi>{escape(entry.variants)}</bdi></p>\n{''.join(sections)}</details>\n"
    )


def _concordance(heading: str, sample: Sample, kind: str = "uses") -> str:
    uses = _counted(sample.count, "use")
    shown = f"the first {len(sample.uses)} of " if len(sample.uses) < sample.count else ""
    return (
        f'<section class="{kind}"><h2>{escape(heading)}: {shown}{uses}</h2>\n'
        f"<ol>\n{''.join(map(_line_html, sample.uses))}</ol></section>\n"
    )


def _line_html(use: Use) -> str:
    """Two halves, so that the expressions' first words line up."""
    pieces = [
        f"<mark>{escape(text)}</mark>" if over.get(0) else escape(text)
        for text, over in segments(use)
    ]
    before = pieces.pop(0) if use.highlights[0].start else ""
    return (
        f'<li dir="auto" tabindex="-1"><span class="before">{before}</span>'
        f"<span>{''.join(pieces)}</span> <small><bdi>{escape(_where(use))}</bdi></small></li>\n"
    )
