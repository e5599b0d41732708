"""Coefficients from a file, as `larsref fit`, R or pandas writes them."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from larsref.inputs import is_intercept_name
from larsref.output import printable, spreadsheet_text
from larsref.tables import UTF8
from larsref.tables.layout import find_name
from larsref.tables.read import Table, errors_name, read_cells
from larsref.tables.table import SAVED_INDEX
from larsref.text.symbols import Array


def read_coefficients(
    path: Path, names: Sequence[str], responses: Sequence[str] = (), needs_lambdas: bool = False
) -> pd.DataFrame:
    """The columns `names` of a coefficient file, and then its column of intercepts if it has one.

    With several `responses`, the rows are indexed by (ncomp, response). With `needs_lambdas`, or if the file has a
    column "lambda", they are indexed by "lambda".
    """
    with errors_name(path):
        # Read exactly, cells stay text, so that a response may be called NA or 007.
        table = read_cells(path, _spellings(names[0]), None, UTF8, exact=bool(responses))
        positions = [table.position(_as_spelt(name, table.names)) for name in names]
        extra = {j: name for j, name in enumerate(table.names) if j not in positions}
        intercept = [j for j, name in extra.items() if is_intercept_name(name)][:1]
        labels = ("", "step", "ncomp", "response" if responses else "lambda")
        for j, name in extra.items():
            if j not in intercept and name.lower() not in labels and not SAVED_INDEX.fullmatch(name):
                raise ValueError(f"column {name!r} is not a predictor in the data")
        beta = table.numbers(positions + intercept).astype(float)
        beta = beta.set_axis([*names, *(extra[j] for j in intercept)], axis=1)
        if responses:
            return _by_response(beta, table, _label_column(table, extra, "response"), responses)
        if needs_lambdas or "lambda" in map(str.lower, extra.values()):
            return beta.set_axis(_lambdas(table, _label_column(table, extra, "lambda"))).rename_axis("lambda")
        return beta


def _spellings(name: str) -> list[str]:
    """A name as the data spells it, as `larsref fit` guards it, and as R's read.csv changes it."""
    dotted = re.sub(r"[^\w.]", ".", name)
    in_r = dotted if re.match(r"[^\W\d_]|\.(?!\d)", name) else f"X{dotted}"
    return [name, spreadsheet_text(printable(name)), in_r]


def _as_spelt(name: str, known: Sequence[str]) -> str:
    return next((spelling for spelling in _spellings(name) if find_name(spelling, known)), name)


def _label_column(table: Table, extra: dict[int, str], heading: str) -> int:
    """The column under this heading or, failing that, the last column of row names."""
    found = [j for j, name in extra.items() if name.lower() == heading]
    found = found or [j for j, name in extra.items() if not name and table.cells[j].notna().any()]
    if not found:
        raise ValueError(f"add a column {heading!r}, which gives the {heading} of each row")
    return found[-1]


def _lambdas(table: Table, j: int) -> Array:
    cells = table.cells[j]
    counts_rows = cells.dtype.kind == "i" and cells.iloc[0] in (0, 1) and (np.diff(cells) == 1).all()
    if not table.names[j] and (counts_rows or cells.dtype.kind not in "fi"):
        raise ValueError("its row names do not look like values of λ. Head their column 'lambda', or pass --lambdas")
    if cells.dtype.kind not in "fi" or cells.isna().any():  # `numbers` names the bad cell, but refuses λ = ∞ too
        cells = table.numbers([j]).iloc[:, 0]
    return cells.to_numpy(float)


def _by_response(beta: pd.DataFrame, table: Table, j: int, responses: Sequence[str]) -> pd.DataFrame:
    """The rows in the order of `to_frame`: by model, and within a model by response."""
    labels = table.cells[j].fillna("").tolist()
    rows = [find_name(_as_spelt(response, labels), labels) for response in responses]
    if others := sorted(set(range(len(labels))).difference(*rows)):
        line, label = table.cells.index[others[0]], labels[others[0]]
        raise ValueError(f"line {line}: {label!r} is not one of the responses that --y names")
    for response, own in zip(responses, rows, strict=True):
        if len(own) != len(rows[0]):
            raise ValueError(f"the response {responses[0]!r} has {len(rows[0])} rows, but {response!r} has {len(own)}")
    index = pd.MultiIndex.from_product([range(len(rows[0])), responses], names=["ncomp", "response"])
    return beta.iloc[np.ravel(rows, "F")].set_axis(index)
