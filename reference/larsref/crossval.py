"""K-fold cross-validation, written once for every method."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.arithmetic.numbers import Array, to_float
from larsref.inputs import Data, check_choice, check_data, check_not_negative, check_whole
from larsref.methods import components as derived
from larsref.methods import paths
from larsref.methods.ridge import ridge
from larsref.results.fit import Fit, Shown
from larsref.results.positions import MODES

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

METHODS = (*paths.METHODS, *derived.METHODS, "ridge")

Fitter = Callable[[Data], tuple[Fit, Array]]  # a fit to some rows, and its coefficients on the grid


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Shown):
    """The prediction error at each value of a grid s."""

    method: str
    mode: str  # what s measures
    s: Array
    names: tuple[str, ...]
    folds: tuple[Array, ...]  # the rows that each fold holds out
    fold_errors: Array  # each fold's mean squared error, a row for each fold
    jackknife_se: Array  # of each coefficient, from its spread over the folds; a row for each s

    @property
    def error(self) -> Array:
        """The mean of the folds' mean squared errors, as in R's cv.lars."""
        error: Array = self.fold_errors.mean(axis=0)
        return error

    @property
    def se(self) -> Array:
        """The standard error of `error`."""
        top = self.fold_errors.max() or 1  # squared errors could overflow when squared again
        se: Array = (self.fold_errors / top).std(axis=0, ddof=1) * top / len(self.folds) ** 0.5
        return se

    @property
    def rmsep(self) -> Array:
        """The root mean squared error over all held-out rows, as in R's pls."""
        rmsep: Array = np.average(self.fold_errors, axis=0, weights=[len(fold) for fold in self.folds]) ** 0.5
        return rmsep

    @property
    def best(self) -> Any:
        """The s of least error."""
        return self._simplest(self.error.min())

    @property
    def one_se(self) -> Any:
        """The simplest s whose error is within one standard error of the least."""
        least = self.error.argmin()
        return self._simplest(self.error[least] + self.se[least])

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {"error": self.error, "se": self.se, "rmsep": self.rmsep}
        return pd.DataFrame(columns, index=pd.Index(self.s, name=self.mode))

    to_frame = summary

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        from larsref.plots import plot_cv

        return plot_cv(self, ax)

    def headline(self) -> str:
        return (
            f"{len(self.folds)}-fold cross-validation of {self.method}: least error at {self.mode} "
            f"{self.best:.6g}; within one standard error from {self.mode} {self.one_se:.6g}."
        )

    def _simplest(self, bound: float) -> Any:
        good = self.s[self.error <= bound]
        return (good.max() if self.mode == "lambda" else good.min()).item()


def cv(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    folds: Any = 10,
    seed: int = 0,
    s: Any = None,
    mode: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> CrossValidation:
    """Cross-validate any method. Centring and scaling are redone inside each fold.

    Args:
        method: a method of `lars`, or "pls", "pcr" or "ridge".
        folds: a number of random folds; "loo"; a fold label for each row; or a list of the rows, counted
            from 0, that each fold holds out.
        seed: fixes the random folds.
        s: the grid: path positions, numbers of components, or ridge's λs.
        mode: what s measures on a path, as in `coef`. As in R, the default is "fraction" for the lasso and
            stagewise and "step" for the others. A fold whose path ends before s predicts from its end.
        progress: called with the folds done and their total.
        options: passed to each fit, such as normalize=False or ncomp=5.
    """
    check_choice("method", method, METHODS)
    solver = paths.lars if method in paths.METHODS else ridge if method == "ridge" else derived.pls
    if unknown := set(options) - set(inspect.signature(solver).parameters):
        raise ValueError(f"{method} has no option {unknown.pop()!r}")
    data = check_data(X, y, options.get("digits"))
    held_out = make_folds(len(data.y), folds, seed)
    plan = _plan_path if method in paths.METHODS else _plan_ridge if method == "ridge" else _plan_components
    mode, grid, fitter = plan(data, method, s, mode, options)

    errors, mean, spread = [], np.zeros(1), np.zeros(1)
    for done, rows in enumerate(held_out, start=1):
        fit, beta = fitter(data.rows(np.delete(np.arange(len(data.y)), rows)))
        residuals = (to_float(data.X[rows]) - fit.x_mean) @ beta.T
        residuals -= (to_float(data.y[rows]) - fit.y_mean)[:, None]
        errors.append(np.einsum("ij,ij->j", residuals, residuals) / len(rows))
        # Welford's running spread, so that memory does not grow with the folds. hypot cannot overflow.
        change = beta - mean
        mean = mean + change / done
        spread = np.hypot(spread, change * ((done - 1) / done) ** 0.5)
        if progress:
            progress(done, len(held_out))
    jackknife_se = spread * (1 - 1 / len(held_out)) ** 0.5
    return CrossValidation(method, mode, grid, data.names, held_out, np.array(errors), jackknife_se)


def make_folds(n: int, folds: Any, seed: int) -> tuple[Array, ...]:
    """The rows that each fold holds out. Every row is held out exactly once."""
    check_whole("seed", seed, 0)
    if n < 2:
        raise ValueError("cross-validation needs at least 2 rows")
    if isinstance(folds, str) and folds == "loo":
        return tuple(np.arange(n)[:, None])
    if isinstance(folds, str) or not np.iterable(folds):
        check_whole('folds, unless "loo" or a list,', folds, 2, n)
        return tuple(map(np.sort, np.array_split(np.random.default_rng(seed).permutation(n), int(folds))))
    given = [np.array(fold) for fold in folds]
    if all(fold.ndim == 0 for fold in given):
        if len(given) != n:
            raise ValueError(f"folds has {len(given)} labels for {n} rows")
        labels = np.unique(np.array(given), return_inverse=True)[1]
        given = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    whole = all(fold.ndim == 1 and fold.size and fold.dtype.kind in "iu" for fold in given)
    if len(given) < 2 or not whole or not np.array_equal(np.sort(np.concatenate(given)), np.arange(n)):
        raise ValueError(f"folds must be two or more sets of rows that hold each of 0 … {n - 1} exactly once")
    return tuple(given)


def _plan_path(data: Data, method: str, s: Any, mode: str | None, options: Any) -> tuple[str, Array, Fitter]:
    chosen = mode or ("step" if method in ("lar", "stepwise") else "fraction")
    check_choice("mode", chosen, MODES)
    if s is not None:
        grid = check_not_negative("s", s).flatten()
    elif chosen == "fraction":
        grid = np.linspace(0, 1, 100)
    else:
        whole = paths.lars(data, None, method, **options)
        knots = {"step": np.arange(whole.steps + 1), "norm": whole.norm, "lambda": whole.lambda_}
        grid = knots[chosen].copy()

    def fitter(rows: Data) -> tuple[Fit, Array]:
        path = paths.lars(rows, None, method, **options)
        spans = {"step": (0, path.steps), "norm": (0, path.norm.max()), "lambda": (path.lambda_.min(), np.inf)}
        if chosen == "norm" and path.lambda_[-1] == 0:
            del spans["norm"]  # past its greatest norm, a whole path gives its end
        return path, path.coef(np.clip(grid, *spans.get(chosen, (0, np.inf))), chosen)

    return chosen, grid, fitter


def _plan_components(data: Data, method: str, s: Any, mode: str | None, options: Any) -> tuple[str, Array, Fitter]:
    check_choice("mode", mode or "ncomp", ("ncomp",))
    most = options.pop("ncomp", None)
    if most is not None:
        check_whole("ncomp", most, 0)
    if s is None:
        s = np.arange((min(len(data.y) - 2, len(data.names)) if most is None else most) + 1)
    values = check_not_negative("s", s).flatten()
    if not (np.isfinite(values) & (values == np.floor(values))).all():
        raise ValueError(f"s must be whole numbers of components, not {s!r}")
    grid = values.astype(int)

    def fitter(rows: Data) -> tuple[Fit, Array]:
        fit = derived.fit_components(rows, None, method, int(grid.max()), scores=False, **options)
        return fit, fit.beta[grid]

    return "ncomp", grid, fitter


def _plan_ridge(data: Data, method: str, s: Any, mode: str | None, options: Any) -> tuple[str, Array, Fitter]:
    check_choice("mode", mode or "lambda", ("lambda",))
    lambdas = options.pop("lambdas", s)
    grid = ridge(data, None, **options).lambda_ if lambdas is None else check_not_negative("s", lambdas).flatten()

    def fitter(rows: Data) -> tuple[Fit, Array]:
        fit = ridge(rows, None, grid, **options)
        return fit, fit.beta

    return "lambda", grid, fitter
