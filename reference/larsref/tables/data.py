"""Predictors, responses and row weights from a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables import UTF8
from larsref.tables.read import Table, errors_name, read_cells

# What R, pandas and people call a column that only labels the rows.
INDEX_NAME = re.compile(r"index|idx|level_\d|row[_. ]?(names?|num\w*)?", re.I)
LABEL_NAME = re.compile(r"(?i:\.{3}1|#|n[or]\.?|(.*[_. ])?(id|no|nr)|obs|case)|X|.*[a-z](ID|Id|No|Nr)")
SAVED_INDEX = re.compile(r"Unnamed: \d+(\.\d+)?")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Data that is ready to fit. The index holds the file's row names, or else row numbers from 1."""

    X: pd.DataFrame
    y: Any  # a Series, or a DataFrame for several responses
    weights: "pd.Series[float] | None" = None
    folds: "pd.Series[Any] | None" = None
    test: "Dataset | None" = None
    intercept: bool = True
    note: str = ""

    def read_new(self, source: str | Path) -> pd.DataFrame:
        """The predictors of new rows, coded as X is."""
        with errors_name(Path(source)):
            table = read_cells(Path(source), list(self.X.columns), None, UTF8)
            X = table.numbers([table.position(name) for name in self.X.columns])
            return X.set_axis(pd.RangeIndex(1, len(X) + 1))


def read_data(
    path: str | Path,
    y: str,
    columns: Sequence[str] = (),
    exclude: Sequence[str] = (),
    keep: Sequence[str] = (),
    decimal: str | None = None,
    encoding: str = UTF8,
    exact: bool = False,
) -> "tuple[pd.DataFrame, pd.Series[float]]":
    """The predictors and the response. Without `columns`, every other named column is a predictor.

    Row names under an empty heading are left out. A named column that looks like row numbers is refused,
    unless `columns`, `exclude` or `keep` says what it is.
    """
    data = read(path, y, columns, exclude, keep, decimal, encoding, exact)
    return data.X.reset_index(drop=True), data.y.reset_index(drop=True)


def read(
    path: str | Path,
    y: str | Sequence[str],
    columns: Sequence[str] = (),
    exclude: Sequence[str] = (),
    keep: Sequence[str] = (),
    decimal: str | None = None,
    encoding: str = UTF8,
    exact: bool = False,
    weights: str | None = None,
    folds: str | None = None,
) -> Dataset:
    """As `read_data`, but `y` may be a list of responses, and `weights` may name a column of row weights."""
    with errors_name(Path(path)):
        wanted = [y] if isinstance(y, str) else [y[0], *y[0].split(",")]
        table = read_cells(Path(path), wanted, decimal, encoding, exact)
        responses = [table.position(y)] if isinstance(y, str) else _positions(table, y)
        roles = dict.fromkeys(responses, "the response" if len(responses) == 1 else "a response")
        if weights is not None:
            if table.position(weights) in roles:
                raise ValueError(f"{weights!r} cannot be both a response and the weights")
            roles[table.position(weights)] = "the column of weights"
        if folds is not None:
            roles[table.position(folds)] = "the column of folds"
        X = _predictors(table, roles, *(_positions(table, names) for names in (columns, exclude, keep)))
        Y = table.numbers(responses)
        labels = None if folds is None else table.cells[table.position(folds)].rename(folds)
        parts: list[Any] = [X, Y if len(responses) > 1 else Y.iloc[:, 0], _weights(table, weights), labels]
        for part in parts:
            if part is not None:
                part.index = pd.RangeIndex(1, len(X) + 1)
        return Dataset(*parts)


def _predictors(
    table: Table, roles: dict[int, str], chosen: list[int], left_out: list[int], kept: list[int]
) -> pd.DataFrame:
    """`roles` says what the columns are that cannot be predictors."""
    if taken := [j for j in chosen if j in roles]:
        raise ValueError(f"{table.names[taken[0]]!r} is {roles[taken[0]]}, so it cannot be a predictor too")
    everything = [j for j, name in enumerate(table.names) if name and not SAVED_INDEX.fullmatch(name)]
    predictors = [j for j in chosen or everything if j not in roles and j not in left_out]
    if not predictors:
        raise ValueError("no column is left to be a predictor")
    X = table.numbers(predictors)
    for j, column in zip(predictors, X.to_numpy().T, strict=True):
        if j not in chosen and j not in kept and _labels_rows(table.names[j], column, first=j == everything[0]):
            raise ValueError(
                f"column {table.names[j]!r} looks like row numbers. Pass --exclude {table.names[j]!r} "
                f"to leave it out, or --keep {table.names[j]!r} if it is a predictor"
            )
    return X


def _weights(table: Table, name: str | None) -> "pd.Series[float] | None":
    if name is None:
        return None
    weights = table.numbers([table.position(name)]).iloc[:, 0]
    if len(lines := table.cells.index[weights.to_numpy() < 0]):
        raise ValueError(f"column {weights.name!r}, line {lines[0]}: a weight cannot be negative")
    return weights


def _positions(table: Table, names: Sequence[str]) -> list[int]:
    """Each name may be a list with commas, unless a column has that very name."""
    parts = [part for name in names for part in ([name] if name in table.names else name.split(","))]
    return list(dict.fromkeys(map(table.position, parts)))


def _labels_rows(name: str, column: np.ndarray, first: bool) -> bool:
    """Whether whole numbers count the rows, rise down the first column, or stand under a telltale name."""
    if len(column) < 3 or any(value % 1 for value in column[:3]) or ((values := column.astype(float)) % 1).any():
        return False
    if INDEX_NAME.fullmatch(name):
        return True
    if len(np.unique(values)) < len(values):
        return False
    rises, counts = (np.diff(values) > 0).all(), np.ptp(values) == len(values) - 1
    by_chance = len(values) < 7  # so few values may be in order, or be consecutive, by accident
    if first:
        return bool(LABEL_NAME.fullmatch(name) or (rises and counts) or ((rises or counts) and not by_chance))
    return bool(LABEL_NAME.fullmatch(name) or (rises and counts and not by_chance))
