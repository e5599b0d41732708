"""What the path methods share: their options, the run from data to a confirmed path, and their grid."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from larsref.arithmetic.confirm import ConfirmedSteps
from larsref.arithmetic.paths import RoundedPath
from larsref.arithmetic.problem import Problem, Scaling
from larsref.arithmetic.retry import with_enough_digits
from larsref.arithmetic.triangle import for_products
from larsref.inputs import Data, check_choice, check_flags, check_not_negative, check_whole
from larsref.methods.knots import collect_knots
from larsref.methods.method import Grid, Method
from larsref.methods.path_result import path_result
from larsref.results.fit import Stop
from larsref.results.path import LarsPath
from larsref.results.positions import MODES
from larsref.text.exact import PathArithmetic
from larsref.text.stop import until_norm
from larsref.text.symbols import Array, Refit, Step, Variant
from larsref.units import are_integers, check_mode, mode_of

FRACTIONS = 100  # in the default grid, as in R


@dataclass(frozen=True)
class PathOptions:
    """`larsref.lars` says what each one means."""

    normalize: bool = True
    intercept: bool = True
    positive: bool = False
    t: Any = None
    max_steps: int | None = None
    digits: int | None = None
    trace: bool = False

    def __post_init__(self) -> None:
        check_flags(normalize=self.normalize, intercept=self.intercept, positive=self.positive, trace=self.trace)
        if self.t is not None:
            check_not_negative("t", self.t, single=True)
            check_mode("t", self.t, "norm")
        if self.max_steps is not None:
            check_whole("max_steps", self.max_steps, 0)
            check_mode("max_steps", self.max_steps, "step")


@dataclass(frozen=True)
class PathMethod(Method[PathOptions]):
    name: str
    steps: Callable[[Array, Array, Variant, PathArithmetic], Iterator[Step | Refit]]
    variant: Variant
    cv_mode: str  # R's default for the method
    positive_variant: Variant | None = None
    options = PathOptions

    def fit(self, data: Data, options: PathOptions) -> LarsPath:
        variant = self.positive_variant if options.positive else self.variant
        if variant is None:
            raise ValueError(f"positive=True is defined for method='lasso' only, not for {self.name!r}")
        # A trace shows u_A in the caller's rows, and a few steps do not repay a rotation.
        rotate = not options.trace and (options.max_steps is None or 30 * options.max_steps > len(data.names))
        scaling = Scaling(bool(options.intercept), "length" if options.normalize else None, rotate, align=rotate)
        return with_enough_digits(
            lambda problem: self._attempt(data, problem, variant, options), data, scaling, options.digits
        )

    def _attempt(self, data: Data, problem: Problem, variant: Variant, options: PathOptions) -> tuple[LarsPath, bool]:
        arithmetic = RoundedPath(problem, variant)
        steps = self.steps(for_products(problem.X), problem.y, variant, arithmetic)
        if options.t:
            steps = until_norm(steps, problem.number(options.t), arithmetic)
        max_steps = 0 if options.t == 0 else options.max_steps
        confirmed = ConfirmedSteps(steps, arithmetic, wanted=max_steps)
        knots, stop = collect_knots(iter(confirmed), max_steps, options.trace, variant)

        ran_out = stop is None and confirmed.wants_more_digits
        if stop is None and confirmed.gave_up:
            stop = Stop.ROUNDING
        elif stop is None and (not knots or knots[-1].C == 0):
            stop = Stop.NON_NEGATIVE if variant.positive else Stop.LEAST_SQUARES
        elif stop is None or options.t == 0:
            stop = Stop.NORM
        return path_result(self.name, data, options, arithmetic, knots, stop), ran_out

    def grid(self, data: Data, options: PathOptions, s: Any, mode: str | None) -> Grid:
        chosen = mode or self.cv_mode
        check_choice("mode", chosen, MODES)
        if s is not None:
            grid = check_not_negative("s", s).flatten()
            if chosen == "step":
                mode_of(s, mode)  # "step" may be only the default, with s meant as fractions
                if are_integers(s):  # they stay integers, so that the result's s can be read with no mode
                    grid = np.ravel(s).copy()
            check_mode("s", s, chosen)
        elif chosen == "fraction":
            grid = np.linspace(0, 1, FRACTIONS)
        else:
            whole = self.fit(data, options)
            grid = {"step": np.arange(whole.steps + 1), "norm": whole.norm, "lambda": whole.lambda_}[chosen].copy()

        def fit(rows: Data) -> tuple[LarsPath, Array]:
            path = self.fit(rows, options)
            # A fold whose path ends before s predicts from its end. No path has a fraction above 1.
            return path, path.coef(grid if chosen == "fraction" else np.clip(grid, *path.span(chosen)), chosen)

        return Grid(chosen, grid, fit)
