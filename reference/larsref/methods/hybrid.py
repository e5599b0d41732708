"""The LARS–OLS hybrid: least squares on each active set of LAR, or of the lasso."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from larsref.arithmetic.confirm import sure_refits
from larsref.arithmetic.numbers import inner, zeros
from larsref.arithmetic.problem import Problem
from larsref.inputs import Data
from larsref.methods import lar, lasso
from larsref.methods.method import Method, Search, common_fields
from larsref.methods.path_grids import path_search
from larsref.methods.path_options import PathOptions
from larsref.methods.paths import PathMethod
from larsref.methods.solving import solve
from larsref.results.fit import Stop
from larsref.results.hybrid import HybridFit
from larsref.text.hybrid import refit
from larsref.text.lar import least_angle_steps
from larsref.text.symbols import Array, Number, Step, Variant


class Hybrid(Method[PathOptions]):
    options, has_steps = PathOptions, False

    def __init__(self, path: PathMethod) -> None:
        self.name, self._path = f"{path.name}.ols", path

    def fit(self, data: Data, options: PathOptions) -> HybridFit:
        options.refuse(self.name, "method='lasso'", "positive=True", "l2", "penalty_factor")
        options.refuse(self.name, "paths without a refit", "t", "trace")
        return solve(partial(self._attempt, data, options), data, options.scaling(data), options.digits)

    def _attempt(self, data: Data, options: PathOptions, problem: Problem) -> tuple[HybridFit, bool]:
        refits: list[tuple[Array, Array, Number]] = []  # A, β_A and RSS

        def steps(X: Array, y: Array, variant: Variant, arithmetic: Any) -> Iterator[Step]:
            for step in least_angle_steps(X, y, variant, arithmetic):
                beta, r = refit(arithmetic.X_A, step)
                refits.append((step.A, beta[step.A], inner(r, r)))
                yield step

        path, ran_out = replace(self._path, steps=steps).attempt(data, options, problem)
        # Between two knots the arithmetic may take several steps, all with one active set.
        at_knots = [next(same) for _, same in groupby(refits, key=lambda each: set(each[0].tolist()))][: path.steps]
        beta = zeros((path.steps + 1, len(data.names)), problem.X)
        for row, (A, beta_A, _) in zip(beta[1:], at_knots, strict=True):
            row[A] = beta_A
        rss = np.array([problem.y.dot(problem.y), *(each[2] for each in at_knots)])

        sure, lacks_digits = sure_refits(problem, beta[1:])
        stop = path.stop
        if sure < path.steps:
            path, _ = self._path.attempt(data, replace(options, max_steps=sure), problem)
            stop, ran_out = Stop.ROUNDING, lacks_digits
        fields = common_fields(data, problem, options, beta[: sure + 1], rss[: sure + 1])
        return HybridFit(**fields, method=self.name, stop=stop, path=path), ran_out

    def search(self, data: Data, options: PathOptions, s: Any, mode: str | None) -> Search:
        return path_search(partial(self.fit, options=options), data, s, mode, self._path.cv_mode)


LAR_OLS, LASSO_OLS = Hybrid(lar.METHOD), Hybrid(lasso.METHOD)
