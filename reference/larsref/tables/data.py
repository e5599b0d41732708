"""Data that is ready to fit, from a file or a DataFrame."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from larsref.inputs import check_choice, check_flags
from larsref.tables import UTF8
from larsref.tables.coding import Coding, columns_of
from larsref.tables.missing import complete_rows, left_out, refuse_missing
from larsref.tables.read import Source, errors_name, read_cells
from larsref.tables.roles import Request, check_labels
from larsref.tables.rows import as_labels, choose_rows, refuse_unassigned, row_names
from larsref.tables.table import Table
from larsref.tables.totals import find_totals

Names = str | Sequence[str] | None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Data that is ready to fit. The index holds the file's row names, or else row numbers from 1."""

    X: pd.DataFrame
    y: Any  # a Series, or a DataFrame for several responses
    weights: "pd.Series[float] | None" = None
    folds: "pd.Series[Any] | None" = None
    test: "Dataset | None" = None
    intercept: bool = True  # False if the formula has none
    note: str = ""  # says which rows were left out
    levels: dict[str, list[str]] = field(default_factory=dict)  # of each factor, with its baseline first
    _read_new: Callable[[Source, str | None], pd.DataFrame] | None = field(default=None, repr=False)

    def read_new(self, source: Source, sheet: str | None = None) -> pd.DataFrame:
        """The predictors of new rows, coded as X is. They need no response."""
        if self._read_new is None:
            raise ValueError("only data that came from larsref.read can read new rows")
        with errors_name(source):
            return self._read_new(source, sheet)


def read(
    source: Source,
    y: Names = None,
    *,
    formula: str | None = None,
    columns: Names = None,
    exclude: Names = None,
    keep: Names = None,
    factor: Names = None,
    baseline: Names | Mapping[str, Any] = None,
    weights: str | None = None,
    folds: str | None = None,
    subset: str | None = None,
    test: str | None = None,
    drop_missing: bool = False,
    totals: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
    decimal: str | None = None,
    encoding: str = UTF8,
    exact: bool = False,
) -> Dataset:
    """Read a text file, a workbook or a DataFrame. The keywords are the options of the commands.

    y, formula: the response columns, or an R formula such as "log(y) ~ . - id".
    columns, exclude: the only predictors, or the columns to leave out. "a:d" is a range.
    keep: columns that are predictors, though they look like row numbers.
    factor, baseline: columns of numbers that are factors, and the level of a factor that gets no column.
    weights, folds: a column of row weights, and one of fold labels.
    subset, test: the rows to use, and those to hold out, as "COL", "COL=VALUE" or "COL!=VALUE".
    drop_missing: leave out rows that lack a predictor. Rows that lack a response always are left out.
    totals: "drop" or "keep" a row that may be a summary of the others.
    sheet, header, decimal, encoding: how the file was saved.
    exact: keep decimals as they are written, for a fit with `digits`.
    """
    check_flags(drop_missing=drop_missing, header=header, exact=exact)
    if totals is not None:
        check_choice("--totals", totals, ("drop", "keep"))
    if isinstance(baseline, Mapping):
        baseline = [f"{name}={level}" for name, level in baseline.items()]
    request = Request(_listed(y), formula, *map(_listed, (columns, exclude, keep, factor, baseline)))
    cells = partial(read_cells, decimal=decimal, encoding=encoding, exact=exact, header=header)
    with errors_name(source):
        table = cells(source, request.header_names, sheet=None if sheet is None else str(sheet))
        labels = _row_labels(source, table)
        summaries = np.zeros(len(table), bool) if totals == "keep" else find_totals(table, totals == "drop")
        all_rows = table.rows(~summaries)
        table, held_out, roles = choose_rows(all_rows, subset, test)
        extras = {"the weights": weights, "the folds": folds}
        roles |= {table.position(name): role for role, name in extras.items() if name is not None}
        check_labels(all_rows, request, roles)

        coding, complete, notes = complete_rows(table, request, roles, drop_missing)
        if test is not None:
            refuse_unassigned(table.rows(complete), test)
        coding.learn(table.rows(~held_out))
        new_rows = partial(_new_rows, cells, table.names, coding)
        coded = partial(_dataset, coding=coding, labels=labels, weights=weights, new_rows=new_rows)
        data = coded(table.rows(complete & ~held_out), "to fit", folds=folds)
        tested = None if test is None else coded(table.rows(complete & held_out), "to test", folds=None)
        return replace(data, test=tested, note=" ".join(filter(None, [left_out(summaries, "of totals"), *notes])))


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
    """Only the predictors and the response of `read`, with rows numbered from 0. Its note becomes a warning."""
    data = read(path, y, columns=columns, exclude=exclude, keep=keep, decimal=decimal, encoding=encoding, exact=exact)
    if data.note:
        warnings.warn(f"{path}: {data.note}", stacklevel=2)
    return data.X.reset_index(drop=True), data.y.reset_index(drop=True)


def _listed(names: Any) -> list[str]:
    return [] if names is None else [str(name) for name in ([names] if np.isscalar(names) else names)]


def _row_labels(source: Source, table: Table) -> Callable[[Table], "pd.Index[Any]"]:
    """A function that gives the user's names for any selection of the table's rows."""
    names, lines = source.index if isinstance(source, pd.DataFrame) else row_names(table), table.cells.index
    return lambda rows: names if len(rows) == len(names) else names[lines.get_indexer(rows.cells.index)]


def _dataset(
    table: Table,
    purpose: str,
    coding: Coding,
    labels: Callable[[Table], "pd.Index[Any]"],
    weights: str | None,
    folds: str | None,
    new_rows: Callable[[Source, str | None], pd.DataFrame],
) -> Dataset:
    if not len(table):
        raise ValueError(f"no row is left {purpose}")
    index = labels(table)
    X, Y = coding.predictors(table), coding.responses(table)
    X.index = Y.index = index
    return Dataset(
        X,
        Y if Y.shape[1] > 1 else Y.iloc[:, 0],
        None if weights is None else _weights(table, weights).set_axis(index),
        None if folds is None else _folds(table, folds).set_axis(index),
        intercept=coding.model.intercept,
        levels={name: list(kind.categories) for name, kind in coding.levels.items()},
        _read_new=new_rows,
    )


def _weights(table: Table, name: str) -> "pd.Series[float]":
    j = table.position(name)
    weights = table.numbers([j]).iloc[:, 0]
    if (negative := weights.to_numpy() < 0).any():
        raise ValueError(f"{table.place(j, int(negative.argmax()))}: a weight cannot be negative")
    return weights


def _folds(table: Table, name: str) -> "pd.Series[Any]":
    refuse_missing(table, [name], [name], "Each row needs the label of its fold")
    j = table.position(name)
    return pd.Series(as_labels(table, j), name=table.names[j])


def _new_rows(
    cells: Callable[..., Table], names: list[str], coding: Coding, source: Source, sheet: str | None
) -> pd.DataFrame:
    """`names` are the columns of the first file."""
    table, predictors = cells(source, names, sheet=sheet), columns_of(coding.model.variables)
    if not table.has_header:
        table = replace(table, names=_names_by_position(len(table.names), names, coding))
    refuse_missing(table, predictors, coding.factors, "A row cannot be predicted without it")
    return coding.predictors(table).set_axis(_row_labels(source, table)(table))


def _names_by_position(width: int, names: list[str], coding: Coding) -> list[str]:
    """New rows without a header have the columns of the first file, with or without its responses."""
    names, responses = [name for name in names if name], columns_of(coding.model.responses)
    if width not in (len(names), len(names) - len(responses)):
        raise ValueError(f"it has {width} columns, but the data has {len(names)} with the response")
    return names if width == len(names) else [name for name in names if name not in responses]
