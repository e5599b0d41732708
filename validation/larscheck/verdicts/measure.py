"""Everything that is measured of one answer. judge.py decides what it means."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from larscheck.definitions.evidence import Array, Evidence
from larscheck.verdicts.distance import Ruler
from larscheck.verdicts.gaps import Gaps, find_gaps, places_at_lambdas
from larscheck.verdicts.printing import IN_FULL, LEAST_DIGITS, Printing, printing_of
from larscheck.verdicts.problem import Answer
from larscheck.verdicts.residuals import ROUNDING, Residuals
from larscheck.verdicts.truth import Truth


@dataclass(frozen=True)
class Measures:
    truth: Truth
    answer: Answer

    @cached_property
    def e(self) -> Evidence:
        return self.truth.evidence.with_rows(self.answer.beta)

    @cached_property
    def residuals(self) -> Residuals:
        return Residuals(self.truth.problem, self.e, self.answer.lambdas)

    @cached_property
    def printing(self) -> Printing:
        """Of β alone, since a large intercept that is rounded to a few decimals has many digits."""
        return printing_of(self.answer.beta)

    @cached_property
    def uncertainty(self) -> Array:
        """Of each entry of β, in the original units."""
        return self.printing.uncertainty(self.answer.beta)

    @cached_property
    def unique(self) -> bool:
        """At λ = 0 every least squares fit solves the lasso, and not only the one at the end of the path."""
        truth, lambdas = self.truth, self.answer.lambdas
        return truth.unique and (lambdas is None or bool(lambdas.all()) or truth.rank == self.e.X.shape[1])

    @cached_property
    def ruler(self) -> Ruler:
        return self.truth.ruler(self.unique)

    @cached_property
    def gaps(self) -> Gaps:
        problem, lambdas = self.truth.problem, self.answer.lambdas
        at = None if lambdas is None else places_at_lambdas(self.truth.lambdas, lambdas)
        uncertainty, complete = self.uncertainty * self.e.x_scale, problem.max_steps is None
        return find_gaps(self.ruler, self.e.beta, uncertainty, problem.definition.is_path, complete, at)

    @cached_property
    def split_error(self) -> float:
        """Where β is not unique, the right fit is not enough: the tied columns must also share it rightly."""
        if self.unique:
            return 0.0
        # The level is a share of the size of β, so a wild β could hide behind it.
        wildness = max(1.0, self.e.sizes.max() / self.truth.evidence.sizes.max())
        error = float(self.residuals.level * wildness)
        return error if error > ROUNDING else 0.0

    @cached_property
    def branch_amplification(self) -> float:
        """From the level to which the definition holds, to the distance from the nearest right answer."""
        return float(self.truth.problem.definition.amplification(self.e) * self.e.sizes.max() / self.ruler.size)

    @cached_property
    def end_error(self) -> float:
        """The distance between the last fits, beyond what the last digits of β explain."""
        explained = self.uncertainty[-1] * self.e.x_scale @ self.ruler.weights
        return max(0.0, float(self.ruler.fit_errors(self.e.beta[-1:], self.truth.evidence.beta[-1:])[0] - explained))

    @cached_property
    def true_intercepts(self) -> Array:
        """Those that go with the answer's own β."""
        x_mean, y_mean = self._means
        intercepts: Array = y_mean - self.answer.beta @ x_mean
        return intercepts

    @cached_property
    def intercept_errors(self) -> Array:
        """For each row, how far a wrong intercept moves the fit, beyond what the last digits explain."""
        errors, given = np.zeros(len(self.answer.beta)), self.answer.intercepts
        if given is not None and len(given):
            x_mean, rows = self._means[0], slice(-len(given), None)
            table = np.column_stack([given, self.answer.beta[rows]])
            printing = printing_of(table)
            uncertainty = (printing if printing.digits >= LEAST_DIGITS else IN_FULL).uncertainty(table)
            explained = (uncertainty + ROUNDING * abs(table)) @ np.append(1, abs(x_mean))
            shifts = np.maximum(abs(given - self.true_intercepts[rows]) - explained, 0)
            errors[rows] = shifts * len(self.e.y) ** 0.5 / self.ruler.size
        return errors

    @cached_property
    def _means(self) -> tuple[Array, float]:
        problem = self.truth.problem
        return problem.X.mean(axis=0) * problem.intercept, problem.y.mean() * problem.intercept
