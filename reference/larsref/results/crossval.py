"""The result of larsref.cv."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from larsref import limits
from larsref.inputs import check_new_data, check_not_negative
from larsref.results import views
from larsref.results.cautions import cautions
from larsref.results.errors import leave_one_out_residuals, mean_square
from larsref.results.fit import Result, Stop
from larsref.results.grid import coefficients_at
from larsref.results.held_out import HeldOut
from larsref.text.symbols import Array
from larsref.units import check_mode, position

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """The prediction error at each value of a grid s.

    Several responses are a last axis of everything that is in the units of y. `error` and `se` are of their mean.
    `adjusted_rmsep`, `scaled_jackknife_se` and `one_sigma` are those of R's pls, and are None for other methods.
    """

    method: str
    mode: str  # what s measures
    s: Array
    names: tuple[str, ...]
    response_names: tuple[str, ...]  # only if there are several
    folds: tuple[Array, ...]  # the rows that each fold holds out
    fold_weights: Array  # the total weight of those rows; without weights, their number
    fold_errors: Array  # each fold's mean squared error, a row for each fold
    fold_stops: tuple[Stop, ...]  # why each fold's fit ended
    reached: Array  # False at each s that a fit gave up before. Such an s is never chosen
    fit: Any  # to all rows
    y: Array
    test_rmsep: Array | None  # of `fit` on the test set, if there is one
    adjusted_rmsep: Array | None  # R's adjCV
    jackknife_se: Array  # of each coefficient, from its spread over the folds; a row for each s
    scaled_jackknife_se: Array | None  # the same per scaled column, with each fold in its own scale, as in R
    _held_out: tuple[HeldOut, ...]

    @property
    def error(self) -> Array:
        """The mean of the folds' mean squared errors, as in R's cv.lars."""
        error: Array = (self._shares[:, None] * self._errors).sum(axis=0)  # unlike a product, equal columns stay equal
        return error

    @property
    def se(self) -> Array:
        """The standard error of `error`."""
        top = self.fold_errors.max() or 1  # squared errors could overflow when squared again
        variance = self._shares @ ((self._errors - self.error) / top) ** 2
        se: Array = (variance / (len(self.folds) - 1)) ** 0.5 * top
        return se

    @property
    def rmsep(self) -> Array:
        """The root mean squared error over all held-out rows, as in R's pls."""
        rmsep: Array = np.average(self.fold_errors, axis=0, weights=self.fold_weights / self.fold_weights.max()) ** 0.5
        return rmsep

    @property
    def best(self) -> Any:
        """The s of least error. It remembers its mode, so `path.coef(result.best)` needs none."""
        return self._simplest(self.error <= self.error[self._least])

    @property
    def one_se(self) -> Any:
        """The simplest s whose error is within one standard error of the least."""
        return self._simplest(self.error <= self.error[self._least] + self.se[self._least])

    @cached_property
    def one_sigma(self) -> Any:
        """R's selectNcomp(…, "onesigma"), which is for one response.

        It is the fewest components whose RMSEP, less the standard error of their mean residual, is not above
        the least RMSEP. As in R, the empty model leaves one row out at a time.
        """
        if self.mode != "ncomp" or self.response_names:
            return None
        weights = np.ones(len(self.y)) if self.fit.row_weights is None else self.fit.row_weights
        residuals = self.y[:, None] - self.predictions_at(self.s)
        residuals[:, self.s == 0] = leave_one_out_residuals(self.y, weights, self.fit.options.intercept)[:, None]
        residuals, weights = residuals[weights > 0], weights[weights > 0]
        rmsep = mean_square(residuals, weights) ** 0.5
        variance = mean_square(residuals - np.average(residuals, axis=0, weights=weights), weights)
        return self._simplest(rmsep - (variance / (len(weights) - 1)) ** 0.5 <= rmsep[self.reached].min())

    @cached_property
    def predictions(self) -> Array:
        """Each row as it is predicted by the fold that held it out, with a column for each s. NaN at weight 0."""
        predictions = self.predictions_at(self.s)
        predictions.flags.writeable = False
        return predictions

    def predictions_at(self, s: Any = None) -> Array:
        """The held-out predictions at `best`, or at s: one point of the grid, or a list of them."""
        values = self._checked(s)
        matches = values.reshape(-1, 1) == self.s
        if len(absent := values.ravel()[~matches.any(axis=1)]):
            raise ValueError(f"s = {absent[0]:g} is not in the grid, so no row was predicted at it")
        limits.check_size(self.y.size, values.size, None, "the table of held-out predictions")
        predictions = np.full((len(self.y), values.size, *self.y.shape[1:]), np.nan)
        for rows, held_out in zip(self.folds, self._held_out, strict=True):
            predictions[rows] = held_out.at(matches.argmax(axis=1))
        return predictions if values.ndim else predictions[:, 0]

    def coef(self, s: Any = None) -> Array:
        """The coefficients of the fit to all rows at `best`, or at s: one position in `mode`, or a list of them."""
        values = self._checked(s)
        beta = coefficients_at(self.fit, values.ravel(), self.mode)
        return beta if values.ndim else np.asarray(beta[0])

    def intercept(self, s: Any = None) -> Any:
        """The intercept that goes with `coef(s)`."""
        return self.predict(np.zeros((1, len(self.names))), s)[0]

    def predict(self, X_new: Any, s: Any = None) -> Array:
        """The predictions of the fit to all rows at `best`, or at s, with a column for each s if there are several."""
        centred = check_new_data(X_new, self.names, self.fit.named) - self.fit.x_mean
        variables = -2 if self.response_names else -1
        predicted: Array = np.tensordot(centred, self.coef(s), axes=(1, variables)) + self.fit.y_mean
        return predicted

    def summary(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {"error": self.error, "se": self.se}
        for name in ("rmsep", "adjusted_rmsep", "test_rmsep"):
            if (values := getattr(self, name)) is not None:
                headings = [f"{name} {response}" for response in self.response_names] or [name]
                columns |= dict(zip(headings, values.reshape(len(self.s), -1).T, strict=True))
        if not self.reached.all():
            columns["reached"] = self.reached.astype(int)
        return pd.DataFrame(columns, index=pd.Index(self.s, name=self.mode))

    to_frame = summary

    def plot(self, ax: "Axes | None" = None, response: str | None = None) -> "Axes":
        """The error at each point of the grid. `response` picks one of several, by name."""
        return views.current.plot(self, ax=ax, response=response)

    def headline(self) -> str:
        choices = (
            f"{len(self.folds)}-fold cross-validation of {self.method}: least error at {self.mode} "
            f"{self.best:.6g}; within one standard error from {self.mode} {self.one_se:.6g}."
        )
        return " ".join([choices, *cautions(self)])

    def _checked(self, s: Any) -> Array:
        """Positions in this mode. The default is `best`."""
        s = self.best if s is None else s
        check_mode("s", s, self.mode)
        values = check_not_negative("s", s)
        return np.asarray(s) if self.mode == "ncomp" else values

    @property
    def _least(self) -> int:
        """The place in the grid of the least error."""
        return int(np.where(self.reached, self.error, np.inf).argmin())

    @property
    def _errors(self) -> Array:
        """The folds' errors, as a mean over the responses."""
        return self.fold_errors.mean(axis=2) if self.response_names else self.fold_errors

    @property
    def _shares(self) -> Array:
        """How much each fold counts in `error`: as the mean weight of its rows, whatever their number."""
        means = self.fold_weights / [len(fold) for fold in self.folds]
        shares: Array = means / means.sum()
        return shares

    def _simplest(self, is_good: Array) -> Any:
        good = self.s[is_good & self.reached]
        return position((good.max() if self.mode == "lambda" else good.min()).item(), self.mode)
