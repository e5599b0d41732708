"""What PLS and PCR share: their options, the run from data to confirmed components, and their grid."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from larsref import limits
from larsref.arithmetic.components import RoundedComponents
from larsref.arithmetic.confirm import sure_components
from larsref.arithmetic.least_squares import Ending, ending_of
from larsref.arithmetic.numbers import column_lengths, norm, to_float
from larsref.arithmetic.problem import Problem, Scaling
from larsref.inputs import Data, check_choice, check_flags, check_not_negative, check_whole
from larsref.methods.method import Grid, Method, Search, common_fields
from larsref.methods.solving import solve
from larsref.results.components import ComponentFit, ComponentTrace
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
    options, takes_several = ComponentOptions, True
    exhausted: Stop  # why it ends, when there are fewer components than were asked for
    step_type: type[ComponentTrace]

    @abstractmethod
    def components(self, X: Array, y: Array, M: int, arithmetic: RoundedComponents) -> Components:
        """Up to M components, with weights of length 1."""

    def repays_rotation(self, n: int, p: int, M: int, digits: int | None) -> bool:
        """Whether it is quicker to rotate tall data to p + 1 rows first. Each component saves two passes over X."""
        return p < 30 * M

    def weight_lengths(self, z_lengths: Array, fit_lengths: Array) -> Array:
        """The lengths that the weights have in the source, given ‖z_m‖ and ‖z_m θ_m‖ for weights of length 1."""
        return np.ones(len(z_lengths))

    def fit(self, data: Data, options: ComponentOptions, scores: bool = True) -> ComponentFit:
        """Cross-validation has no use for the scores, and passes False."""
        n, p = data.n, len(data.names)
        M = min(n - options.intercept, p) if options.ncomp is None else int(options.ncomp)
        check_whole("ncomp", M, 0, limits.MAX_CELLS // (p * max(len(data.response_names), 1)))
        rotate = self.repays_rotation(n, p, M, options.digits)
        scaling = Scaling(bool(options.intercept), "variance" if options.scale else None, rotate)
        attempt = partial(self._attempt, data, options, M, scores)
        return solve(attempt, data, scaling, options.digits)

    def _attempt(
        self, data: Data, options: ComponentOptions, M: int, scores: bool, problem: Problem
    ) -> tuple[ComponentFit, bool]:
        check_length_ratio(data, problem)
        X, y, most = problem.X, problem.y, min(M, problem.rank.limit)
        arithmetic = RoundedComponents(problem, most)
        found = self.components(X, y, most, arithmetic)
        thetas = np.atleast_2d(found.theta)
        each = [
            _regress(one, arithmetic, found, theta, most) for one, theta in zip(problem.responses, thetas, strict=True)
        ]

        sure, ran_out = min(rows.sure for rows in each), any(rows.ran_out for rows in each)
        if any(rows.gave_up for rows in each):
            stop = Stop.ROUNDING
        else:
            stop = self.exhausted if sure < M else Stop.LEAST_SQUARES if problem.rank.limit == M else Stop.NCOMP

        beta, rss = each[0].beta, each[0].rss
        if data.response_names:
            beta = np.stack([rows.beta for rows in each], axis=1).swapaxes(1, 2)  # whole rows are quicker to copy
            rss = np.column_stack([rows.rss for rows in each])
        if sure < M:  # rows past the last component repeat it
            last = np.minimum(np.arange(M + 1), sure)
            beta, rss = beta[last], rss[last]
        weights, Z, theta, P, R = (part[..., :sure] for part in found)
        z_lengths = column_lengths(Z)
        fit_lengths = column_lengths(thetas[:, :sure] * z_lengths)
        explained = z_lengths * column_lengths(P) / (norm(problem.lengths) or 1)
        is_in_own_rows = len(Z) == problem.n and data.weights is None
        return ComponentFit(
            **common_fields(data, problem, options, beta, rss),
            method=self.name,
            stop=stop,
            response_names=data.response_names,
            weights=to_float(weights),
            scores=to_float(problem.scores(data, R) if scores and not is_in_own_rows else Z),
            loadings=to_float(P),
            y_loadings=to_float(theta),
            projection=to_float(R),
            explained_variance=to_float(explained**2),
            _fit_lengths=to_float(fit_lengths),
            _sizes=to_float(self.weight_lengths(z_lengths, fit_lengths)),
            _step_type=self.step_type,
        ), ran_out

    def search(self, data: Data, options: ComponentOptions, s: Any, mode: str | None) -> Search:
        check_choice("mode", mode or "ncomp", ("ncomp",))
        if s is None:
            s = np.arange((min(data.n - 2, len(data.names)) if options.ncomp is None else options.ncomp) + 1)
        values = check_not_negative("s", s).flatten()
        if not (np.isfinite(values) & (values == np.floor(values))).all():
            raise ValueError(f"s must be whole numbers of components, not {s!r}")
        check_mode("s", s, "ncomp")
        grid = values.astype(int)
        if options.ncomp is not None and grid.max() > options.ncomp:
            raise ValueError(f"s goes up to {grid.max()} components, which is more than ncomp={options.ncomp}")
        fit = partial(self.fit, options=replace(options, ncomp=int(grid.max())))
        return Search(fit(data), partial(fit, scores=False), [Grid("ncomp", grid)])


class Rows(NamedTuple):
    """The models for one response, and how far they are confirmed."""

    beta: Array
    rss: Array
    sure: int  # components
    gave_up: bool
    ran_out: bool  # of digits


def _regress(problem: Problem, arithmetic: RoundedComponents, found: Components, theta: Array, most: int) -> Rows:
    beta, residuals = coefficients(found.R, theta), problem.y - fitted_values(found.Z, theta)
    sure, ran_out = sure_components(problem, arithmetic.tilts, found.Z, beta, residuals)
    gave_up = sure < len(theta)
    if not gave_up and sure < most:  # it has ended early, which only least squares may
        ending = ending_of(problem, beta[sure], residuals[sure])
        gave_up, ran_out = ending is not Ending.LEAST_SQUARES, ending is Ending.SHORT and not problem.rank.fades
    rss = column_lengths(residuals.T) ** 2
    rss[0] = problem.y.dot(problem.y)  # as TSS is computed, so that R² starts at exactly 0
    return Rows(beta, rss, sure, gave_up, ran_out)


def check_length_ratio(data: Data, problem: Problem) -> None:
    lengths = problem.lengths
    if lengths.max() > limits.MAX_UNSCALED_RATIO * lengths.min(initial=np.inf, where=lengths > 0):
        raise ValueError(
            f"X column {data.names[lengths.argmax()]!r} is over {limits.MAX_UNSCALED_RATIO:g} times "
            "as long as another, which is the limit for scale=False"
        )
