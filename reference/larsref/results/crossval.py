"""The result of larsref.cv."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.results import views
from larsref.results.fit import Result
from larsref.text.symbols import Array
from larsref.units import position

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """The prediction error at each value of a grid s."""

    method: str
    mode: str  # what s measures
    s: Array
    names: tuple[str, ...]
    folds: tuple[Array, ...]  # the rows that each fold holds out
    fold_errors: Array  # each fold's mean squared error, a row for each fold
    jackknife_se: Array  # of each coefficient, from its spread over the folds; a row for each s

    @property
    def error(self) -> Array:
        """The mean of the folds' mean squared errors, as in R's cv.lars."""
        error: Array = self.fold_errors.mean(axis=0)
        return error

    @property
    def se(self) -> Array:
        """The standard error of `error`."""
        top = self.fold_errors.max() or 1  # squared errors could overflow when squared again
        se: Array = (self.fold_errors / top).std(axis=0, ddof=1) * top / len(self.folds) ** 0.5
        return se

    @property
    def rmsep(self) -> Array:
        """The root mean squared error over all held-out rows, as in R's pls."""
        rmsep: Array = np.average(self.fold_errors, axis=0, weights=[len(fold) for fold in self.folds]) ** 0.5
        return rmsep

    @property
    def best(self) -> Any:
        """The s of least error. It remembers its mode, so `path.coef(result.best)` needs none."""
        return self._simplest(self.error.min())

    @property
    def one_se(self) -> Any:
        """The simplest s whose error is within one standard error of the least."""
        least = self.error.argmin()
        return self._simplest(self.error[least] + self.se[least])

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {"error": self.error, "se": self.se, "rmsep": self.rmsep}
        return pd.DataFrame(columns, index=pd.Index(self.s, name=self.mode))

    to_frame = summary

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return views.current.plot(self, ax=ax)

    def headline(self) -> str:
        return (
            f"{len(self.folds)}-fold cross-validation of {self.method}: least error at {self.mode} "
            f"{self.best:.6g}; within one standard error from {self.mode} {self.one_se:.6g}."
        )

    def _simplest(self, bound: float) -> Any:
        good = self.s[self.error <= bound]
        return position((good.max() if self.mode == "lambda" else good.min()).item(), self.mode)
