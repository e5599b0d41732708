"""Read a penalty from the correlations that each row leaves, with no path to compare it with.

At the solution, an active variable has c_j = λ·sign(β_j) + l2·β_j, and no other has |c_j| above λ. A solver that stops
early comes near to that, even where its β is still far from the true one.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array, Evidence
from larscheck.identify.model import GLMNET, Model
from larscheck.identify.offer import Offer
from larscheck.verdicts.arguments import MOST_TOLERANCE
from larscheck.verdicts.excuses import ENOUGH
from larscheck.verdicts.problem import Problem

GLMNET_MOVE = 1e-7**0.5  # glmnet stops when no coefficient moves the fit by more than this share of ‖y‖
DEFAULT_TOLERANCE = 1e-3  # the next power of ten


class Balance(NamedTuple):
    """How well a penalty balances the correlations. Each error is relative to ‖x_j‖‖y‖."""

    lambdas: Array  # one for each row
    worst: float
    left: float  # the length of all the errors of the active variables
    before: float  # the same without the penalty
    checks: int  # the active variables, less the numbers that were found from them

    @property
    def share_left(self) -> float:
        return self.left / self.before if self.before else 1.0

    @property
    def tolerance(self) -> float:
        """That of a solver which leaves this much. The λ that it was given may leave twice as much as the best one."""
        return float(np.clip(float(f"{2 * self.worst:.0e}"), DEFAULT_TOLERANCE, MOST_TOLERANCE))

    def holds(self, tolerance: float) -> bool:
        """Near least squares all correlations are small, so the penalty must also explain them."""
        return self.worst <= tolerance and is_explained(self.share_left)


def loosest(offer: Offer, convention: Model, at_its_label: bool = True) -> float:
    """The tolerance that its solver may have had. At an s that it was not fitted at, glmnet also interpolates."""
    if at_its_label and offer.claim is not None and offer.claim.mode == "s":
        return MOST_TOLERANCE
    # In ridge every variable moves in each round, and each move disturbs the correlations of the others.
    moves = len(offer.data.names) if convention.is_ridge and offer.library == GLMNET else 1
    return max(DEFAULT_TOLERANCE, min(moves * GLMNET_MOVE, MOST_TOLERANCE), offer.terms.tolerance or 0)


def is_explained(share_left: float) -> bool:
    """Whether no more than a tenth of a sum of squares is left."""
    return share_left**2 <= 0.1


def is_no_accident(share_left: float, checks: int) -> bool:
    """Each number that agrees to d digits gives d digits of evidence. Together they must give as many as pass."""
    return checks > 0 and is_explained(share_left) and bool(share_left**checks <= ENOUGH)


def evidence_of(problem: Problem) -> Evidence:
    if problem.definition.needs_lambdas:
        problem = replace(problem, lambdas=np.zeros(1))
    return problem.evidence(problem.X, problem.y, EPSILON["float64"])


def balance_of(e: Evidence, convention: Model) -> Balance:
    """For a method that has a penalty."""
    if convention.is_ridge:
        return _balance(e, e.beta, np.ones(e.beta.shape, dtype=bool))
    return _lasso_balance(e, convention.l2_per_lambda)


def _lasso_balance(e: Evidence, l2_per_lambda: float) -> Balance:
    active = (e.beta != 0) | e.unpenalised
    found = _balance(e, (np.sign(e.beta) + l2_per_lambda * e.beta) * e.penalised, active)
    outside = np.where(active, 0, e.c if e.positive else abs(e.c))
    lambdas = np.where((active & e.penalised).any(axis=1), found.lambdas, outside.max(axis=1, initial=0))
    too_high = float(((outside - lambdas[:, None]) / _units(e)).max())
    is_barred = e.positive and (e.beta < 0).any()
    return found._replace(lambdas=lambdas, worst=np.inf if is_barred else max(found.worst, too_high))


def net_penalties(e: Evidence) -> tuple[float, float] | None:
    """The l2 that suits all rows best, and the multiple of each row's λ that does.

    Each row with more active variables than the two unknowns gives c = λ·sign(β) + l2·β by least squares.
    """
    rows = np.count_nonzero(e.beta, axis=1) > 2
    beta, c = e.beta[rows], np.where(e.beta != 0, e.c, 0)[rows]
    signs, beta, c = (values / _units(e) for values in (np.sign(beta), beta, c))
    rest = beta - signs * _multiple(signs, beta)[:, None]  # the part of β that λ cannot stand in for
    l2 = _multiple(rest, c)
    lambdas = _multiple(signs, c - l2[:, None] * beta)
    weights = (rest * rest).sum(axis=1)  # how well each row shows its l2
    fixed, per_lambda = weights @ l2 / weights.sum(), weights @ (l2 * lambdas) / (weights @ lambdas**2)
    return (float(fixed), float(per_lambda)) if 0 < fixed < np.inf and 0 < per_lambda < np.inf else None


def _multiple(direction: Array, values: Array) -> Array:
    """For each row, the multiple of a direction that is nearest to the values."""
    squares = (direction * direction).sum(axis=1)
    multiples: Array = (values * direction).sum(axis=1) / np.where(squares > 0, squares, 1)
    return multiples


def _balance(e: Evidence, direction: Array, active: Array) -> Balance:
    """Each row's penalty is a multiple of its direction."""
    c, direction = np.where(active, e.c, 0) / _units(e), direction / _units(e)
    lambdas = np.maximum(_multiple(direction, c), 0)
    errors = c - lambdas[:, None] * direction
    checks = int(np.maximum(active.sum(axis=1) - 1, 0).sum())
    return Balance(lambdas, float(abs(errors).max()), float(np.linalg.norm(errors)), float(np.linalg.norm(c)), checks)


def _units(e: Evidence) -> Array:
    units: Array = np.where(e.bare_lengths > 0, e.bare_lengths, np.inf) * e.bare_y_length
    return units
