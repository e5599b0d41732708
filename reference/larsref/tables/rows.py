"""Name the rows, and choose among them by a column."""

import re
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables.factors import as_factor, level_name
from larsref.tables.layout import find_name
from larsref.tables.table import FLAGS, Table, first_few
from larsref.text.symbols import Array

YES_OR_NO = FLAGS | {"1": 1, "0": 0, "yes": 1, "no": 0}
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def row_names(table: Table) -> "pd.Index[Any]":
    """The file's row names if they tell the rows apart, and otherwise row numbers from 1."""
    for j in range(min(table.named, default=0)):
        names = table.texts(j)
        if all(names) and len(set(names)) == len(names):
            return _as_index(names)
    return pd.RangeIndex(1, len(table) + 1)


def as_labels(table: Table, j: int) -> "pd.Index[Any]":
    """The column as whole numbers if it holds only those, and otherwise as text."""
    if table.columns[j].dtype.kind in "iu":
        return pd.Index(table.columns[j])
    return _as_index(as_factor(table, j).tolist())


def _as_index(labels: list[str]) -> "pd.Index[Any]":
    """A label such as 007 stays text."""
    is_whole = all(map(WHOLE_NUMBER.fullmatch, labels))
    return pd.Index([int(label) for label in labels] if is_whole else labels)


def rows_where(table: Table, condition: str, option: str) -> tuple[int, Array]:
    """The column that a condition tests, and the rows that meet it. It is COL, COL=A,B or COL!=A,B."""
    j, sign, listed = _parse(table, condition)
    name = table.names[j]
    factor = as_factor(table, j)
    levels = list(factor.categories)
    if not sign:
        if other := [level for level in levels if level.lower() not in YES_OR_NO]:
            raise ValueError(
                f"{option} needs a column of T and F or of 1 and 0, but {name!r} has {other[0]!r}. "
                f"Choose rows by value with {option} {f'{name}={other[0]}'!r}"
            )
        if factor.isna().any():
            raise table.refusal(j, int(factor.isna().argmax()))
        return j, np.asarray(factor.isin([level for level in levels if YES_OR_NO[level.lower()]]))
    values = [listed] if listed in levels else listed.split(",")
    meets = np.asarray(factor.isin([find_level(table, j, levels, value) for value in values]))
    # As in R's subset(), a row with no value is neither equal nor unequal.
    return j, ~meets & ~factor.isna() if sign == "!=" else meets


def _parse(table: Table, condition: str) -> tuple[int, str, str]:
    """The column, the sign if there is one, and the values after it."""
    if (j := table.find(condition)) is not None:
        return j, "", ""
    name, equals, listed = condition.partition("=")
    sign, name = ("!=", name[:-1]) if equals and name.endswith("!") else (equals, name)
    if table.find(name) is None and re.search(r"[<>]|^[-\d:, ]+$", name):
        raise ValueError(
            f"{condition!r} cannot choose rows. Write COL, COL=VALUE or COL!=VALUE. "
            "For row numbers or a comparison, add a column of T and F to the file"
        )
    return table.position(name), sign, listed.removeprefix("=")  # R and Python write ==


def refuse_unassigned(table: Table, test: str) -> None:
    """A column may mark only the test rows. If it marks others too, a row with no mark could be of either set."""
    j, _, _ = _parse(table, test)
    factor = as_factor(table, j)
    if len(factor.categories) > 1 and factor.isna().any():
        raise ValueError(f"{table.place(j, int(factor.isna().argmax()))}: a value is missing. --test needs it")


def find_level(table: Table, j: int, levels: list[str], value: str) -> str:
    """The level that the user means: 2.0 is 2, and T is TRUE."""
    value = value.strip()
    number = table.as_number(value)
    if found := find_name(value, levels) or find_name(
        value.strip("'\"") if number is None else level_name(number), levels
    ):
        return levels[found[0]]
    for level in levels:
        if value.lower() in YES_OR_NO and YES_OR_NO.get(level.lower()) == YES_OR_NO[value.lower()]:
            return level
    raise ValueError(f"column {table.names[j]!r} has no value {value!r}. Its values are: {first_few(levels)}")


def choose_rows(table: Table, subset: str | None, test: str | None) -> tuple[Table, Array, dict[int, str]]:
    """The rows that are used, which of those are held out as a test set, and the columns that say so."""
    used, held_out, roles = np.ones(len(table), bool), np.zeros(len(table), bool), {}
    if subset is not None:
        j, used = rows_where(table, subset, "--subset")
        roles[j] = "the column of --subset"
    if test is not None:
        j, held_out = rows_where(table, test, "--test")
        used = used | held_out if j in roles else used  # as in --subset part=train --test part=test
        roles[j] = "the column of --test"
    if not used.any():
        raise ValueError("no row is left to fit")
    return table.rows(used), held_out[used], roles
