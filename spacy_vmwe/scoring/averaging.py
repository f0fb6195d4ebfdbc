"""Macro averages of several reports, as the shared task ranked systems across languages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from statistics import fmean

from .measures import Counts, harmonic_mean
from .report import Report, Row


@dataclass
class Mean:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return harmonic_mean(self.precision, self.recall)


@dataclass
class MeanRow:
    """A row's mean over the `included` reports, out of `total`, whose gold has the phenomenon."""

    included: int
    total: int
    mwe: Mean
    token: Mean | None
    #: The mean gold and predicted percentages of the whole.
    proportions: tuple[float, float] | None


Average = dict[str, dict[str, MeanRow]]


def percentages(row: Row) -> tuple[int, int]:
    """The row's gold and predicted shares of its whole, rounded as a report prints them."""
    assert row.whole is not None
    shares = (row.mwe.gold / (row.whole.gold or 1), row.mwe.predicted / (row.whole.predicted or 1))
    return round(100 * shares[0]), round(100 * shares[1])


def macro_average(reports: Sequence[Report]) -> Average:
    rows: dict[str, dict[str, list[Row]]] = {}
    for report in reports:
        for section, named in report.items():
            for name, row in named.items():
                kept = rows.setdefault(section, {}).setdefault(name, [])
                if row.mwe.gold or section == "global":
                    kept.append(row)
    return {
        section: {name: _mean_row(kept, len(reports)) for name, kept in named.items() if kept}
        for section, named in rows.items()
    }


def _mean_row(rows: list[Row], total: int) -> MeanRow:
    tokens = [row.token for row in rows if row.token]
    shares = [percentages(row) for row in rows if row.whole]
    return MeanRow(
        included=len(rows),
        total=total,
        mwe=_mean([row.mwe for row in rows]),
        token=_mean(tokens) if tokens else None,
        proportions=(fmean(s[0] for s in shares), fmean(s[1] for s in shares)) if shares else None,
    )


def _mean(counts: list[Counts]) -> Mean:
    return Mean(_printed_mean(c.precision for c in counts), _printed_mean(c.recall for c in counts))


def _printed_mean(values: Iterable[float]) -> float:
    """The official averages read and write four decimals, and settle ties by plain addition."""
    printed = [round(value, 4) for value in values]
    return round(reduce(add, printed) / len(printed), 4)
