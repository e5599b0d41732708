"""Ridge regression, as PCR with every component shrunk."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.arithmetic.numbers import Array, column_lengths, precision, to_float
from larsref.inputs import check_data, check_flags, check_not_negative
from larsref.methods.components import unit_variance
from larsref.results.fit import Fit, Stop, common_fields
from larsref.text.pcr import ridge_factors
from larsref.text.pls import principal_component_regression

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class RidgeFit(Fit):
    """A row of `beta` for each λ."""

    lambda_: Array
    factors: Array  # d_m²/(d_m² + λ), with a column for each principal component
    df: Array  # their sum, plus the intercept

    def predict(self, X_new: Any) -> Array:
        """Predictions, with a column for each λ."""
        return self._predict(X_new, self.beta)

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"df": self.df, "rss": self.rss, "r2": self.r2}, index=self._index())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The scaled coefficients against the degrees of freedom."""
        from larsref.plots import plot_coefficients

        return plot_coefficients(self, self.df, "degrees of freedom", ax, order=self.df.argsort())

    def headline(self) -> str:
        return f"ridge on {self.n} rows and {len(self.names)} variables: {self.stop}."

    def _index(self) -> "pd.Index[Any]":
        import pandas as pd

        index: pd.Index[Any] = pd.Index(self.lambda_, name="lambda")
        return index


def ridge(
    X: Any, y: Any, lambdas: Any = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> RidgeFit:
    """Minimise ‖y − Xβ‖² + λ‖β‖² on the standardised data, for one λ or a list.

    By default there are 50, falling from 100 d₁² to a hundredth of the least d_m². The other arguments are
    those of `pls`.
    """
    check_flags(scale=scale, intercept=intercept)
    data = check_data(X, y, digits)
    with precision(digits):
        problem = unit_variance(data, scale, intercept, digits, rotate=True)
        V, _, Z, theta, _, _ = principal_component_regression(problem, problem.max_rank)
        d = column_lengths(Z)
        if lambdas is None:
            lambdas = np.geomspace(100 * float(d[0]) ** 2, float(d[-1]) ** 2 / 100, 50) if len(d) else 1
        grid = check_not_negative("lambdas", lambdas).flatten()
        factors = ridge_factors(d, grid)
        residuals = problem.y - (factors * theta) @ Z.T
        return RidgeFit(
            **common_fields(data, problem, (factors * theta) @ V.T, (residuals**2).sum(1)),
            method="ridge",
            stop=Stop.LAMBDAS,
            lambda_=grid,
            factors=to_float(factors),
            df=to_float(factors.sum(axis=1)) + problem.intercept,
        )
