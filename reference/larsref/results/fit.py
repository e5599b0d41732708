"""What every fit has in common: rows of coefficients that can predict, print and become DataFrames."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from enum import StrEnum
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.arithmetic.numbers import Array, to_float
from larsref.arithmetic.problem import Problem
from larsref.inputs import Data, check_new_data
from larsref.output import printable

if TYPE_CHECKING:
    import pandas as pd


class Stop(StrEnum):
    """Why a fit ended."""

    LEAST_SQUARES = "reached least squares"
    NON_NEGATIVE = "reached non-negative least squares"
    NORM = "reached the bound t"
    MAX_STEPS = "reached max_steps"
    NCOMP = "reached ncomp"
    KRYLOV = "reached least squares: the Krylov space has no further direction"
    RANK = "reached least squares: X has no further rank"
    ROUNDING = "stopped where X is singular to rounding; more digits would go further"
    LAMBDAS = "solved at each λ"


class Shown(ABC):
    """A frozen result that shows itself as a headline and a summary table."""

    def __post_init__(self) -> None:
        for field in fields(self):  # type: ignore[arg-type]
            if isinstance(value := getattr(self, field.name), np.ndarray):
                value.flags.writeable = False

    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def summary(self) -> "pd.DataFrame": ...

    def summary_text(self, max_rows: int | None = None) -> str:
        """The summary for a terminal, with its middle left out if it has more than `max_rows` rows."""
        table = self.summary().map(lambda cell: printable(cell) if isinstance(cell, str) else cell)
        return table.to_string(max_rows=max_rows, min_rows=20, float_format="{:.7g}".format)

    def __repr__(self) -> str:
        return f"{self.headline()}\n{self.summary_text(max_rows=60)}"

    def _repr_html_(self) -> str:
        table = self.summary().to_html(max_rows=60, float_format="{:.7g}".format, border=0)
        # The classes keep a notebook from reading dollar signs in column names as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.headline())}</p>{table}</div>'


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Shown):
    """A sequence of linear models. `beta`, `intercept`, `rss` and `r2` have a row for each."""

    method: str
    names: tuple[str, ...]
    named: bool
    n: int
    beta: Array  # in the original units
    intercept: Array
    rss: Array
    tss: float  # the RSS of the empty model
    y_mean: float
    x_mean: Array
    x_scale: Array  # beta * x_scale is on the scale that the equations saw
    stop: Stop

    @property
    def r2(self) -> Array:
        """1 − RSS/TSS. NaN if y is constant."""
        return 1 - self.rss / self.tss if self.tss else np.full(len(self.rss), np.nan)

    def to_frame(self) -> "pd.DataFrame":
        """The coefficients, with a row for each model and a column for each variable."""
        import pandas as pd

        return pd.DataFrame(self.beta.copy(), index=self._index(), columns=list(self.names))

    @abstractmethod
    def _index(self) -> "pd.Index[Any]": ...

    def _predict(self, X_new: Any, beta: Array) -> Array:
        """A value for each row of X_new and, if beta has several rows, a column for each of them."""
        centred = check_new_data(X_new, self.names, self.named) - self.x_mean
        predicted: Array = centred @ beta.T + self.y_mean
        return predicted


def common_fields(data: Data, problem: Problem, beta: Array, rss: Any) -> dict[str, Any]:
    """The fields that each Fit takes from its data and from its rows of scaled coefficients."""
    beta, intercept = problem.in_original_units(beta)
    return {
        "names": data.names,
        "named": data.named,
        "n": problem.n,
        "beta": beta,
        "intercept": intercept,
        "rss": to_float(rss),
        "tss": float(problem.y @ problem.y),
        "y_mean": float(problem.y_mean),
        "x_mean": to_float(problem.x_mean),
        "x_scale": to_float(problem.x_scale),
    }
