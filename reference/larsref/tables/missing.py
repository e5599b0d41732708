"""Rows with missing values: which are left out, which are refused, and what is said of them."""

from collections.abc import Collection, Iterable

import numpy as np

from larsref.tables.coding import Coding, columns_of
from larsref.tables.roles import Request, choose_coding, choose_model
from larsref.tables.table import Table
from larsref.tables.totals import find_notes
from larsref.text.symbols import Array

HOW_TO_GO_ON = "Fill it in, pass --drop-missing to leave out such rows, or --exclude the column"


def complete_rows(
    table: Table, request: Request, roles: dict[int, str], drop_missing: bool
) -> tuple[Coding, Array, list[str]]:
    """How the columns are coded, which rows have all that the model needs, and what to say of the others."""
    model = choose_model(table, request, roles)
    responses, predictors = columns_of(model.responses), columns_of(model.variables)
    no_response = incomplete(table, responses) | find_notes(table)
    if no_response.all():
        raise ValueError(f"no row has a value for {' and '.join(map(repr, responses[:3]))}")
    answered = table.rows(~no_response)
    coding = choose_coding(answered, request, model, roles)
    if not drop_missing:
        refuse_missing(answered, predictors, coding.factors, HOW_TO_GO_ON)
        advice = "R leaves out that row, though the formula takes the column out. Pass --drop-missing to do the same, "
        refuse_missing(answered, model.removed, model.removed, advice + "or --exclude the column to keep the row")
    lacking = incomplete(table, [*predictors, *model.removed], {*coding.factors, *model.removed}) & ~no_response
    why = f"with no {responses[0]}" if len(responses) == 1 else "with a missing response"
    return coding, ~no_response & ~lacking, [left_out(no_response, why), left_out(lacking, "with a missing predictor")]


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
