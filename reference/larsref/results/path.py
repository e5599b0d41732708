"""The result of larsref.lars."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from larsref.arithmetic.numbers import EPSILON, Array
from larsref.arithmetic.tolerances import TIE
from larsref.inputs import check_choice, check_not_negative
from larsref.results import positions, views
from larsref.results.fit import Fit, Stop
from larsref.results.path_trace import LarsStep, StepwiseStep
from larsref.text.criteria import information_criterion, mallows_cp
from larsref.units import mode_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Action(NamedTuple):
    """The variables, by name, that entered and left at the start of a step."""

    entered: tuple[str, ...]
    left: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([f"+{name}" for name in self.entered] + [f"-{name}" for name in self.left])


class FullModel(NamedTuple):
    """What least squares on all variables says about the noise."""

    rank: int
    sigma2: float  # NaN if undefined
    undefined: str | None  # why


@dataclass(frozen=True, repr=False, eq=False)
class LarsPath(Fit):
    """A path of coefficients, linear between its knots. Row k is the end of step k; row 0 is the empty model.

    Unpenalised variables are in the model from row 0 on, and are in no action.
    """

    positive: bool  # the coefficients were kept at or above 0
    penalty_factor: Array  # f_j for each variable
    lambda_: Array  # Ĉ at each knot; where t ends a step part of the way, it is interpolated
    df: Array  # the size of the active set on the way to each knot, plus the intercept; less, with l2
    actions: tuple[Action, ...]  # one for each step
    arc_length: Array  # how far each step moves the fit
    trace: tuple[LarsStep | StepwiseStep, ...] | None
    _full_model: FullModel | Callable[[], FullModel]  # a function, if it takes a factorisation of its own

    @property
    def steps(self) -> int:
        return len(self.actions)

    @cached_property
    def norm(self) -> Array:
        """The scaled ‖β‖₁ at each knot or, with penalty factors, Σ f_j|β_j|."""
        norms: Array = abs(self.beta) @ self._norm_scale
        return norms

    @property
    def _norm_scale(self) -> Array:
        scale: Array = self.x_scale * np.where(self.penalty_factor < np.inf, self.penalty_factor, 0)
        return scale

    @property
    def entry(self) -> Array:
        """The step at which each variable first entered, or 0 if it never did."""
        first = {name: k for k in range(self.steps, 0, -1) for name in self.actions[k - 1].entered}
        return np.array([first.get(name, 0) for name in self.names])

    @cached_property
    def _full(self) -> FullModel:
        return self._full_model if isinstance(self._full_model, FullModel) else self._full_model()

    @property
    def rank(self) -> int:
        """The rank of the standardised X."""
        return self._full.rank

    @property
    def sigma2(self) -> float:
        """σ̂² from least squares on all variables, even if the path stopped sooner. NaN if undefined."""
        return self._full.sigma2

    @property
    def cp_undefined(self) -> str | None:
        """Why Cp, AIC and BIC are NaN, or None if they are defined."""
        return self._full.undefined

    @property
    def cp(self) -> Array:
        return mallows_cp(self.rss, self.df, self.sigma2, self.n)

    @property
    def aic(self) -> Array:
        return self._criterion(price=2)

    @property
    def bic(self) -> Array:
        return self._criterion(price=math.log(self.n))

    def _criterion(self, price: float) -> Array:
        w = np.ones(self.n) if self.row_weights is None else self.row_weights[self.row_weights > 0]
        return information_criterion(self.rss, self.df, self.sigma2, w, price)

    def best_step(self, criterion: str = "cp") -> int:
        """The step of least "cp", "aic" or "bic"."""
        check_choice("criterion", criterion, ("cp", "aic", "bic"))
        if self.cp_undefined:
            raise ValueError(f"{criterion} is undefined: {self.cp_undefined}. Use larsref.cv instead")
        return int(getattr(self, criterion).argmin())

    def coef(self, s: Any = None, mode: str | None = None) -> Array:
        """The coefficients at s: a vector for one s, a row each for several, and every knot for none.

        s is a "step" (step k is row k), a scaled L1 "norm", a "fraction" of the final norm, or a "lambda".
        Without a mode, integers are steps, and a choice of cross-validation is read in its own mode.
        Where several points have the same norm or λ, this is the first; fraction 1 is always the end.
        """
        if mode is not None:
            check_choice("mode", mode, positions.MODES)
        if s is None:
            return self.beta.copy()
        return positions.interpolate(self.beta, self.step_at(s, mode))

    def step_at(self, s: Any, mode: str | None = None) -> Array:
        """Where s lies on the path, in steps: 2.5 is half of the way from knot 2 to knot 3."""
        values, mode = check_not_negative("s", s), mode_of(s, mode)
        return self._positions(values.ravel(), mode).reshape(values.shape)

    def predict(self, X_new: Any, s: Any = None, mode: str | None = None) -> Array:
        """Predictions at s, with a column for each s if there are several. See `coef` for s and mode."""
        return self._predict(X_new, self.coef(s, mode))

    def summary(self, sigma2: float | None = None) -> "pd.DataFrame":
        """A row for each knot. `sigma2` replaces σ̂² in Cp, which helps where σ̂² is undefined."""
        import pandas as pd

        if sigma2 is not None and not 0 < check_not_negative("sigma2", sigma2, single=True) < np.inf:
            raise ValueError(f"sigma2 must be finite and above 0, not {sigma2!r}")
        cp = self.cp if sigma2 is None else mallows_cp(self.rss, self.df, float(sigma2), self.n)
        actions = ["", *map(str, self.actions)]
        columns = {"action": actions, "lambda": self.lambda_, "norm": self.norm, "df": self.df}
        return pd.DataFrame(columns | {"rss": self.rss, "r2": self.r2, "cp": cp}, index=self._index())

    def plot(self, xvar: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """The scaled coefficients against "norm", "step", "df", "arc.length" or "lambda".

        The default is the norm or, for over 30 variables, a few of the models against the wavelength.
        """
        return views.current.plot(self, xvar=xvar, ax=ax)

    def explain(self, *steps: int) -> str:
        """The quantities of these steps, or all, as a worked example. It needs trace=True."""
        return views.current.explain(self, steps)

    def headline(self) -> str:
        cp = f"Cp is undefined: {self.cp_undefined}" if self.cp_undefined else None
        name = f"elastic net path (l2 = {float(self.options.l2):g})" if self.options.l2 else f"{self.method} path"
        return (
            f"{name} on {self.n} rows and {len(self.names)} variables: {self.steps} steps, "
            f"{self.stop}. {cp or f'Cp is least at step {self.best_step()}'}."
        )

    def _index(self) -> "pd.Index[Any]":
        import pandas as pd

        return pd.RangeIndex(len(self.beta), name="step")

    def span(self, mode: str) -> tuple[float, float]:
        """The least and the greatest s that `coef` takes in this mode."""
        check_choice("mode", mode, positions.MODES)
        is_cut = self.stop in (Stop.NORM, Stop.MAX_STEPS, Stop.SIZE)
        # The stored norm of a path that was stopped at t is t only to rounding.
        reach = self.norm.max() * (1 + TIE * EPSILON) if is_cut else np.inf
        spans = {"step": (0, self.steps), "fraction": (0, 1), "norm": (0, reach)}
        return spans.get(mode, (self.lambda_.min(), np.inf))

    def _positions(self, s: Array, mode: str) -> Array:
        least, most = self.span(mode)
        if len(outside := s[(s < least) | (s > most)]):
            raise ValueError(f"s = {outside[0]:g} is off the path: mode={mode!r} runs from {least:g} to {most:g}")
        if mode == "step":
            return s
        if mode == "lambda":
            return positions.at_lambda(self.lambda_, s)
        if mode == "norm":
            return positions.at_norm(self.beta, self._norm_scale, self.norm, s)
        return np.where(s == 1, self.steps, self._positions(s * self.norm[-1], "norm"))
