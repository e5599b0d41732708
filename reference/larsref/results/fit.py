"""What every fit has in common: rows of coefficients that can predict and become DataFrames."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.inputs import check_new_data
from larsref.results import views
from larsref.results.errors import check_test_set, mean_squared_errors
from larsref.text.symbols import Array

if TYPE_CHECKING:
    import pandas as pd


class Stop(StrEnum):
    """Why a fit ended."""

    LEAST_SQUARES = "reached least squares"
    NON_NEGATIVE = "reached non-negative least squares"
    NORM = "reached the bound t"
    MAX_STEPS = "reached max_steps"
    SIZE = "reached the limit on the number of coefficients in a path"
    NCOMP = "reached ncomp"
    KRYLOV = "reached least squares: the Krylov space has no further direction"
    RANK = "reached least squares: X has no further rank"
    ROUNDING = "stopped where X is singular to rounding; more digits would go further"
    RIDGE = "reached λ = 0, where only the ridge penalty is left"
    LAMBDAS = "solved at each λ"


class Result(ABC):
    """Frozen data, with a headline and a summary table."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def summary(self) -> "pd.DataFrame": ...

    def __repr__(self) -> str:
        return views.current.as_text(self)

    def _repr_html_(self) -> str:
        return views.current.as_html(self)


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """A sequence of linear models. `beta`, `intercept`, `rss` and `r2` have a row for each.

    With several responses those four have the response as a last axis, and `tss` and `y_mean` are vectors.
    """

    method: str
    names: tuple[str, ...]
    named: bool
    n: int  # the rows whose weight is above 0
    row_weights: Array | None
    options: Any  # what it was asked for, such as options.intercept
    beta: Array  # in the original units
    precise_beta: Array  # the same before it was rounded to float64: gmpy2 numbers, if `digits` was given
    intercept: Array
    rss: Array
    tss: Any  # the RSS of the empty model
    y_mean: Any
    x_mean: Array
    x_scale: Array  # beta * x_scale is on the scale that the equations saw
    stop: Stop

    @property
    def r2(self) -> Array:
        """1 − RSS/TSS. NaN if y is constant."""
        r2: Array = 1 - self.rss / np.where(self.tss, self.tss, np.nan)
        return r2

    def rmsep(self, X_new: Any, y_new: Any) -> Array:
        """The root mean squared error on new rows, for each row of `beta`. It is R's RMSEP(fit, newdata=…)."""
        return mean_squared_errors(check_test_set(self, X_new, y_new), self.x_mean, self.y_mean, self.beta) ** 0.5

    def to_frame(self) -> "pd.DataFrame":
        """The coefficients, with a row for each model and a column for each variable."""
        import pandas as pd

        return pd.DataFrame(self.beta.copy(), index=self._index(), columns=list(self.names))

    @abstractmethod
    def _index(self) -> "pd.Index[Any]": ...

    def _predict(self, X_new: Any, beta: Array) -> Array:
        """A value for each row of X_new and, if beta has several rows, a column for each of them."""
        predicted: Array = self._centred(X_new) @ beta.T + self.y_mean
        return predicted

    def _centred(self, X_new: Any) -> Array:
        centred: Array = check_new_data(X_new, self.names, self.named) - self.x_mean
        return centred
