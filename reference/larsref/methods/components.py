"""What PLS and PCR share: their options, the run from data to confirmed components, and their grid."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from larsref import limits
from larsref.arithmetic.components import RoundedComponents
from larsref.arithmetic.confirm import sure_components
from larsref.arithmetic.least_squares import Ending, ending_of
from larsref.arithmetic.numbers import column_lengths, norm, to_float
from larsref.arithmetic.problem import Problem, Scaling
from larsref.arithmetic.retry import with_enough_digits
from larsref.inputs import Data, check_choice, check_flags, check_not_negative, check_whole
from larsref.methods.method import Grid, Method, common_fields
from larsref.results.components import ComponentFit, PcrStep, PlsStep
from larsref.results.fit import Stop
from larsref.text.pcr import coefficients, fitted_values
from larsref.text.symbols import Array, Components
from larsref.units import check_mode


@dataclass(frozen=True)
class ComponentOptions:
    """`larsref.pls` says what each one means."""

    ncomp: int | None = None
    scale: bool = True
    intercept: bool = True
    digits: int | None = None

    def __post_init__(self) -> None:
        check_flags(scale=self.scale, intercept=self.intercept)
        if self.ncomp is not None:
            check_whole("ncomp", self.ncomp, 0, limits.MAX_COMPONENTS)
            check_mode("ncomp", self.ncomp, "ncomp")


class ComponentMethod(Method[ComponentOptions]):
    options = ComponentOptions
    exhausted: Stop  # why it ends, when there are fewer components than were asked for
    step_type: type[PlsStep | PcrStep]

    @abstractmethod
    def components(self, X: Array, y: Array, M: int, arithmetic: RoundedComponents) -> Components:
        """Up to M components, with weights of length 1."""

    @abstractmethod
    def repays_rotation(self, n: int, p: int, M: int, digits: int | None) -> bool:
        """Whether it is quicker to rotate tall data to p + 1 rows first."""

    @abstractmethod
    def weight_lengths(self, Z: Array, theta: Array) -> Array:
        """The lengths that the weights have in the source."""

    def fit(self, data: Data, options: ComponentOptions, scores: bool = True) -> ComponentFit:
        """Cross-validation has no use for the scores, and passes False."""
        n, p = data.X.shape
        M = min(n - options.intercept, p) if options.ncomp is None else int(options.ncomp)
        check_whole("ncomp", M, 0, limits.MAX_CELLS // p)
        rotate = self.repays_rotation(n, p, M, options.digits)
        scaling = Scaling(bool(options.intercept), "variance" if options.scale else None, rotate)
        attempt = partial(self._attempt, data, options, M, scores)
        return with_enough_digits(attempt, data, scaling, options.digits)

    def _attempt(
        self, data: Data, options: ComponentOptions, M: int, scores: bool, problem: Problem
    ) -> tuple[ComponentFit, bool]:
        check_length_ratio(data, problem)
        X, y, most = problem.X, problem.y, min(M, problem.rank.limit)
        arithmetic = RoundedComponents(problem, most)
        found = self.components(X, y, most, arithmetic)
        count, beta = len(found.theta), coefficients(found.R, found.theta)
        residuals = y - fitted_values(found.Z, found.theta)

        sure, ran_out = sure_components(arithmetic, found.Z, beta, residuals)
        if sure < count:
            stop = Stop.ROUNDING
        elif count < most and (ending := ending_of(problem, beta[sure], residuals[sure])) is not Ending.LEAST_SQUARES:
            stop, ran_out = Stop.ROUNDING, ending is Ending.SHORT and not problem.rank.fades  # it has ended too early
        else:
            stop = self.exhausted if sure < M else Stop.LEAST_SQUARES if problem.rank.limit == M else Stop.NCOMP

        rss = column_lengths(residuals.T) ** 2
        if sure < M:  # rows past the last component repeat it
            rows = np.minimum(np.arange(M + 1), sure)
            beta, rss = beta[rows], rss[rows]
        weights, Z, theta, P, R = (part[..., :sure] for part in found)
        explained = column_lengths(Z) * column_lengths(P) / (norm(problem.lengths) or 1)
        return ComponentFit(
            **common_fields(data, problem, options, beta, rss),
            method=self.name,
            stop=stop,
            weights=to_float(weights),
            scores=to_float(problem.scores(data, R) if scores and len(Z) < problem.n else Z),
            loadings=to_float(P),
            y_loadings=to_float(theta),
            projection=to_float(R),
            explained_variance=to_float(explained**2),
            _sizes=to_float(self.weight_lengths(Z, theta)),
            _step_type=self.step_type,
        ), ran_out

    def grid(self, data: Data, options: ComponentOptions, s: Any, mode: str | None) -> Grid:
        check_choice("mode", mode or "ncomp", ("ncomp",))
        if s is None:
            s = np.arange((min(len(data.y) - 2, len(data.names)) if options.ncomp is None else options.ncomp) + 1)
        values = check_not_negative("s", s).flatten()
        if not (np.isfinite(values) & (values == np.floor(values))).all():
            raise ValueError(f"s must be whole numbers of components, not {s!r}")
        check_mode("s", s, "ncomp")
        grid = values.astype(int)
        if options.ncomp is not None and grid.max() > options.ncomp:
            raise ValueError(f"s goes up to {grid.max()} components, which is more than ncomp={options.ncomp}")
        in_folds = replace(options, ncomp=int(grid.max()))

        def fit(rows: Data) -> tuple[ComponentFit, Array]:
            result = self.fit(rows, in_folds, scores=False)
            return result, result.beta[grid]

        return Grid("ncomp", grid, fit)


def check_length_ratio(data: Data, problem: Problem) -> None:
    lengths = problem.lengths
    if lengths.max() > limits.MAX_UNSCALED_RATIO * lengths.min(initial=np.inf, where=lengths > 0):
        raise ValueError(
            f"X column {data.names[lengths.argmax()]!r} is over {limits.MAX_UNSCALED_RATIO:g} times "
            "as long as another, which is the limit for scale=False"
        )
