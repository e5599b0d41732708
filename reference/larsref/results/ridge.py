"""The result of larsref.ridge."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from larsref.arithmetic.shrinkage import lambdas_at_df
from larsref.inputs import check_choice, check_not_negative
from larsref.results import views
from larsref.results.fit import Fit
from larsref.text.ridge import ridge_coefficients, ridge_factors
from larsref.text.symbols import Array
from larsref.units import check_mode

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class RidgeFit(Fit):
    """A row of `beta` for each λ."""

    lambda_: Array
    factors: Array  # d_m²/(d_m² + λ), with a column for each principal component
    df: Array  # their sum, plus 1 if there is an intercept
    # The principal component regression that it shrinks:
    _V: Array
    _d: Array
    _theta: Array

    def coef(self, s: Any = None, mode: str = "lambda") -> Array:
        """The coefficients at s: a vector for one s, a row each for several, and every row of `beta` for none.

        s is a "lambda" or a "df", which counts the intercept. It need not be one that was fitted.
        """
        check_choice("mode", mode, ("lambda", "df"))
        if s is None:
            return self.beta.copy()
        check_mode("s", s, mode)
        values = check_not_negative("s", s)
        lambdas = lambdas_at_df(self._d, values.ravel(), self.options.intercept) if mode == "df" else values.ravel()
        beta = ridge_coefficients(self._V, self._theta, ridge_factors(self._d, lambdas)) / self.x_scale
        return beta.reshape(*values.shape, -1)

    def predict(self, X_new: Any, s: Any = None, mode: str = "lambda") -> Array:
        """Predictions at s, with a column for each s if there are several. See `coef` for s and mode."""
        return self._predict(X_new, self.coef(s, mode))

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"df": self.df, "rss": self.rss, "r2": self.r2}, index=self._index())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The scaled coefficients against the degrees of freedom or, for over 30 variables, the wavelength."""
        return views.current.plot(self, ax=ax)

    def headline(self) -> str:
        return f"ridge on {self.n} rows and {len(self.names)} variables: {self.stop}."

    def _index(self) -> "pd.Index[Any]":
        import pandas as pd

        index: pd.Index[Any] = pd.Index(self.lambda_, name="lambda")
        return index
