"""What the methods that make a path have in common.

A path has a row of β for each knot, and is a straight line between knots. It starts at the empty model, and
ends at least squares or where ‖β‖₁ first reaches a bound t.
"""

from abc import abstractmethod
from typing import Any, Literal

import numpy as np
from scipy.linalg import null_space, orth

import larsref
from larscheck.definitions import points
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import CLEAR, EPSILON, THRESHOLD, Array, Evidence, independent_part
from larscheck.definitions.outcomes import Outcome
from larsref import LarsPath, Stop

PLAINLY_INDEPENDENT = 1e-4  # a singular value whose square is far above the rounding of a Gram matrix


class PathDefinition(Definition):
    options: tuple[str, ...] = ("t", "weights")
    r_package = "lars"
    is_path = True
    is_continuous = True
    cv_mode: Literal["step", "fraction"]  # how R's cv.lars names the same point on each fold's path
    norm_can_fall = True  # if so, one value of ‖β‖₁ may name several points on the path

    def check_rows(self, e: Evidence, t: float | None, complete: bool) -> list[Outcome]:
        steps = self.check_steps(e, cut_short=t is not None)
        if t is not None:
            return [points.stops_at_norm(e, t), *steps]  # first, as a wrong stop spoils its step in other ways too
        if complete:
            return [*steps, points.ends_at_least_squares(e)]
        return steps

    @abstractmethod
    def check_steps(self, e: Evidence, cut_short: bool) -> list[Outcome]:
        """The checks of each step. If `cut_short`, the last step may end before its knot."""

    def is_unique(self, e: Evidence) -> bool:
        """β follows from the fit Xβ if, at each knot, the tied columns are linearly independent."""
        return all(_are_independent(e, row) for row in _in_doubt(e, tied_at_knots(e)[:-1]))

    def has_ties(self, e: Evidence) -> bool:
        """Two variables that are not in the fit are both at the top, at some knot before the end."""
        return bool(((tied_at_knots(e) & (e.beta == 0) & e.penalised)[:-1].sum(axis=1) > 1).any())

    def free_directions(self, e: Evidence) -> Array:
        """Those in which the columns that are tied throughout a step cancel.

        Only a step over which Ĉ falls far more than its rounding counts. Lower down, everything seems to tie.
        """
        C, C_unit = e.top
        tied, is_clear = tied_at_knots(e), (C > CLEAR * C_unit)[:, 0]
        if self.is_continuous:
            tied[:-1] &= tied[1:]
            is_clear[:-1] &= (-np.diff(C, axis=0) > CLEAR * C_unit[1:])[:, 0]
        sets = _in_doubt(e, tied[:-1] & is_clear[:-1, None])
        columns = sets.any(axis=0)
        found = np.zeros((int(columns.sum()), 0))
        for row in sets:
            R = np.linalg.qr(e.with_ridge_rows(row) / e.bare_lengths[row], mode="r")  # spares an n × n matrix
            null = null_space(R, rcond=THRESHOLD * EPSILON["float64"])
            if null.size:
                found = orth(np.hstack([found, np.eye(len(found))[:, row[columns]] @ null]), rcond=1 / CLEAR)
        directions = np.zeros((found.shape[1], len(columns)))
        directions[:, columns] = found.T
        return directions

    def branches(self, e: Evidence, t: float | None) -> bool:
        """Where β is not unique, nor is the point at which its norm reaches t."""
        return t is not None and not self.is_unique(e)

    def solve(self, X: Any, y: Any, *, normalize: bool, intercept: bool, digits: int | None, **options: Any) -> Any:
        options.pop("ncomp", None)
        return larsref.lars(X, y, self.name, normalize=normalize, intercept=intercept, digits=digits, **options)

    def asked_of(self, result: LarsPath) -> dict[str, Any]:
        asked = result.options
        # A path may reach t in its last allowed step. If it says so, it is held to t.
        is_cut = asked.max_steps == result.steps and result.stop != Stop.NORM
        return {
            "normalize": asked.normalize,
            "intercept": asked.intercept,
            "positive": asked.positive,
            "t": None if is_cut else asked.t,
            "complete": not is_cut,
            "l2": asked.l2,
            "penalty_factor": None if asked.penalty_factor is None else result.penalty_factor,
        }

    def is_ordinary(self, X: Array, y: Array, fit: LarsPath) -> bool:
        c = abs((y - fit.beta[:-1] @ X.T) @ X)
        at_top = (c >= fit.lambda_[:-1, None] * (1 - 1e-9)).sum(axis=1)
        return self.changes_singly(fit, at_top) and bool(fit.beta[-1].all())

    def changes_singly(self, path: LarsPath, at_top: Array) -> bool:
        """Whether just one thing happens at each knot. `at_top` counts the variables with |c_j| = Ĉ there."""
        entered, _ = count_changes(path)
        # With one change at a time, the top holds the active variables and at most one entrant.
        return bool((entered == 1).all() and (at_top == path.df[:-1] + entered).all())


def tied_at_knots(e: Evidence) -> Array:
    """Which variables have |c_j| = Ĉ at each knot, up to rounding. An unpenalised one counts as tied."""
    C, C_unit = e.top
    at_top = C - (e.c if e.positive else abs(e.c)) <= THRESHOLD * (e.c_unit + C_unit)
    tied: Array = (at_top & e.penalised | e.unpenalised) & (e.bare_lengths > 0)
    return tied


def _in_doubt(e: Evidence, tied: Array) -> Array:
    """The distinct sets, of those tied in each step, that may be dependent. A rank is dear, so the others are spared.

    Columns that all move in one step were independent, or its direction could not have been found.
    """
    at_rest = np.diff(e.beta, axis=0) == 0
    sets, from_the_start = tied[(tied & at_rest).any(axis=1)], e.unpenalised & (e.bare_lengths > 0)
    sets = np.vstack([sets, from_the_start]) if from_the_start.any() else sets
    if len(sets) > 1 and _are_independent(e, sets.any(axis=0)):  # then so is every part of them
        return sets[:0]
    return np.array(list({row.tobytes(): row for row in sets}.values())) if len(sets) else sets


def _are_independent(e: Evidence, columns: Array) -> bool:
    """A Cholesky factor is far cheaper than the singular values, and settles the cases that are plain."""
    X = e.with_ridge_rows(columns) / e.lengths[columns]
    try:
        np.linalg.cholesky(X.T @ X - PLAINLY_INDEPENDENT**2 * np.eye(X.shape[1]))
    except np.linalg.LinAlgError:
        return bool(independent_part(e, columns).size == columns.sum())
    return True


def count_changes(path: LarsPath) -> tuple[Array, Array]:
    """How many variables enter at the start of each step, and how many leave."""
    entered, left = (np.array([len(action[side]) for action in path.actions]) for side in (0, 1))
    return entered, left
