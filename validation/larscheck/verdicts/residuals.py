"""How well an answer meets the definition. That names a fault, but a small residual does not make an answer right."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence
from larscheck.definitions.outcomes import Outcome, Violation
from larscheck.verdicts.problem import Problem

ROUNDING = THRESHOLD * EPSILON["float64"]
LEVELS = [10.0**power for power in range(-15, 0)]


@dataclass(frozen=True)
class Residuals:
    problem: Problem
    e: Evidence  # with the answer's rows
    lambdas: Array | None
    steps: Array | None  # where each row is among the true ones, if they are separate models
    true_rows: Array
    _found: dict[tuple[float, float], list[Violation]] = field(default_factory=dict)  # each response asks again

    def violations(self, level: float, tolerance: float = 0) -> list[Violation]:
        """Where the definition fails by more than this share of ‖y‖ + Σ‖x_j‖|β_j|, the earliest first."""
        if (level, tolerance) not in self._found:
            self._found[level, tolerance] = self._violations(level, tolerance)
        return self._found[level, tolerance]

    def _violations(self, level: float, tolerance: float) -> list[Violation]:
        if not (is_finite := np.isfinite(self.e.c)).all():
            return [self.problem.definition.whole.broken_at(int(np.argwhere(~is_finite)[0, 0]))]
        problem, e = self.problem, self.e.at(level / THRESHOLD, tolerance)
        if self.steps is not None:
            return self._among_true_rows(e, self.steps)
        if self.lambdas is None:
            outcomes = problem.definition.check_rows(e, problem.t, complete=problem.max_steps is None)
        else:
            outcomes = problem.definition.check_at_lambdas(e, self.lambdas)
        return _earliest_first(outcomes)

    def _among_true_rows(self, e: Evidence, steps: Array) -> list[Violation]:
        """The definition is of a whole sequence. So each model is put in its place in the true one."""
        rows: dict[float, Array] = dict(enumerate(self.true_rows[: math.ceil(steps.max()) + 1]))
        for step, row in zip(steps.tolist(), e.beta, strict=True):
            # The checks are of the moves from row 0. So a row that is said to be there, but is not, comes just after.
            rows[step or EPSILON["float64"] * (row != rows[0]).any()] = row
        places = sorted(rows)
        sequence = replace(e, beta=np.array([rows[place] for place in places]))
        violations = _earliest_first(self.problem.definition.check_rows(sequence, None, complete=False))
        return [replace(each, step=int(abs(steps - places[each.step]).argmin())) for each in violations]

    @cached_property
    def level(self) -> float:
        """The least power of ten to which the definition holds."""
        return next((level for level in LEVELS if not self.violations(level)), 1.0)

    def holds_to(self, level: float) -> bool:
        """At this level or a finer one. A coarse level can take a weak direction of X for none, and blame β there."""
        return not self.violations(level) or self.level <= level

    def meets(self, tolerance: float) -> bool:
        """Whether a solver with this tolerance may have stopped here, by its correlations or by its duality gap."""
        if self.lambdas is not None:
            gaps = self.problem.definition.duality_gaps(self.e, self.lambdas)
            if (gaps <= tolerance * self.e.bare_y_length**2).all():
                return True
        return not self.violations(ROUNDING, tolerance)

    def blame(self, step: int, response: int, coarsest: float, finest: float) -> Violation | None:
        """The plainest violation by the step after this one, between two levels.

        One wrong response can make the others seem to break the definition, so theirs do not count.
        """
        for level in reversed(LEVELS):
            if finest <= level <= max(coarsest, 10 * finest):
                found = [each for each in self.violations(level) if each.response in (None, response + 1)]
                if found and found[0].step <= step + 1:
                    return found[0]
        return None


def _earliest_first(outcomes: list[Outcome]) -> list[Violation]:
    return sorted((o.violation for o in outcomes if o.violation), key=lambda violation: violation.step)
