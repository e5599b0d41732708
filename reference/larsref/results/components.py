"""The result of larsref.pls and larsref.pcr."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.inputs import check_whole
from larsref.results import views
from larsref.results.fit import Fit
from larsref.results.traces import quantity
from larsref.text.symbols import Array
from larsref.text.vip import variable_importance
from larsref.units import check_mode

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class PlsStep:
    phi: Array = quantity("φ", "Derived §3 φ", over="variables")
    z: Array = quantity("z", "Derived §3 z", over="rows")
    theta: float = quantity("θ", "Derived θ")
    beta: Array = quantity("β", "Derived §3 β", over="variables")


@dataclass(frozen=True)
class PcrStep:
    v: Array = quantity("v", "Derived §2 SVD", over="variables")
    z: Array = quantity("z", "Derived §2 z", over="rows")
    theta: float = quantity("θ", "Derived θ")
    beta: Array = quantity("β", "Derived §2 β", over="variables")


@dataclass(frozen=True)
class SimplsStep:
    r: Array = quantity("r", "de Jong weights", over="variables")
    z: Array = quantity("z", "Derived §3 z", over="rows")
    theta: float = quantity("θ", "Derived θ")
    beta: Array = quantity("β", "Derived §3 β", over="variables")


ComponentTrace = PlsStep | PcrStep | SimplsStep


@dataclass(frozen=True, repr=False, eq=False)
class ComponentFit(Fit):
    """Row m of `beta` has m components; past the last component that exists, the rows stay the same.

    The matrices have a column for each component that exists. They refer to the standardised X, and are
    scaled as in R, for weights of length 1. `phi`, `z` and `theta` are scaled as in the source.
    """

    response_names: tuple[str, ...]  # only if there are several
    weights: Array
    scores: Array
    loadings: Array
    y_loadings: Array  # with several responses, a row for each
    projection: Array  # scores = standardised X @ projection
    explained_variance: Array  # each component's share of the variance of X
    _fit_lengths: Array  # ‖z_m θ_m‖, how far each component moves the fit
    _sizes: Array  # the length of each weight vector in the source
    _step_type: type[ComponentTrace]

    @property
    def ncomp(self) -> int:
        return len(self.beta) - 1

    @property
    def components(self) -> int:
        """How many components exist: the rank for PCR and the Krylov dimension for PLS, if below ncomp."""
        return len(self._sizes)

    @property
    def phi(self) -> Array:
        """φ_m for PLS, r_m for SIMPLS and v_m for PCR."""
        phi: Array = self.weights * self._sizes
        return phi

    @property
    def z(self) -> Array:
        z: Array = self.scores * self._sizes
        return z

    @property
    def theta(self) -> Array:
        theta: Array = self.y_loadings / self._sizes
        return theta

    @property
    def vip(self) -> Array:
        """The importance of each variable, over all the components. The squares sum to p; NaN if none explains y."""
        if not self._fit_lengths.any():
            return np.full(len(self.names), np.nan)
        return variable_importance(self.weights, self._fit_lengths**2)

    @property
    def trace(self) -> tuple[ComponentTrace, ...]:
        """Each component's quantities, on the standardised data."""
        thetas = list(self.theta.T) if self.response_names else self.theta.tolist()
        scale = self.x_scale[:, None] if self.response_names else self.x_scale
        columns = zip(self.phi.T, self.z.T, thetas, self.beta[1:] * scale, strict=False)
        return tuple(self._step_type(*step) for step in columns)

    def coef(self, ncomp: Any = None) -> Array:
        """The coefficients with ncomp components (all, by default), or a row each for a list of counts."""
        check_mode("ncomp", ncomp, "ncomp")
        counts = np.asarray(self.ncomp if ncomp is None else ncomp)
        for count in counts.ravel().tolist():
            check_whole("ncomp", count, 0, self.ncomp)
        return np.take(self.beta, counts.astype(np.intp), axis=0)

    def predict(self, X_new: Any, ncomp: Any = None) -> Array:
        """Predictions with ncomp components (all, by default), or a column each for a list of counts.

        With several responses, those are a last axis.
        """
        beta = self.coef(ncomp)
        if not self.response_names:
            return self._predict(X_new, beta)
        predicted: Array = np.tensordot(self._centred(X_new), beta, axes=(1, -2)) + self.y_mean
        return predicted

    def transform(self, X_new: Any) -> Array:
        """The scores of new rows."""
        scores: Array = self._centred(X_new) @ (self.projection / self.x_scale[:, None])
        return scores

    def summary(self) -> "pd.DataFrame":
        """A row for each number of components. `x_variance` is the share of X's variance explained so far."""
        import pandas as pd

        explained = np.pad(self.explained_variance, (1, self.ncomp - self.components)).cumsum()
        columns = {"rss": self.rss, "r2": self.r2}
        if self.response_names:
            columns = {f"r2 {name}": r2 for name, r2 in zip(self.response_names, self.r2.T, strict=True)}
        return pd.DataFrame({"x_variance": explained} | columns, index=self._index())

    def to_frame(self) -> "pd.DataFrame":
        """The coefficients, with a column for each variable. Each number of components has a row for each response."""
        import pandas as pd

        if not self.response_names:
            return super().to_frame()
        index = pd.MultiIndex.from_product([range(len(self.beta)), self.response_names], names=["ncomp", "response"])
        return pd.DataFrame(np.concatenate(self.beta.swapaxes(1, 2)), index=index, columns=list(self.names))

    def plot(self, ax: "Axes | None" = None, response: str | None = None) -> "Axes":
        """The scaled coefficients against the number of components or, for over 30 variables, the wavelength.

        `response` picks one of several, by name.
        """
        return views.current.plot(self, ax=ax, response=response)

    def explain(self, *steps: int) -> str:
        """The quantities of these components, or all, as a worked example."""
        return views.current.explain(self, steps)

    def headline(self) -> str:
        responses = f", for {len(self.response_names)} responses" if self.response_names else ""
        return (
            f"{self.method} on {self.n} rows and {len(self.names)} variables{responses}: "
            f"{self.components} components, {self.stop}."
        )

    def _index(self) -> "pd.Index[Any]":
        import pandas as pd

        return pd.RangeIndex(len(self.beta), name="ncomp")
