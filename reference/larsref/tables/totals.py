"""Find rows that sum up other rows, such as the totals under a table. They are not data."""

import re
from collections import Counter
from decimal import Decimal

import numpy as np

from larsref.inputs import EPSILON
from larsref.tables.table import Table
from larsref.text.symbols import Array

SUMMARY = re.compile(
    r"((grand|sub|overall|column)[- ]?)?(total[es]?|sum|summe|gesamt|somme|suma|mean|average|avg|mittelwert|"
    r"moyenne|median|sd|st(d|andard)?\.? ?dev(iation)?|std)s?\b[.:]?( ?\(.*\))?|total .*|.* total",
    re.I,
)
FEWEST_ROWS = 3  # without a label, the sum of fewer rows may well be data


def find_totals(table: Table, drop_doubtful: bool) -> Array:
    """Which rows are summaries. A row is one if both its label and its numbers say so, and doubtful if one does."""
    labels, totals = _summary_labels(table), np.zeros(len(table), bool)
    at_edge = {0, len(table) - 1}
    while min(at_edge - {0}, default=0) in labels:
        at_edge.add(min(at_edge - {0}) - 1)

    start = 0  # of the rows under the last summary
    for row in sorted({*labels, len(table) - 1}):
        others = np.flatnonzero(~totals[:row]) if row else np.arange(1, len(table))
        blocks = [others, others[others >= start]]
        label, is_alone = labels.get(row, ("", False))
        if not (label or len(others) >= FEWEST_ROWS):
            continue
        adds_up = any(
            len(block) > 1 and _sums_up(table, row, block, is_labelled=bool(label))
            for block in blocks[: 1 + bool(label)]
        )
        if not adds_up and not (is_alone and row in at_edge):
            continue
        if not (drop_doubtful or (adds_up and label)):
            sign = f"it is labelled {label!r}" if label else "it is the sum or the mean of the rows above"
            raise ValueError(
                f"{table.line(row)} looks like a summary of other rows, as {sign}. "
                "Pass --totals drop to leave it out, or --totals keep if it is data"
            )
        totals[row], start = True, row + 1
    return totals


def _summary_labels(table: Table) -> dict[int, tuple[str, bool]]:
    """By row: a label such as "Total", and whether no other row has it. "average" may be a level of a factor."""
    labels: dict[int, tuple[str, bool]] = {}
    for j, column in enumerate(table.columns):
        if column.dtype == object:
            texts = table.texts(j)
            counts = {text: count for text, count in Counter(texts).items() if SUMMARY.fullmatch(text)}
            wanted = {text for text, count in counts.items() if count == 1 or "total" in text.lower()}
            labels |= {row: (text, counts[text] == 1) for row, text in enumerate(texts) if text in wanted}
    return labels


def _sums_up(table: Table, row: int, block: Array, is_labelled: bool) -> bool:
    """Whether each number in the row is the sum or the mean of its column in the block."""
    matches = []
    for j in table.named:
        own = _numbers(table, j, np.array([row]))
        values = _numbers(table, j, block) if own.size else own
        if values.size and np.ptp(values) > 0:  # a constant column is its own mean
            rounding = len(values) * EPSILON * np.abs(values).sum()
            # A mean is rounded when it is printed. Data may lie that near to it by chance, so more evidence is needed.
            last_digit = _last_digit(own[0])
            is_rounded = is_labelled or all(last_digit < _last_digit(value) for value in values)
            allowance = rounding + is_rounded * last_digit / 2
            if min(abs(own[0] - values.sum()), abs(own[0] - values.mean())) > allowance:
                return False
            matches.append(j)
    return len(matches) > (not is_labelled)


def _numbers(table: Table, j: int, rows: Array) -> Array:
    """The finite numbers among these cells."""
    cells = table.columns[j][rows]
    values = np.array([table.as_number(str(cell).strip()) for cell in cells] if cells.dtype == object else cells, float)
    return np.asarray(values[np.isfinite(values)])


def _last_digit(value: float) -> float:
    """The unit of the last decimal place that is needed to print it."""
    return 10.0 ** min(int(Decimal(repr(float(value))).normalize().as_tuple().exponent), 0)
