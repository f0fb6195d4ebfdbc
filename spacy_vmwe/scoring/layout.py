"""Reports and their averages in the official layout and as JSON; comparisons and folds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from statistics import fmean, stdev
from typing import Any

from .averaging import Average, Mean, MeanRow, percentages
from .comparison import LEAST_DIFFERING, Comparison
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


def comparison_text(comparison: Comparison, name: str, other_name: str) -> str:
    lines = [f"## Comparison of {name} with {other_name} (paired bootstrap)"]
    for title, each in ("MWE-based", comparison["mwe"]), ("Tok-based", comparison["token"]):
        lines.append(
            f"* {title}: F={each.f1:.4f} against {each.other_f1:.4f}, "
            f"difference={each.difference:+.4f}, 95% interval {each.low:+.4f} to {each.high:+.4f}, "
            f"p={each.p_value:.4f}"
        )
    main = comparison["mwe"]
    if main.significant:
        verdict = f"{name if main.difference > 0 else other_name} is significantly better."
    elif main.differing < LEAST_DIFFERING:
        verdict = f"The systems differ on too few sentences ({main.differing}) to tell them apart."
    else:
        verdict = "The difference is not significant: it may be due to the choice of sentences."
    return "\n".join([*lines, verdict]) + "\n"


def folds_text(folds: Sequence[Counts]) -> str:
    lines = ["## Cross-validation"]
    lines += [f"* Fold {n}: MWE-based: {_measure_text(each)}" for n, each in enumerate(folds, 1)]
    f1s = [each.f1 for each in folds]
    pooled = Counts(*map(sum, zip(*map(astuple, folds))))
    lines.append(f"* All folds: MWE-based: {_measure_text(pooled)}")
    lines.append(f"* Mean F={fmean(f1s):.4f}, standard deviation {stdev(f1s):.4f}")
    return "\n".join(lines) + "\n"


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
