"""Rows with missing values: which are left out, which are refused, and what is said of them."""

from collections.abc import Collection, Iterable

import numpy as np

from larsref.tables.table import Table
from larsref.text.symbols import Array

HOW_TO_GO_ON = "Fill it in, pass --drop-missing to leave out such rows, or --exclude the column"


def incomplete(table: Table, names: Iterable[str], factors: Collection[str] = ()) -> Array:
    """The rows that lack a value in one of these columns."""
    rows = np.zeros(len(table), bool)
    for name in names:
        rows |= table.missing(table.position(name), in_factor=name in factors)
    return rows


def refuse_missing(table: Table, names: Iterable[str], factors: Collection[str], advice: str) -> None:
    for name in names:
        if (rows := incomplete(table, [name], factors)).any():
            raise ValueError(f"{table.place(table.position(name), int(rows.argmax()))}: a value is missing. {advice}")


def left_out(rows: Array, why: str) -> str:
    """A sentence such as "59 rows with no Salary were left out.", or nothing if there are no such rows."""
    count = int(rows.sum())
    return "" if not count else f"1 row {why} was left out." if count == 1 else f"{count:,} rows {why} were left out."
