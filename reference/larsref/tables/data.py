"""X and y from a file, and coefficients from a file."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from larsref.inputs import is_intercept_name
from larsref.output import printable, spreadsheet_text
from larsref.tables import UTF8
from larsref.tables.read import Table, errors_name, read_cells

# What R, pandas and people call a column that only labels the rows.
INDEX_NAME = re.compile(r"index|idx|level_\d|row[_. ]?(names?|num\w*)?", re.I)
LABEL_NAME = re.compile(r"(?i:\.{3}1|#|n[or]\.?|(.*[_. ])?(id|no|nr)|obs|case)|X|.*[a-z](ID|Id|No|Nr)")
SAVED_INDEX = re.compile(r"Unnamed: \d+(\.\d+)?")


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
    with errors_name(Path(path)):
        table = read_cells(Path(path), y, decimal, encoding, exact)
        response = table.position(y)
        chosen, left_out, kept = (_positions(table, names) for names in (columns, exclude, keep))
        if response in chosen:
            raise ValueError(f"{y!r} is the response, so it cannot be a predictor too")
        everything = [j for j, name in enumerate(table.names) if name and not SAVED_INDEX.fullmatch(name)]
        predictors = [j for j in chosen or everything if j != response and j not in left_out]
        if not predictors:
            raise ValueError("no column is left to be a predictor")
        X = table.numbers(predictors)
        for j, column in zip(predictors, X.to_numpy().T, strict=True):
            if j not in chosen and j not in kept and _labels_rows(table.names[j], column, first=j == everything[0]):
                raise ValueError(
                    f"column {table.names[j]!r} looks like row numbers. Pass --exclude {table.names[j]!r} "
                    f"to leave it out, or --keep {table.names[j]!r} if it is a predictor"
                )
        return X, table.numbers([response]).iloc[:, 0]


def read_coefficients(path: Path, names: Sequence[str]) -> pd.DataFrame:
    """The columns `names` of a coefficient file, and then its column of intercepts if it has one.

    A name may be spelt as the data spells it, as `larsref fit` guards it, or as R's read.csv changes it.
    """
    spellings = [[name, spreadsheet_text(printable(name)), _as_in_r(name)] for name in names]
    with errors_name(path):
        with path.open(encoding=UTF8) as file:
            start = file.read(2**20).casefold()
        wanted = next((name for name in spellings[0][::-1] if name.casefold() in start), names[0])
        table = read_cells(path, wanted, None, UTF8)
        known = {name.casefold() for name in table.names}
        found = [next((name for name in options if name.casefold() in known), options[0]) for options in spellings]
        positions = [table.position(name) for name in found]
        extra = {j: name for j, name in enumerate(table.names) if name and j not in positions}
        intercept = [j for j, name in extra.items() if is_intercept_name(name)][:1]
        for j, name in extra.items():
            if j not in intercept and name.lower() not in ("step", "ncomp") and not SAVED_INDEX.fullmatch(name):
                raise ValueError(f"column {name!r} is not a predictor in the data")
        return table.numbers(positions + intercept).set_axis([*names, *(extra[j] for j in intercept)], axis=1)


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


def _as_in_r(name: str) -> str:
    dotted = re.sub(r"[^\w.]", ".", name)
    return dotted if re.match(r"[^\W\d_]|\.(?!\d)", name) else f"X{dotted}"
