"""What a table's labels, or the caller, say about where its rows are."""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.model import Model
from larscheck.identify.offer import Claim, Offer
from larscheck.identify.units import to_glmnet, to_sklearn
from larscheck.verdicts.residuals import ROUNDING

TO_THEIR_UNITS = {"s": to_glmnet, "alpha": to_sklearn}
PATH_MODES = ("lambda", "step", "fraction", "norm")


def claim_on(offer: Offer, convention: Model) -> Claim | None:
    """The claim, if it means something for this method."""
    if convention.has_components:
        modes: tuple[str, ...] = ("ncomp",)
    else:
        modes = ("lambda", "df") if convention.is_ridge else PATH_MODES
        modes += tuple(TO_THEIR_UNITS) * convention.has_penalty
    return offer.claim if offer.claim and offer.claim.mode in modes else None


def may_be_sequence(offer: Offer, convention: Model) -> bool:
    """Whether the rows may be meant as all the models in turn: each knot, or each number of components."""
    claim, rows = claim_on(offer, convention), offer.answer.beta
    if convention.is_ridge or convention.l2_per_lambda:
        return False
    if offer.grid is not None:
        return not offer.grid
    if claim is None:
        return len(rows) != 1 or not offer.complete or _cancels(rows[0], offer.data.X)
    if claim.mode == "ncomp":
        return len(rows) > 1 and claim.values[0] <= 1 and bool((np.diff(claim.values) == 1).all())
    is_of_knots = claim.mode == "step" or (claim.mode == "lambda" and not convention.has_penalty)
    return is_of_knots and len(rows) > 1 and (claim.values[0] == 0 or not rows[0].any())


def _cancels(beta: Array, X: Array) -> bool:
    """Whether coefficients add up to no fit but rounding. They have no place on a path but its start."""
    return bool(np.linalg.norm(X @ beta) < ROUNDING * np.linalg.norm(abs(X) @ abs(beta)))


def claimed_lambdas(claim: Claim, offer: Offer, convention: Model) -> Array | None:
    """In larsref's units, if the claim is of penalties."""
    if claim.mode == "lambda" and "lambdas" in DEFINITIONS[convention.method].options:
        return claim.values
    if claim.mode not in TO_THEIR_UNITS:
        return None
    # Their number is the sum of both penalties, so it is a linear function of our λ.
    plain = replace(convention, l2=0)
    slope = TO_THEIR_UNITS[claim.mode](plain.at_lambda(1), offer.sample).size
    at_zero = TO_THEIR_UNITS[claim.mode](convention.at_lambda(0), offer.sample).size
    if claim.mode == "s" and (factors := offer.penalty_factor) is not None:
        slope *= np.where(factors < np.inf, factors, 1).mean()  # glmnet rescales the factors to a mean of 1
    return np.maximum(claim.values - at_zero, 0) / slope
