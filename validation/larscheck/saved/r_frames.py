"""X and y from the model frame that pls keeps. R has already applied its subset, its NA rule and its functions."""

from typing import Any

import numpy as np
import pandas as pd

from larscheck.saved.r_calls import table_of
from larscheck.saved.rvalue import Malformed, RValue
from larsref.tables.design import model_matrix


def predictors(fit: RValue) -> pd.DataFrame | None:
    if fit["x"]:
        return table_of(fit["x"])
    if not (columns := fit["model"].parts()):
        return None
    # It has a row for each column of the frame, and a column for each term.
    in_term = fit["terms"].attribute("factors").numbers(len(columns), None)
    terms = [[f"{k}:" for k in np.flatnonzero(column)] for column in in_term.T]
    variables = {f"{k}:": _variable(columns[k], f"{k}:") for k in np.flatnonzero(in_term.any(axis=1))}
    X = model_matrix(variables, terms, intercept=bool(fit["terms"].attribute("intercept").number()))
    names = fit["coefficients"].dimnames(0)
    return pd.DataFrame(X.to_numpy(), columns=names if len(set(names)) == X.shape[1] else None)


def responses(fit: RValue) -> Any:
    if not (stored := fit["y"] or next(iter(fit["model"].parts()), None)):
        return None
    values, names = stored.numbers(), fit["coefficients"].dimnames(1)
    if values.ndim == 1 or values.shape[1] == 1:
        return pd.Series(values.ravel(), name=next(iter(names), None))
    return pd.DataFrame(values, columns=names if len(set(names)) == values.shape[1] else None)


def _variable(column: RValue, name: str) -> Any:
    """In a form that `model_matrix` takes. The names of its columns are dropped later for R's own."""
    if column.is_text:
        return pd.Series(column.strings())
    values = column.numbers()
    if column.is_logical:
        return pd.Series(values.ravel() != 0)
    if "factor" in column.classes:
        levels = column.attribute("levels").strings()
        if not np.isin(values, np.arange(len(levels)) + 1).all():
            raise Malformed(column.place)
        codes = values.astype(int) - 1
        own_contrasts = column.attribute("contrasts")
        if not own_contrasts.attribute("dim"):
            return pd.Categorical.from_codes(codes, pd.RangeIndex(len(levels)), ordered="ordered" in column.classes)
        values = own_contrasts.numbers(len(levels), None)[codes]
    return pd.DataFrame(values).add_prefix(name) if values.ndim == 2 else values
