"""What can be read from the call that an R fit keeps. Only values are read, and nothing is evaluated."""

import pandas as pd

from larscheck.definitions.evidence import Array
from larscheck.saved.repeat import SavedFit
from larscheck.saved.rvalue import RValue, literal


class Unknown(ValueError):
    """The call names a variable, whose value was never saved."""

    def __init__(self, argument: str) -> None:
        super().__init__(
            f"its call gives {argument} as a variable or an expression, whose value is not in the fit. "
            f"Put the value there in R, with fit$call${argument} <- …, and save the fit again"
        )


def argument(call: RValue, name: str) -> RValue:
    """R takes the start of a name too, and cv.glmnet keeps it as it was typed, as in lower = 0."""
    return call[name] or next((value for typed, value in call.items() if typed and name.startswith(typed)), call[name])


def required(call: RValue, name: str) -> Array | None:
    """The value of an argument that cannot be inferred, or None if it was not given."""
    if not (given := argument(call, name)):
        return None
    if (value := literal(given)) is None:
        raise Unknown(name)
    return value.ravel()


def data_in_call(call: RValue) -> SavedFit:
    """do.call puts the data itself into the call."""
    x, y, weights = call["x"], call["y"], call["weights"]
    if not (x and y) or x.is_code or y.is_code:
        return SavedFit()
    values = literal(weights) if weights else None
    return SavedFit(table_of(x), pd.Series(y.numbers(None)), values)


def table_of(matrix: RValue) -> pd.DataFrame:
    """Its columns keep their names if they all have different ones."""
    values, names = matrix.numbers(None, None), matrix.dimnames(1)
    return pd.DataFrame(values, columns=names if len(set(names)) == values.shape[1] else None)
