"""Everything that is measured of one answer. judge.py decides what it means."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array, Evidence
from larscheck.verdicts.distance import Places, Ruler, lengths
from larscheck.verdicts.gaps import Gaps, find_gaps, places_at_lambdas
from larscheck.verdicts.printing import IN_FULL, LEAST_DIGITS, Printing, printing_of
from larscheck.verdicts.problem import Answer
from larscheck.verdicts.residuals import Residuals
from larscheck.verdicts.truth import Truth

SUM_ROUNDINGS = 16
LEAST_SHARE = 1e-3  # just below the greatest λ, β is a small difference, and the last digit of λ shows in it
WILD = 10  # rounding is allowed for in a β of up to this many times the true size


@dataclass(frozen=True)
class Measures:
    truth: Truth
    answer: Answer
    is_in_full: bool = False  # take it to have all its digits, however few it prints

    @cached_property
    def e(self) -> Evidence:
        """The standardised problem, with the answer's rows."""
        true = self.truth.evidence
        most_size = WILD * true.sizes.max() if self.truth.is_known else np.inf
        return replace(true.with_rows(self.answer.beta), most_size=most_size)

    @cached_property
    def residuals(self) -> Residuals:
        return Residuals(self.truth.problem, self.e, self.answer.lambdas)

    @cached_property
    def unique(self) -> bool:
        return self.truth.unique and not self._any_least_squares.any()

    @cached_property
    def _any_least_squares(self) -> Array:
        """The rows at λ = 0, if X lacks full rank. Any least squares β is right there, not only the path's end."""
        is_zero = np.zeros(0, dtype=bool) if self.answer.lambdas is None else self.answer.lambdas == 0
        return is_zero & (is_zero.any() and self.truth.rank < self.e.X.shape[1])

    @cached_property
    def _at_lambdas(self) -> Places | None:
        lambdas = self.answer.lambdas
        return None if lambdas is None else places_at_lambdas(self.truth.lambdas, lambdas)

    @cached_property
    def ruler(self) -> Ruler:
        """At given λ, errors are relative to the largest fit that was asked for, and not to the end of the path."""
        whole = self.truth.ruler
        if self._at_lambdas is None:
            return whole
        true = self._at_lambdas.of(self.truth.evidence.beta)
        share = max(whole.fit_errors(true, 0 * true).max(initial=0), LEAST_SHARE)
        return whole._replace(size=whole.size * share, weights=whole.weights / share)

    def movement(self, eps: float = EPSILON["float64"], seed: int = 0) -> Array:
        """That of the truth, by this answer's ruler."""
        return self.truth.movement(eps, seed) * (self.truth.ruler.size / self.ruler.size)

    @cached_property
    def gaps(self) -> Gaps:
        gaps, given, true = self._gaps(self.ruler), self.e.beta, self.truth.evidence.beta
        for k in np.flatnonzero(self._any_least_squares):
            in_the_fit = self.truth.structure.directions @ ((given[k] - true[-1]) * self.ruler.weights)
            gaps.beta_error[k] = np.linalg.norm(in_the_fit) / gaps.scale[k]
        return gaps

    def fit_distance(self) -> float:
        """The worst error in the fit, if points are paired by their fits alone."""
        return float(self._gaps(self.ruler._replace(by_fit=True)).fit_error.max())

    def _gaps(self, ruler: Ruler) -> Gaps:
        truth, at = self.truth, self._at_lambdas
        complete = truth.problem.max_steps is None
        return find_gaps(ruler, truth.problem.definition, self.e.beta, truth.evidence.beta, complete, at)

    def sides(self, gap: int) -> tuple[Array, Array, int]:
        """The given and the true β at one of the gaps, in the original units, and where they differ most."""
        given = self.gaps.on_given.chosen([gap]).of(self.e.beta)[0]
        true = self.gaps.on_truth.chosen([gap]).of(self.truth.evidence.beta)[0]
        j = int(np.nan_to_num(abs(given - true) * self.ruler.weights).argmax())
        return given / self.e.x_scale, true / self.e.x_scale, j

    @cached_property
    def printing(self) -> Printing:
        return IN_FULL if self.is_in_full else printing_of(self.answer.beta)

    @cached_property
    def _used(self) -> Array:
        return np.union1d(self.e.used, self.truth.evidence.used)

    @cached_property
    def printed(self) -> Array:
        """How far each row may have moved when it was printed. A 0 may be a small value, if the truth has one."""
        used = self._used
        uncertainty = self.printing.uncertainty(self.answer.beta[:, used])
        return lengths(uncertainty * (self.e.x_scale * self.ruler.weights)[used])

    @property
    def printed_in_fit(self) -> Array:
        """An error of length 1 in k scaled coefficients moves the fit by at most √k."""
        moves: Array = self.printed * len(self._used) ** 0.5
        return moves

    @cached_property
    def true_intercepts(self) -> Array:
        """Those that go with the answer's own β."""
        x_mean, y_mean = self._means
        intercepts: Array = y_mean - self.answer.beta @ x_mean
        return intercepts

    def intercept_errors(self, given: Array) -> tuple[Array, Array]:
        """How far each intercept moves the fit, and how much of that the last printed digits can explain."""
        rows = slice(len(self.answer.beta) - len(given), None)
        table, weights = np.column_stack([given, self.answer.beta[rows]]), np.append(1, abs(self._means[0]))
        printing = IN_FULL if self.is_in_full else printing_of(table)
        printed = (printing if printing.digits >= LEAST_DIGITS else IN_FULL).uncertainty(table) @ weights
        # ȳ − x̄β has rounding of its own, so no intercept is known to be nearer than that.
        rounding = EPSILON["float64"] * abs(table) @ weights
        shifts = np.maximum(abs(given - self.true_intercepts[rows]), rounding / 4)
        to_fit = len(self.e.y) ** 0.5 / self.ruler.size
        return np.nan_to_num(shifts * to_fit, nan=np.inf), (printed + SUM_ROUNDINGS * rounding) * to_fit

    @cached_property
    def _means(self) -> tuple[Array, float]:
        problem = self.truth.problem
        return problem.X.mean(axis=0) * problem.intercept, problem.y.mean() * problem.intercept
