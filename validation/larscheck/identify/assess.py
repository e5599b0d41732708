"""Judge an offer under one convention, as a whole sequence of models or as separate ones."""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.identify import notes
from larscheck.identify.claims import claim_on, may_be_sequence
from larscheck.identify.locate import Location
from larscheck.identify.model import Model
from larscheck.identify.offer import Claim, Offer
from larscheck.identify.separate import Assessment, Separate
from larscheck.verdicts.excuses import FAR
from larscheck.verdicts.verdict import UNDECIDED
from larscheck.verdicts.verify import judge_rows


def assess(offer: Offer, convention: Model) -> Assessment:
    with np.errstate(all="ignore"):  # an answer may hold anything
        if may_be_sequence(offer, convention):
            found = _as_sequence(offer, convention)
        else:
            found = _as_separate(Separate(offer, convention))
    if offer.claim and not offer.claim.option and not claim_on(offer, convention):
        return found.noting(notes.labels_not_checked(offer.claim, convention))
    return found


def _as_sequence(offer: Offer, convention: Model) -> Assessment:
    """Rows that fail as a sequence may be a grid. But knots of the path are a path, even if some are missing."""
    verdict = judge_rows(offer.problem(convention), offer.answer_to(convention), offer.terms, offer.complete)
    whole = Assessment(convention, verdict, is_recognised=verdict.ok)
    if verdict.ok or verdict.excused or not verdict.certified or offer.grid is False or not offer.answer.beta.any():
        return whole
    rows = Separate(offer, convention)
    if not rows.is_plausible or not (grid := _as_separate(rows)).is_recognised:
        return whole
    if convention.has_components or _are_knots(rows.location, offer):
        return replace(grid, verdict=verdict, notes=(notes.not_the_whole_sequence(offer, convention),))
    return grid.noting(notes.GRID)


def _are_knots(location: Location, offer: Offer) -> bool:
    """Whether at least half of the rows are, apart from those at the two ends.

    A row with one variable does not count. Even a wrong value of its coefficient lies on the first segment.
    """
    has_several = np.count_nonzero(offer.answer.beta, axis=1) > 1
    is_inner = has_several & (np.minimum(location.to_start, location.to_end) > offer.near)
    is_knot = (location.steps % 1 == 0) | (location.to_knot <= offer.near)
    return bool(2 * (is_knot & is_inner).sum() >= is_inner.sum())


def _as_separate(rows: Separate) -> Assessment:
    claim = claim_on(rows.offer, rows.convention)
    return _as_claimed(rows, claim) if claim else _as_found(rows)


def _as_found(rows: Separate) -> Assessment:
    """A place that was found from the numbers cannot be wrong, so what is left to check is said plainly."""
    found = rows.where_they_are
    if not found.verdict.ok:
        return found
    if end := rows.shared_end:
        summary = notes.shows_nothing(end, rows.offer, found.models[0])
        return replace(found, verdict=replace(found.verdict, outcome=UNDECIDED, ok=False, summary=summary), end=end)
    return found.noting(notes.place_was_found(rows.offer, rows.convention))


def _as_claimed(rows: Separate, claim: Claim) -> Assessment:
    lambdas, steps = rows.claimed(claim)
    claimed = replace(rows.at(lambdas, steps), is_claimed=True)
    if claimed.verdict.ok:
        return replace(claimed, end=rows.shared_end)
    if not rows.is_plausible:
        return claimed
    found = rows.where_they_are
    if lambdas is not None and not _is_elsewhere(rows, lambdas) and (loose := rows.stopped_early(lambdas)):
        # Whoever states λ can also declare a tolerance, so the verdict stays as it is.
        return replace(loose, verdict=claimed.verdict if claim.option else loose.verdict, is_claimed=True)
    if not found.is_recognised or claimed.verdict.excused:
        return claimed
    told = notes.contradiction(claim, found.models, rows.offer)
    return replace(found, verdict=claimed.verdict, notes=(told, *found.notes), is_claimed=True)


def _is_elsewhere(rows: Separate, lambdas: Array) -> bool:
    """Whether the rows are right at other λ. A solver that stops early does not land on the path."""
    return rows.where_they_are.verdict.ok and not np.allclose(rows.places, lambdas, rtol=FAR, atol=0)
