"""The result of larsref.lars with the method "lar.ols" or "lasso.ols"."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.arithmetic.tolerances import AT_A_KNOT
from larsref.results import views
from larsref.results.fit import Fit
from larsref.results.path import LarsPath
from larsref.text.symbols import Array

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class HybridFit(Fit):
    """Row k of `beta` is least squares on the variables that are active in step k of `path`. Row 0 is empty.

    There is no Cp, since a refit on k chosen variables has more than k degrees of freedom.
    """

    path: LarsPath

    @property
    def steps(self) -> int:
        return self.path.steps

    def span(self, mode: str) -> tuple[float, float]:
        """The least and the greatest s that `coef` takes in this mode."""
        return self.path.span(mode)

    def coef(self, s: Any = None, mode: str | None = None) -> Array:
        """The refit of the step in which s lies. s and mode name a point on `path`, as in `LarsPath.coef`."""
        if s is None:
            return self.beta.copy()
        steps: Array = np.ceil(self.path.step_at(s, mode) - AT_A_KNOT).astype(np.intp)
        return np.take(self.beta, steps, axis=0)

    def predict(self, X_new: Any, s: Any = None, mode: str | None = None) -> Array:
        """Predictions at s, with a column for each s if there are several. See `coef` for s and mode."""
        return self._predict(X_new, self.coef(s, mode))

    def summary(self) -> "pd.DataFrame":
        """A row for each step. `path_r2` is the R² that the path itself has at the end of that step."""
        import pandas as pd

        actions = ["", *map(str, self.path.actions)]
        columns = {"action": actions, "lambda": self.path.lambda_, "rss": self.rss, "r2": self.r2}
        return pd.DataFrame(columns | {"path_r2": self.path.r2}, index=self._index())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The scaled coefficients against the step or, for over 30 variables, the wavelength."""
        return views.current.plot(self, ax=ax)

    def headline(self) -> str:
        return f"{self.method} on {self.n} rows and {len(self.names)} variables: {self.steps} steps, {self.stop}."

    def _index(self) -> "pd.Index[Any]":
        return self.path._index()
