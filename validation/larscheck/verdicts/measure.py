"""Everything that is measured of one answer. judge.py decides what it means."""

from collections.abc import Callable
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


def measure(truth: Truth, answer: Answer) -> list["Measures"]:
    """Each response is measured in its own units. The definition is of them all together."""
    true = truth.evidence
    most_size = WILD * np.array([each.sizes.max() for each in true.responses]) if truth.is_known else np.inf
    given = replace(true.with_rows(answer.beta), most_size=most_size)
    residuals = Residuals(truth.problem, given, answer.lambdas, answer.steps, true.beta)
    return [Measures(truth, answer, residuals, k) for k in range(len(true.responses))]


@dataclass(frozen=True)
class Measures:
    """Those of one response."""

    truth: Truth
    whole_answer: Answer
    residuals: Residuals
    response: int
    is_in_full: bool = False  # take it to have all its digits, however few it prints

    @cached_property
    def answer(self) -> Answer:
        return self.whole_answer.of_response(self.response)

    @property
    def e(self) -> Evidence:
        """The standardised problem, with the answer's rows."""
        return self.residuals.e.responses[self.response]

    @property
    def true(self) -> Evidence:
        """The same with the true rows."""
        return self.truth.evidence.responses[self.response]

    @cached_property
    def unique(self) -> bool:
        return self.truth.unique and not self._any_least_squares.any()

    @cached_property
    def _any_least_squares(self) -> Array:
        """The rows at λ = 0, if X lacks full rank. Any least squares β is right there, not only the path's end."""
        is_zero = np.zeros(0, dtype=bool) if self.answer.lambdas is None else self.answer.lambdas == 0
        if self.truth.problem.l2 or not is_zero.any():
            return is_zero & False
        return is_zero & (self.truth.rank < np.count_nonzero(~self.e.left_out))

    @cached_property
    def _places(self) -> Places | None:
        """Where on the truth each row says that it is."""
        lambdas, steps = self.answer.lambdas, self.answer.steps
        if steps is not None:
            return Places.at_steps(np.minimum(steps, len(self.true.beta) - 1))
        if lambdas is None:
            return None
        if self.truth.problem.definition.needs_lambdas:
            return Places.at_rows(len(lambdas))
        return places_at_lambdas(self.truth.lambdas, lambdas)

    @cached_property
    def ruler(self) -> Ruler:
        """At given places, errors are relative to the largest fit that was asked for, not to the end of the path."""
        whole = self.truth.rulers[self.response]
        if self._places is None:
            return whole
        true = self._places.of(self.true.beta)
        share = max(whole.fit_errors(true, 0 * true).max(initial=0), LEAST_SHARE)
        return whole._replace(size=whole.size * share, weights=whole.weights / share)

    def movement(self, eps: float = EPSILON["float64"], seed: int = 0) -> Array:
        """That of the truth, by this answer's ruler."""
        k = self.response
        movement: Array = self.truth.movement(eps, seed)[k] * (self.truth.rulers[k].size / self.ruler.size)
        is_on_a_path = self.answer.lambdas is not None and self.truth.problem.definition.is_path
        if is_on_a_path and self._places is not None:
            np.maximum.at(movement, self._places.next_row, self._movement_at_lambdas(self._places, eps, seed))
        return movement

    def _movement_at_lambdas(self, places: Places, eps: float, seed: int) -> Array:
        """A path may keep its course, and yet come to each point of it at another λ."""
        assert self.answer.lambdas is not None
        moved = self.truth.moved(eps, seed)
        rows = places_at_lambdas(moved.lambda_, self.answer.lambdas).of(self.true.with_rows(moved.beta).beta)
        return self.ruler.beta_errors(rows, places.of(self.true.beta))

    @cached_property
    def gaps(self) -> Gaps:
        gaps = self._gaps(self.ruler)
        for k in np.flatnonzero(self._any_least_squares).tolist():
            error = (self.e.beta[k] - gaps.on_truth.chosen([k]).of(self.true.beta)[0]) * self.ruler.weights
            counted = np.append(self.truth.structure.directions @ error, error[self.e.left_out])
            gaps.beta_error[k] = np.linalg.norm(counted) / gaps.scale[k]
        return gaps

    def fit_distance(self) -> float:
        """The worst error in the fit, if points are paired by their fits alone."""
        return float(self._gaps(self.ruler._replace(by_fit=True)).fit_error.max())

    def _gaps(self, ruler: Ruler) -> Gaps:
        truth, at = self.truth, self._places
        complete = truth.problem.max_steps is None
        return find_gaps(ruler, truth.problem.definition, self.e.beta, self.true.beta, complete, at)

    def sides(self, gap: int) -> tuple[Array, Array, int]:
        """The given and the true β at one of the gaps, in the original units, and where they differ most."""
        given = self.gaps.on_given.chosen([gap]).of(self.e.beta)[0]
        true = self.gaps.on_truth.chosen([gap]).of(self.true.beta)[0]
        j = int(np.nan_to_num(abs(given - true) * self.ruler.weights).argmax())
        return given / self.e.x_scale, true / self.e.x_scale, j

    @cached_property
    def printing(self) -> Printing:
        return self._printing_of(self.whole_answer.beta)

    def _printing_of(self, values: Array) -> Printing:
        return IN_FULL if self.is_in_full else self.answer.printing or printing_of(values)

    @cached_property
    def _used(self) -> Array:
        return np.union1d(self.e.used, self.true.used)

    @cached_property
    def printed(self) -> Array:
        """How far each row may have moved when it was printed. A 0 may be a small value, if the truth has one."""
        used = self._used
        uncertainty = self.printing.uncertainty(self.answer.beta[:, used])
        moves = lengths(uncertainty * (self.e.x_scale * self.ruler.weights)[used])
        # Where β is not unique, it can be huge in a direction that does not count. Such rounding is its own fault.
        sizes, true_sizes = (lengths(side.beta * self.ruler.weights) for side in (self.e, self.true))
        most = WILD * max(true_sizes.max(), 1)
        return np.where(sizes > most, moves * (most / sizes), moves)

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
        whole = np.append(self.whole_answer.beta[rows], np.ravel(self.whole_answer.intercepts))  # type: ignore[arg-type]
        printing = self._printing_of(whole)
        printed = (printing if printing.digits >= LEAST_DIGITS else IN_FULL).uncertainty(table) @ weights
        # ȳ − x̄β has rounding of its own, so no intercept is known to be nearer than that.
        rounding = EPSILON["float64"] * abs(table) @ weights
        # A mean near 0 is rounded as the values are that cancel in it.
        x_size, y_size = self._means_of(abs)
        in_means = EPSILON["float64"] * (y_size + abs(table[:, 1:]) @ x_size)
        shifts = np.maximum(abs(given - self.true_intercepts[rows]), rounding / 4)
        row_weights = self.truth.problem.weights
        to_fit = (len(self.e.y) if row_weights is None else row_weights.sum()) ** 0.5 / self.ruler.size
        return np.nan_to_num(shifts * to_fit, nan=np.inf), (printed + SUM_ROUNDINGS * (rounding + in_means)) * to_fit

    @cached_property
    def _means(self) -> tuple[Array, float]:
        return self._means_of(np.asarray)

    def _means_of(self, change: Callable[[Array], Array]) -> tuple[Array, float]:
        """x̄ and ȳ after a change to each value, or 0 if nothing is centred."""
        problem = self.truth.problem
        y = problem.y.reshape(len(problem.y), -1)[:, self.response]
        x_mean, y_mean = (np.average(change(values), axis=0, weights=problem.weights) for values in (problem.X, y))
        return x_mean * problem.intercept, y_mean * problem.intercept
