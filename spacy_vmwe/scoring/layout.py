"""Reports and their averages in the official layout, and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from .averaging import Average, Mean, MeanRow, percentages
from .measures import Counts
from .report import SECTIONS, Report, Row


def report_text(report: Report | Average) -> str:
    lines = []
    for section, rows in report.items():
        lines.append(f"## {SECTIONS[section]}")
        for name, row in rows.items():
            prefix = f"* {name}: " if name else "* "
            suffix = f"  @({row.included}/{row.total})" if isinstance(row, MeanRow) else ""
            lines += [prefix + figures + suffix for figures in _figures(row)]
        lines.append("")
    return "\n".join(lines) + "\n"


def report_json(report: Report | Average) -> dict[str, Any]:
    sections = {
        section: {name: _row_json(row) for name, row in rows.items()}
        for section, rows in report.items()
    }
    return sections | {"global": sections["global"][""]}


def _figures(row: Row | MeanRow) -> Iterator[str]:
    if isinstance(row, Row) and row.whole:
        gold, predicted = percentages(row)
        yield (
            f"MWE-proportion: gold={row.mwe.gold}/{row.whole.gold}={gold}% "
            f"pred={row.mwe.predicted}/{row.whole.predicted}={predicted}%"
        )
    elif isinstance(row, MeanRow) and row.proportions:
        yield "MWE-proportion: gold={:.4f}% pred={:.4f}%".format(*row.proportions)
    yield f"MWE-based: {_measure_text(row.mwe)}"
    if row.token:
        yield f"Tok-based: {_measure_text(row.token)}"


def _measure_text(measure: Counts | Mean) -> str:
    precision, recall = f"{measure.precision:.4f}", f"{measure.recall:.4f}"
    if isinstance(measure, Counts):
        precision = f"{measure.correct}/{measure.predicted}={precision}"
        recall = f"{measure.correct}/{measure.gold}={recall}"
    return f"P={precision} R={recall} F={measure.f1:.4f}"


def _row_json(row: Row | MeanRow) -> dict[str, Any]:
    result: dict[str, Any] = {"files": row.included} if isinstance(row, MeanRow) else {}
    for name, measure in (("mwe", row.mwe), ("token", row.token)):
        if measure:
            scores = {"precision": measure.precision, "recall": measure.recall, "f1": measure.f1}
            result[name] = scores | asdict(measure)
    return result
