"""Find the rows that are not data: summaries such as the totals under a table, and lines of text around it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

import numpy as np

from larsref.inputs import EPSILON
from larsref.tables.table import Table
from larsref.text.symbols import Array

SUMMARY = re.compile(
    r"((grand|sub|overall|column)[- ]?)?(total[es]?|sum|summe|gesamt|somme|suma|mean|average|avg|mittelwert|"
    r"moyenne|median|sd|st(d|andard)?\.? ?dev(iation)?|std|min(imum)?|max(imum)?|count|se|sem|"
    r"st(d|andard)?\.? ?err(or)?|variance|range|%? ?(cv|rsd) ?%?)s?[.:]?( ?\(.*\))?|total .*|.* total",
    re.I,
)
FEWEST_ROWS = 3  # without a label, the sum of fewer rows may well be data
FEWEST_COLUMNS = 2  # one number may be a sum by chance
LONGEST_FOOTER = 8  # rows of statistics under a table


def find_totals(table: Table, drop_doubtful: bool) -> Array:
    """Which rows are summaries. A row is one if both its label and its numbers say so, and doubtful if one does."""
    labels, last = _summary_labels(table), _with_numbers(table, reversed(range(len(table)))) or 0
    labelled, totals = np.zeros(len(table), bool), np.zeros(len(table), bool)
    labelled[[row for rows in labels.values() for row in rows]] = True
    plain, doubts = np.flatnonzero(~labelled[: last + 1]), dict[int, str]()
    for label, rows in labels.items():
        is_at_edge = len(rows) == 1 and plain.size and not plain[0] < rows[0] < plain[-1]
        follows_summaries = all(totals[row - 1] or row - 1 in doubts for row in rows)
        if all(_sums_up_a_block(table, row, labelled) for row in rows):
            totals[rows] = True
        elif (
            is_at_edge
            or follows_summaries
            or any(_sums_up_a_block(table, row, labelled) for row in (rows[0], rows[-1]))
        ):
            doubts |= dict.fromkeys(rows, f"it is labelled {label!r}")
    for place, row in enumerate(_footer(table, last, labelled, totals)):
        sign = (
            "it stands under the sum or the mean of the data" if place else "it is the sum or the mean of those above"
        )
        doubts.setdefault(row, sign)

    doubtful = [row for row in sorted(doubts) if not totals[row]]
    if doubtful and not drop_doubtful:
        first, *others = doubtful
        also = f" The same goes for {', '.join(map(table.line, others[:LONGEST_FOOTER]))}." if others else ""
        raise ValueError(
            f"{table.line(first)} looks like a summary of other rows, as {doubts[first]}.{also} "
            "Pass --totals drop to leave it out, or --totals keep if it is data"
        )
    totals[doubtful] = True
    return totals


def _footer(table: Table, last: int, labelled: Array, totals: Array) -> range:
    """The sum or the mean of all the data, and the few rows under it, which may hold any other statistic."""
    for start in range(max(last + 1 - LONGEST_FOOTER, 0), last + 1):
        above, footer = np.flatnonzero(~labelled[:start]), range(start, last + 1)
        is_subtotal = totals[start + 1 :].any()
        is_short = len(above) >= max(FEWEST_ROWS, len(footer))
        if is_short and not is_subtotal and _sums_up(table, start, above, bool(labelled[start])):
            # Among small whole numbers, one of several rows is often a sum or a mean by chance.
            by_chance = start < last and not labelled[start] and _is_ordinary(table, start, above)
            if not by_chance:
                return footer
    return range(0)


def _is_ordinary(table: Table, row: int, block: Array) -> bool:
    """Whether each of its numbers is whole, and within the range of its column in the block."""
    for j in table.named:
        own, values = _numbers(table, j, np.array([row])), _numbers(table, j, block)
        if own.size and values.size and (own[0] % 1 or not values.min() <= own[0] <= values.max()):
            return False
    return True


def _summary_labels(table: Table) -> dict[str, list[int]]:
    """The rows of each label such as "Total". An "average" that comes more than once is a factor's level.

    A label such as "SD" may repeat too, if it always stands under another label.
    """
    labels, labelled = defaultdict[str, list[int]](list), set[int]()
    for j, column in enumerate(table.columns):
        texts = table.texts(j) if column.dtype == object else []
        for label, rows in _rows_by_summary_label(texts).items():
            may_repeat = re.search("total|sum|mean", label, re.I) or all(row - 1 in labelled for row in rows)
            if len(rows) == 1 or may_repeat:
                labels[label] += rows
                labelled.update(rows)
    return labels


def _rows_by_summary_label(texts: list[str]) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {label: [] for label in dict.fromkeys(texts) if SUMMARY.fullmatch(label)}
    for row, text in enumerate(texts):
        if text in rows:
            rows[text].append(row)
    return rows


def find_notes(table: Table) -> Array:
    """The lines with no number above and below the data, such as the units and a footnote."""
    first, last = _with_numbers(table, range(len(table))), _with_numbers(table, reversed(range(len(table))))
    rows = np.arange(len(table))
    if first is None or last is None or not _has_numbers(table, first, FEWEST_COLUMNS):
        return np.zeros(len(table), bool)  # with one column of numbers, such a line may be a row with a typo
    notes = np.asarray((rows < first) | (rows > last))
    for row in np.flatnonzero(notes):  # 1,5 and <3 are not read as numbers, but their row is data
        notes[row] = not any(re.match(r"\W*\d", str(column[row])) for column in table.columns)
    return notes


def _with_numbers(table: Table, rows: Iterable[int]) -> int | None:
    """The first of these rows that has a number."""
    return next((row for row in rows if _has_numbers(table, row, 1)), None)


def _has_numbers(table: Table, row: int, count: int) -> bool:
    """Whether it has at least so many. A wide row is read no further than that."""
    columns = (j for j in table.named if _numbers(table, j, np.array([row])).size)
    return len(list(islice(columns, count))) == count


def _sums_up_a_block(table: Table, row: int, labelled: Array) -> bool:
    """Whether a labelled row sums up the rows since the last such row, or all the data."""
    start = row
    while start and not labelled[start - 1]:
        start -= 1
    return _sums_up(table, row, np.arange(start, row), True) or _sums_up(table, row, np.flatnonzero(~labelled), True)


def _sums_up(table: Table, row: int, block: Array, is_labelled: bool) -> bool:
    """Whether each number in the row is the sum or the mean of its column in the block."""
    matches = 0
    for j in table.named:
        own = _numbers(table, j, np.array([row]))
        values = _numbers(table, j, block) if own.size else own
        if values.size and np.ptp(values) > 0:  # a constant column is its own mean
            rounding = len(values) * EPSILON * np.abs(values).sum()
            # A summary may be printed short. Data can lie that near to one by chance, so more evidence is needed.
            last_digit = _last_digit(own[0])
            is_rounded = is_labelled or all(last_digit < _last_digit(value) for value in values)
            allowance = rounding + is_rounded * last_digit / 2
            if min(abs(own[0] - values.sum()), abs(own[0] - values.mean())) > allowance:
                return False
            matches += 1
    return matches >= FEWEST_COLUMNS


def _numbers(table: Table, j: int, rows: Array) -> Array:
    """The finite numbers among these cells."""
    cells = table.columns[j][rows]
    values = np.array([table.as_number(str(cell).strip()) for cell in cells] if cells.dtype == object else cells, float)
    return np.asarray(values[np.isfinite(values)])


def _last_digit(value: float) -> float:
    """The unit of the last decimal place that is needed to print it."""
    return 10.0 ** min(int(Decimal(repr(float(value))).normalize().as_tuple().exponent), 0)
