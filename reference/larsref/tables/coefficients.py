"""Coefficients from a file, as `larsref fit`, R, pandas or NumPy writes them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from larsref.inputs import is_intercept_name
from larsref.tables import UTF8
from larsref.tables.arrange import by_name, by_position, is_label_heading, is_match
from larsref.tables.baselines import check_baselines
from larsref.tables.layout import NUMBER
from larsref.tables.read import Table, errors_name, read_cells
from larsref.tables.spellings import find_names
from larsref.tables.table import MISSING_NUMBER


def read_coefficients(
    path: Path,
    names: Sequence[str],
    responses: Sequence[str] = (),
    needs_lambdas: bool = False,
    decimal: str | None = None,
    encoding: str = UTF8,
    levels: Mapping[str, Sequence[str]] | None = None,
) -> pd.DataFrame:
    """The coefficients of the variables `names`, in the layout of `arrange`.

    With `needs_lambdas`, row names that are numbers are the values of λ. `levels` are those of the data's factors.
    """
    with errors_name(path):
        # Read exactly, cells stay text, so that a variable or a response may be called NA or 007.
        table = _as_frame(read_cells(path, names, decimal, encoding, exact=True, header=None), names)
        for labels in (table.columns, table.index.get_level_values(-1)):
            check_baselines(levels or {}, names, list(map(str, labels)))
        beta = by_name(table, names, responses, needs_lambdas)
        return by_position(table, names, responses, needs_lambdas) if beta is None else beta


def _as_frame(table: Table, names: Sequence[str]) -> pd.DataFrame:
    """The numbers, with the columns of labels as the index."""
    if _has_numbered_header(table, len(names)):
        table = table.rows(np.arange(len(table)) > 0)
    labels = _label_columns(table, names)
    columns = [j for j in range(len(table.names)) if j not in labels]
    headings = [table.names[j] for j in columns] if table.has_header else None
    values = pd.DataFrame(np.array([_numbers(table, j) for j in columns]).T, columns=headings)
    if not (labels := [j for j in labels if any(table.texts(j))]):
        return values
    headings = [table.names[j] if table.has_header else "" for j in labels]
    return values.set_axis(pd.MultiIndex.from_arrays([table.texts(j) for j in labels], names=headings))


def _has_numbered_header(table: Table, p: int) -> bool:
    """Whether the first row is the 0, 1, 2 … of pandas. One or two such numbers may as well be coefficients."""
    width = len(table.names)
    is_counting = not table.has_header and table.cells.iloc[0].tolist() == [str(j) for j in range(width)]
    return is_counting and len(table) > 1 and (width > 2 or len(table) == p + 1)


def _label_columns(table: Table, names: Sequence[str]) -> list[int]:
    found = find_names(names, table.names) if table.has_header else {}
    variables = set(found.values())
    labels = [j for j, heading in enumerate(table.names) if j not in variables and is_label_heading(heading)]
    # The names of the variables may stand in the first column that has a heading, whatever it is.
    first = next((j for j in range(len(table.names)) if j not in labels), 0)
    if is_match(names, table.names, found) and (first in variables or is_intercept_name(table.names[first])):
        return labels
    texts = table.texts(first)
    is_text = not any(NUMBER.fullmatch(text) for text in texts)
    if is_text and is_intercept_name(table.names[first]):  # its line was taken for the header
        raise ValueError(f"the value of {table.names[first]} is not a number: {table.names[-1]!r}")
    holds_names = is_text or len(find_names(names, texts)) == len(names)
    return [*labels, first] if holds_names and len(labels) + 1 < len(table.names) else labels


def _numbers(table: Table, j: int) -> list[float]:
    numbers = []
    for row, text in enumerate(table.texts(j)):
        if text.lower() in MISSING_NUMBER:
            raise ValueError(
                f"{table.place(j, row)}: a coefficient is missing. Write 0 for a variable that is left out"
            )
        if (number := table.as_number(text)) is None:
            raise table.refusal(j, row, advice="Correct it")
        numbers.append(float(number))
    return numbers
