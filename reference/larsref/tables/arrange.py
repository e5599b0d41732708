"""Bring a table of coefficients into one layout, that of `to_frame`: a row for each model.

The columns are the data's variables in their order, and then the intercept if there is one. The index is named for what
it gives, as `model_labels.places` has it. With several responses, it has the response as a second level.
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from larsref.inputs import is_intercept_name
from larsref.tables.model_labels import MODES, check_one_response, labels_of, places, rows_of_each_response
from larsref.tables.spellings import find_names, is_counting
from larsref.tables.table import SAVED_INDEX

# R, pandas and readr have these headings for row names that had none.
NO_HEADING = re.compile(rf"|X|\.\.\.1|index|{SAVED_INDEX.pattern}")


def is_label_heading(heading: str) -> bool:
    return heading.lower() in (*MODES, "response") or bool(NO_HEADING.fullmatch(heading))


def by_name(
    table: pd.DataFrame, names: Sequence[str], responses: Sequence[str] = (), bare_lambdas: bool = False
) -> pd.DataFrame | None:
    """The table, if its columns or its rows are named for the variables. If both may be, the better match counts."""
    sides = [(side, find_names(names, _headings(side))) for side in (table, table.T)]
    sides = [(side, found) for side, found in sides if is_match(names, _headings(side), found)]
    if not sides:
        return None
    side, found = max(sides, key=lambda each: len(set(names) & set(_headings(each[0]))))
    return _arranged(side, [found[i] for i in range(len(names))], names, responses, bare_lambdas)


def is_match(names: Sequence[str], headings: Sequence[str], found: dict[int, int]) -> bool:
    """Whether all names were found. Row numbers are not x1, x2 … if there are more of them."""
    return len(found) == len(names) and not (is_counting(headings) and len(headings) > len(names))


def by_position(
    table: pd.DataFrame, names: Sequence[str], responses: Sequence[str] = (), bare_lambdas: bool = False
) -> pd.DataFrame:
    """The table, if its variables are only counted, and are in the order of the data."""
    sides = []
    for side in (table, table.T):
        headings = _headings(side)
        variables = [j for j, heading in enumerate(headings) if not is_intercept_name(heading)]
        if len(variables) == len(names) and is_counting([headings[j] for j in variables]):
            sides.append((side, variables))
    sides = [(side, variables) for side, variables in sides if len(variables) < side.shape[1]] or sides
    if not sides:
        raise ValueError(_what_is_missing(table, names))
    if len(sides) > 1 and len(names) > 1:
        raise ValueError(
            "the table is square and has no names, so the variables may be its rows or its columns. Name them"
        )
    return _arranged(*sides[0], names, responses, bare_lambdas)


def _headings(table: pd.DataFrame) -> list[str]:
    return [str(heading) for heading in table.columns.get_level_values(-1)]


def _what_is_missing(table: pd.DataFrame, names: Sequence[str]) -> str:
    sides = [_headings(table), _headings(table.T)]
    if all(map(is_counting, sides)):
        return (
            f"it has {table.shape[0]} × {table.shape[1]} numbers and no names, but the data has {len(names)} "
            "predictors. If one is the intercept, name them all"
        )
    headings = max(sides, key=lambda side: (len(find_names(names, side)), not is_counting(side), len(side)))
    found = find_names(names, headings)
    missing = next((name for i, name in enumerate(names) if i not in found), names[0])
    if headings.count(missing) > 1:
        return f"the name {missing!r} is used {headings.count(missing)} times"
    shown = ", ".join(map(repr, headings[:12])) + " …" * (len(headings) > 12)
    return f"no row or column is named for the predictor {missing!r}. It has: {shown}"


def _is_column_of_ones(heading: str, coefficients: "pd.Series[float]") -> bool:
    """If model.matrix's first column is left in, glmnet lists a second intercept, which is always 0."""
    return is_intercept_name(heading) and not coefficients.any()


def _arranged(
    table: pd.DataFrame, variables: list[int], names: Sequence[str], responses: Sequence[str], bare_lambdas: bool
) -> pd.DataFrame:
    labels, taken = labels_of(table.index), set(variables)
    others = {j: heading for j, heading in enumerate(_headings(table)) if j not in taken}
    intercept = [j for j, heading in others.items() if is_intercept_name(heading)][:1]
    for j, heading in others.items():
        if is_label_heading(heading):
            labels.append((heading.lower(), list(map(str, table.iloc[:, j]))))
        elif j not in intercept and not _is_column_of_ones(heading, table.iloc[:, j]):
            raise ValueError(f"{heading!r} is not a predictor in the data")
    beta = table.iloc[:, variables + intercept].set_axis([*names, *(others[j] for j in intercept)], axis=1)
    at = places(labels, bare_lambdas)
    if not responses:
        check_one_response(labels)
        return beta.set_axis(at)
    rows = rows_of_each_response(labels, responses)
    if at.name and not all(at[each].equals(at[rows[0]]) for each in rows):
        raise ValueError(f"the responses do not all have the same values of {at.name}, in the same order")
    models = at[rows[0]] if at.name else pd.RangeIndex(len(rows[0]))
    index = pd.MultiIndex.from_product([models, responses], names=[at.name, "response"])
    return beta.iloc[np.ravel(rows, "F")].set_axis(index)
