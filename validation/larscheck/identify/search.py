"""Find the conventions under which an offer's numbers are right.

Each is screened in float64. A convention is named only once the judge has accepted the numbers under it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array, Evidence
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.assess import assess
from larscheck.identify.locate import Guide
from larscheck.identify.model import OPTIONS, Model
from larscheck.identify.offer import Offer
from larscheck.identify.penalties import balance_of, evidence_of, is_explained, is_no_accident, loosest, net_penalties
from larscheck.identify.separate import Assessment
from larscheck.verdicts.excuses import FAR

PREPARATIONS = [
    Model(),
    Model(normalize=False),
    Model(intercept=False),
    Model(normalize=False, intercept=False),
    Model(intercept=False, scale_by_sd=True),
]
MOST_JUDGED = 3  # of the conventions that pass the screen


class Candidate(NamedTuple):
    convention: Model
    is_near: bool  # near enough to pass
    error: float


def changes(asked: Model, other: Model) -> dict[str, Any]:
    """The options that make the one convention the other."""
    return {name: getattr(other, name) for name in OPTIONS if getattr(other, name) != getattr(asked, name)}


def screen(offer: Offer, asked: Model) -> list[Candidate]:
    """The conventions that may fit, the likeliest first. Of those that fit well, that is the nearest to `asked`."""
    found: list[Candidate] = []
    with np.errstate(all="ignore"):
        for convention in _conventions(offer, asked):
            # larsref may refuse the data under one convention, which then is not the one.
            with suppress(ValueError, ArithmeticError):
                found += _screened(offer, convention)
    plain = [each.convention for each in found]
    found = [
        each for each in found if not (each.convention.positive and replace(each.convention, positive=False) in plain)
    ]

    def rank(each: Candidate) -> tuple[float, int]:
        return 0 if each.is_near else float(f"{each.error:.1e}"), len(changes(asked, each.convention))

    return sorted(found, key=rank)


def better_than(asked: Model, candidates: list[Candidate]) -> list[Candidate]:
    """Those that explain what this convention leaves."""
    own = [each for each in candidates if not changes(asked, each.convention)]
    if not own:
        return candidates
    if any(each.is_near for each in own):
        return []
    return [each for each in candidates if each.is_near or is_explained(each.error / own[-1].error)]


def certify(offer: Offer, asked: Model, candidates: list[Candidate]) -> Assessment | None:
    """The first other convention that the judge accepts. One that also bears out the labels comes before the rest."""
    recognised = []
    for candidate in [each for each in candidates if changes(asked, each.convention)][:MOST_JUDGED]:
        with suppress(ValueError):  # as for a number of components that it cannot have
            if (found := assess(offer, candidate.convention)).verdict.ok:
                return found
            recognised += [found] * found.is_recognised
    return recognised[0] if recognised else None


def _conventions(offer: Offer, asked: Model) -> Iterator[Model]:
    """Each method with each way to prepare the data. Each needs one fit."""
    intercepts, has_several = offer.answer.intercepts, bool(offer.answer.responses)
    for name, definition in DEFINITIONS.items():
        if has_several and "responses" not in definition.options:
            continue
        if not has_several and name == "simpls" != asked.method:  # it is PLS then
            continue
        if offer.penalty_factor is not None and "penalty_factor" not in definition.options:
            continue
        for preparation in PREPARATIONS:
            if preparation.intercept or intercepts is None or not intercepts.any():
                yield replace(preparation, method=name)
                if "positive" in definition.options and (offer.answer.beta >= 0).all():
                    yield replace(preparation, method=name, positive=True)


def _screened(offer: Offer, convention: Model) -> Iterator[Candidate]:
    """The convention itself, and the same with β in other units or with a ridge term."""
    problem, guide = replace(offer.problem(convention), t=None, ncomp=None), None
    bare = evidence_of(problem) if convention.has_penalty else None
    for scaling in (None, "sample-sd", "sd", "length") if convention.normalize else (None,):
        variant = replace(convention, per_scaled_column=scaling)
        rows = offer.answer_to(variant).beta
        guide = guide or Guide.of(problem)
        if candidate := _by_distance(offer, variant, guide, rows):
            yield candidate
        if bare is not None and not (candidate and candidate.is_near):
            yield from _by_balance(offer, variant, bare.with_rows(rows))


def _by_distance(offer: Offer, convention: Model, guide: Guide, rows: Array) -> Candidate | None:
    middle = rows[[len(rows) // 2]]  # one row is enough to rule out nearly all
    if len(rows) > 1 and not guide.locate(np.concatenate([middle, rows[-1:]])).distance.max() <= FAR + offer.near:
        return None
    distance = float(guide.locate(rows).distance.max())
    definition = DEFINITIONS[convention.method]
    found_from_them = definition.is_continuous or definition.needs_lambdas
    checks = int(np.maximum(np.count_nonzero(rows.reshape(len(rows), -1), axis=1) - found_from_them, 0).sum())
    evidence = max(distance, offer.printing.relative, EPSILON["float64"])
    is_close = distance <= FAR + offer.near and is_no_accident(evidence, checks)
    return Candidate(convention, distance <= offer.near, distance) if is_close else None


def _by_balance(offer: Offer, convention: Model, e: Evidence) -> Iterator[Candidate]:
    """A solver that stopped early, or an elastic net, which is on none of the paths that are known beforehand."""
    plain = balance_of(e, convention)
    if plain.holds(loosest(offer, convention)) and is_no_accident(plain.share_left, plain.checks):
        yield Candidate(convention, False, plain.worst)
    if convention.is_ridge or offer.penalty_factor is not None or not (penalties := net_penalties(e)):
        return
    l2, l2_per_lambda = (float(convention.number(value)) for value in penalties)
    nets = [(replace(convention, l2=l2), replace(e, l2=np.full(len(e.lengths), l2)))]
    nets += [(replace(convention, l2_per_lambda=l2_per_lambda), e)] * (len(e.beta) > 1)
    for net, evidence in nets:
        found = balance_of(evidence, net)
        # It has one more number to adjust, so it must explain what the lasso leaves.
        if (
            found.holds(loosest(offer, convention))
            and plain.left
            and is_no_accident(found.left / plain.left, found.checks - 1)
        ):
            yield Candidate(net, False, found.worst)
