"""Ridge regression."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from larsref.arithmetic.components import RoundedComponents
from larsref.arithmetic.confirm import sure_ridge_fits
from larsref.arithmetic.numbers import column_lengths, to_float
from larsref.arithmetic.problem import Problem, Scaling
from larsref.arithmetic.shrinkage import lambdas_at_df
from larsref.inputs import Data, check_choice, check_flags, check_not_negative
from larsref.methods.components import check_length_ratio
from larsref.methods.method import Grid, Method, Search, common_fields
from larsref.methods.solving import solve
from larsref.results.fit import Stop
from larsref.results.ridge import RidgeFit
from larsref.text.pcr import principal_component_regression
from larsref.text.ridge import ridge_coefficients, ridge_df, ridge_factors
from larsref.text.symbols import Array
from larsref.units import check_mode


@dataclass(frozen=True)
class RidgeOptions:
    """`larsref.ridge` says what each one means."""

    lambdas: Any = None
    scale: bool = True
    intercept: bool = True
    digits: int | None = None
    df: Any = None

    def __post_init__(self) -> None:
        check_flags(scale=self.scale, intercept=self.intercept)
        if self.lambdas is not None:
            check_not_negative("lambdas", self.lambdas)
            check_mode("lambdas", self.lambdas, "lambda")
        if self.df is not None:
            check_not_negative("df", self.df)
            check_mode("df", self.df, "df")
        if self.df is not None and self.lambdas is not None:
            raise ValueError("lambdas and df both say which fits to make; pass only one of them")


class Ridge(Method[RidgeOptions]):
    name, options, has_steps = "ridge", RidgeOptions, False

    def fit(self, data: Data, options: RidgeOptions) -> RidgeFit:
        scaling = Scaling(bool(options.intercept), "variance" if options.scale else None, rotate=True)
        return solve(lambda problem: self._attempt(data, problem, options), data, scaling, options.digits)

    def _attempt(self, data: Data, problem: Problem, options: RidgeOptions) -> tuple[RidgeFit, bool]:
        check_length_ratio(data, problem)
        M = problem.rank.limit
        pcr = principal_component_regression(problem.X, problem.y, M, RoundedComponents(problem, M))
        d = column_lengths(pcr.Z)
        lambdas = _lambdas(d, options)
        factors = ridge_factors(d, lambdas)
        beta = ridge_coefficients(pcr.weights, pcr.theta, factors)
        sure = sure_ridge_fits(problem, lambdas, beta)
        residuals = problem.y - (factors[sure] * pcr.theta) @ pcr.Z.T
        return RidgeFit(
            **common_fields(data, problem, options, beta[sure], (residuals**2).sum(axis=1)),
            method=self.name,
            stop=Stop.LAMBDAS if sure.all() else Stop.ROUNDING,
            lambda_=to_float(lambdas[sure]),
            factors=to_float(factors[sure]),
            df=to_float(ridge_df(factors[sure], problem.intercept)),
            _V=to_float(pcr.weights),
            _d=to_float(d),
            _theta=to_float(pcr.theta),
        ), not sure.all()

    def search(self, data: Data, options: RidgeOptions, s: Any, mode: str | None) -> Search:
        if mode == "df":
            raise ValueError(
                "mode must be one of 'lambda', not 'df'. To choose those λ by their df, pass df in place of s"
            )
        check_choice("mode", mode or "lambda", ("lambda",))
        check_mode("s", s, "lambda")
        if s is not None and (options.lambdas is not None or options.df is not None):
            raise ValueError(
                f"s and {'df' if options.lambdas is None else 'lambdas'} both give the grid of λ; pass only one of them"
            )
        given = s if options.lambdas is None else options.lambdas
        grid = self._own_grid(data, options) if given is None else check_not_negative("s", given).flatten()
        at_grid = replace(options, lambdas=grid, df=None)

        def refit(rows: Data) -> RidgeFit:
            fit = self.fit(rows, at_grid)
            if given is not None and len(unsure := np.setdiff1d(grid, fit.lambda_)):
                raise ValueError(f"in one fold X is too close to singular for λ = {unsure[-1]:g}; leave it out of s")
            return fit

        return Search(self.fit(data, at_grid), refit, [Grid("lambda", grid)])

    def _own_grid(self, data: Data, options: RidgeOptions) -> Array:
        """Where y has little noise, even the least λ of a plain fit shrinks too much. So the grid goes on to 0."""
        fit = self.fit(data, options)
        if options.df is not None or fit.stop is Stop.ROUNDING:
            return fit.lambda_
        return np.concatenate([fit.lambda_, fit.lambda_[-1] * np.geomspace(0.5, 1e-3, 9), [0]])


def _lambdas(d: Array, options: RidgeOptions) -> Array:
    if options.lambdas is not None:
        return np.array(options.lambdas, dtype=float).flatten()
    if options.df is not None:
        return lambdas_at_df(d, np.array(options.df, dtype=float).flatten(), options.intercept)
    # From where every component is shrunk a hundredfold, to where none is shrunk by more than a hundredth.
    return np.geomspace(100 * float(d[0]) ** 2, float(d[-1]) ** 2 / 100, 50) if len(d) else np.ones(1)


METHOD = Ridge()
