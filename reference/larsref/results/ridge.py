"""The result of larsref.ridge."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from larsref.results import views
from larsref.results.fit import Fit
from larsref.text.symbols import Array

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class RidgeFit(Fit):
    """A row of `beta` for each λ."""

    lambda_: Array
    factors: Array  # d_m²/(d_m² + λ), with a column for each principal component
    df: Array  # their sum, plus 1 if there is an intercept

    def predict(self, X_new: Any) -> Array:
        """Predictions, with a column for each λ."""
        return self._predict(X_new, self.beta)

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"df": self.df, "rss": self.rss, "r2": self.r2}, index=self._index())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The scaled coefficients against the degrees of freedom."""
        return views.current.plot(self, ax=ax)

    def headline(self) -> str:
        return f"ridge on {self.n} rows and {len(self.names)} variables: {self.stop}."

    def _index(self) -> "pd.Index[Any]":
        import pandas as pd

        index: pd.Index[Any] = pd.Index(self.lambda_, name="lambda")
        return index
