"""What cross-validation keeps of each fold's fit, and the result that it makes of that."""

import numpy as np

from larsref.arithmetic.numbers import to_float
from larsref.crossval.jackknife import Jackknife
from larsref.crossval.sharing import final_norm, fold_factor, total_weight
from larsref.inputs import Data
from larsref.methods.method import Grid
from larsref.results.crossval import CrossValidation
from larsref.results.errors import Rows, leave_one_out_residuals, mean_square, mean_squared_errors
from larsref.results.fit import Fit, Stop
from larsref.results.grid import UNFINISHED, coefficients_at, reaches
from larsref.results.held_out import HeldOut
from larsref.text.symbols import Array


class Tally:
    """The folds so far, on one grid. `whole` is the fit to all rows."""

    def __init__(self, data: Data, whole: Fit, grid: Grid) -> None:
        self.data, self.whole, self.grid = data, whole, grid
        self.has_components = grid.mode == "ncomp"
        self.reached = reaches(whole, grid.s, grid.mode)
        self.stops: list[Stop] = []
        self.weights: list[float] = []
        self.errors: list[Array] = []
        self.predictions: list[HeldOut] = []
        self.final_norms: list[float] = []  # only on a grid of fractions
        shape = (len(grid.s), *whole.beta.shape[1:])
        self.jackknife = Jackknife(shape)
        # Only for components:
        self.scaled_jackknife = Jackknife(shape)
        self.errors_on_all_rows: list[Array] = []

    def add(self, fit: Fit, unseen: Data) -> None:
        """`fit` was made without the rows `unseen`."""
        mode = self.grid.mode
        s = self.grid.s * fold_factor(mode, fit, self.whole)
        beta, rows = coefficients_at(fit, s, mode), Rows.of(unseen)
        self.reached &= reaches(fit, s, mode)
        self.stops.append(fit.stop)
        self.weights.append(float(rows.weights.sum()))
        self.errors.append(mean_squared_errors(rows, fit.x_mean, fit.y_mean, beta))
        self.predictions.append(HeldOut(rows.X - fit.x_mean, fit.y_mean, beta))
        self.jackknife.add(beta)
        if mode == "fraction":
            self.final_norms.append(final_norm(fit, self.whole))
        if self.has_components:
            self.scaled_jackknife.add(beta * (fit.x_scale[:, None] if self.data.response_names else fit.x_scale))
            total = total_weight(self.whole)
            self.errors_on_all_rows.append(fit.rss[s] / total + self.errors[-1] * (self.weights[-1] / total))

    @property
    def carries_over(self) -> bool:
        """Whether the folds' errors at s say something about the model of all rows at s.

        A fraction is a share of the norm at the end of the path. With collinear columns or few rows, that norm can
        be many times greater in the folds than with all rows, or smaller. Then one fraction names unlike models.
        So it does if a path had to give up before its end.
        """
        if self.grid.mode != "fraction":
            return True
        if any(stop in UNFINISHED for stop in (*self.stops, self.whole.stop)):
            return False
        return min(self.final_norms) <= final_norm(self.whole, self.whole) <= max(self.final_norms)

    def result(self, folds: tuple[Array, ...], test: Rows | None) -> CrossValidation:
        whole, (mode, s) = self.whole, self.grid
        if not self.reached.any():
            raise ValueError("X is singular to rounding before any model of s, in a fold or in the fit to all rows")
        test_rmsep = None
        if test is not None:
            test_rmsep = mean_squared_errors(test, whole.x_mean, whole.y_mean, coefficients_at(whole, s, mode)) ** 0.5
        return CrossValidation(
            method=whole.method,
            mode=mode,
            s=s,
            names=self.data.names,
            response_names=self.data.response_names,
            folds=folds,
            fold_weights=np.array(self.weights),
            fold_errors=np.array(self.errors),
            fold_stops=tuple(self.stops),
            reached=self.reached,
            fit=whole,
            y=np.array(to_float(self.data.y)),
            test_rmsep=test_rmsep,
            adjusted_rmsep=self._adjusted_rmsep() if self.has_components else None,
            jackknife_se=self.jackknife.se,
            scaled_jackknife_se=self.scaled_jackknife.se if self.has_components else None,
            _held_out=tuple(self.predictions),
        )

    def _adjusted_rmsep(self) -> Array:
        """The adjusted K-fold estimate of Mevik and Cederkvist (2004).

        A fold's model has seen fewer rows than the model of all rows, so its error is too high. By how much is
        estimated from how much worse the folds' models fit all the rows.
        """
        whole, s = self.whole, self.grid.s
        shares = np.array(self.weights) / sum(self.weights)
        excess = np.tensordot(shares, self.errors_on_all_rows, axes=1) - whole.rss[s] / total_weight(whole)
        adjusted: Array = np.tensordot(shares, self.errors, axes=1) - excess
        # As in R, the empty model leaves one row out at a time, whatever the folds, and is not adjusted.
        y, weights = to_float(self.data.y), Rows.weights_of(self.data)
        adjusted[s == 0] = mean_square(leave_one_out_residuals(y, weights, whole.options.intercept), weights)
        return np.sqrt(adjusted, out=np.full_like(adjusted, np.nan), where=adjusted >= 0)
