"""What the path methods share: the run from data to a confirmed path, and their grid."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from larsref.arithmetic.confirm import ConfirmedSteps
from larsref.arithmetic.least_squares import Ending
from larsref.arithmetic.paths import RoundedPath
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.reduction import reduce
from larsref.arithmetic.triangle import for_products
from larsref.inputs import Data
from larsref.methods.knots import collect_knots
from larsref.methods.method import Method, Search
from larsref.methods.path_grids import path_search
from larsref.methods.path_options import PathOptions
from larsref.methods.path_result import path_result
from larsref.methods.solving import solve
from larsref.results.fit import Stop
from larsref.results.path import LarsPath
from larsref.text.exact import PathArithmetic
from larsref.text.stop import until_norm
from larsref.text.symbols import Array, Refit, Step, Variant


@dataclass(frozen=True)
class PathMethod(Method[PathOptions]):
    name: str
    steps: Callable[[Array, Array, Variant, PathArithmetic], Iterator[Step | Refit]]
    variant: Variant
    cv_mode: str  # R's default for the method
    positive_variant: Variant | None = None
    options = PathOptions

    def fit(self, data: Data, options: PathOptions) -> LarsPath:
        if self.positive_variant is None:  # it is not the lasso
            options.refuse(self.name, "method='lasso'", "positive=True", "l2", "penalty_factor")
        ridge_rows = len(data.names) if options.l2 else 0
        attempt = partial(self.attempt, data, options)
        return solve(attempt, data, options.scaling(data), options.digits, ridge_rows)

    def attempt(self, data: Data, options: PathOptions, whole: Problem) -> tuple[LarsPath, bool]:
        """The part of the path that is sure with the digits of this problem, and whether it ran out of them."""
        variant = self.positive_variant if options.positive and self.positive_variant else self.variant
        reduction = reduce(whole, options.l2, options.factors(data), data.names)
        problem = reduction.lasso
        arithmetic = RoundedPath(problem, variant)
        steps = self.steps(for_products(problem.X), problem.y, variant, arithmetic)
        if options.t:
            steps = until_norm(steps, problem.number(options.t), arithmetic)
        is_sure = reduction.unpenalised is None or reduction.unpenalised.is_sure
        max_steps = 0 if options.t == 0 or not is_sure else options.max_steps
        confirmed = ConfirmedSteps(steps, arithmetic, wanted=max_steps)
        knots, stop = collect_knots(iter(confirmed), max_steps, options.trace, variant, problem.data_rows)

        ran_out = not is_sure or (stop is None and confirmed.wants_more_digits)
        if not is_sure or (stop is None and confirmed.gave_up):
            stop = Stop.ROUNDING
        elif stop is None and (not knots or knots[-1].C == 0):
            stop = Stop.RIDGE if options.l2 else Stop.NON_NEGATIVE if variant.positive else Stop.LEAST_SQUARES
        elif stop is None or options.t == 0:
            stop = Stop.NORM
        if stop is Stop.LEAST_SQUARES and reduction.unpenalised:
            ending = reduction.ending(knots[-1].A, knots[-1].beta_A) if knots else reduction.ending([], [])
            if ending is not Ending.LEAST_SQUARES:
                stop, ran_out = Stop.ROUNDING, ending is Ending.SHORT and not reduction.whole.rank.fades
        return path_result(self.name, data, options, reduction, arithmetic, knots, stop), ran_out

    def search(self, data: Data, options: PathOptions, s: Any, mode: str | None) -> Search:
        return path_search(partial(self.fit, options=options), data, s, mode, self.cv_mode)
