"""Judge rows that are separate models, each at its own λ, step or number of components."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.identify import notes
from larscheck.identify.claims import claimed_lambdas
from larscheck.identify.locate import Guide, Location
from larscheck.identify.model import Model
from larscheck.identify.offer import Claim, Offer
from larscheck.identify.penalties import Balance, balance_of, evidence_of, loosest
from larscheck.verdicts.excuses import FAR
from larscheck.verdicts.judge import worst_of
from larscheck.verdicts.problem import Answer, Problem, Terms
from larscheck.verdicts.reach import SPARE_STEPS
from larscheck.verdicts.truth import find_truth
from larscheck.verdicts.verdict import Verdict
from larscheck.verdicts.verify import judge_rows
from larsref import Stop

MOST_SHOWN, LEAST_SHOWN = 7, 3  # digits of a penalty


@dataclass(frozen=True)
class Assessment:
    convention: Model
    verdict: Verdict  # on the numbers together with all that was said of them
    models: tuple[Model, ...] = ()  # one for each row, if they are separate models
    is_recognised: bool = False  # the numbers are this convention's, even if a label is wrong or digits are lacking
    is_claimed: bool = False  # the verdict is at the places that were given, and not at those that were found
    stopped_early: bool = False  # they lack digits, as those of a solver at its default tolerance do
    end: str | None = None  # what the rows are, if every method has them
    notes: tuple[str, ...] = ()

    def noting(self, note: str) -> "Assessment":
        return replace(self, notes=(*self.notes, note))


class Separate:
    """The rows of an offer under one convention. Nothing is computed before it is asked for."""

    def __init__(self, offer: Offer, convention: Model) -> None:
        self.offer, self.convention = offer, convention
        self.problem = replace(offer.problem(convention), t=None, ncomp=None)
        self.answer = offer.answer_to(convention)

    @cached_property
    def guide(self) -> Guide:
        """At a tie, float64 may count the steps of a path otherwise than the truth does."""
        goes_by_steps = not (self.convention.has_penalty or self.convention.has_components)
        if goes_by_steps and (truth := find_truth(self.problem)).is_known:
            return Guide(self.problem, truth.fit)
        needs_the_end = self.offer.claim is not None and self.offer.claim.mode == "fraction"
        return Guide.of(self.problem, None if needs_the_end else self.answer.beta)

    @cached_property
    def location(self) -> Location:
        return self.guide.locate(self.answer.beta)

    @cached_property
    def balance(self) -> Balance:
        return balance_of(evidence_of(self.problem).with_rows(self.answer.beta), self.convention)

    @property
    def is_plausible(self) -> bool:
        """Whether the judge's time on it may be well spent."""
        if self.convention.has_penalty and self.balance.holds(loosest(self.offer, self.convention)):
            return True
        return self._is_close

    @property
    def _is_close(self) -> bool:
        return bool(self.location.distance.max() <= FAR + self.offer.near)

    @property
    def places(self) -> Array:
        """The λ or, for a method without it, the step at which each row is nearest to the truth."""
        if self.convention.l2_per_lambda:  # each row is on a path of its own
            return self.balance.lambdas
        return self.location.steps if self.location.lambdas is None else self.location.lambdas

    @property
    def shared_end(self) -> str | None:
        """What the rows are, if they are only the empty model or least squares and the method has more to it."""
        if not self.answer.beta.any():
            return notes.EMPTY
        if self.convention.l2 or self.convention.l2_per_lambda or self.convention.positive:
            return None
        at_an_end = np.minimum(self.location.to_start, self.location.to_end) <= self.offer.near
        return notes.LEAST_SQUARES if at_an_end.all() and len(self.guide.fit.beta) > 2 else None

    @cached_property
    def where_they_are(self) -> Assessment:
        if not self.convention.has_penalty:
            return self.at(None, self.places)
        # The judge is slow. So it is not asked first about places that are the same, or that are too far to pass.
        if self.convention.l2_per_lambda or not self._is_close:
            return self.stopped_early(self.balance.lambdas, are_found=True) or self.at(self.places, None)
        nearest = self.at(self.places, None)
        return nearest if nearest.verdict.ok else self.stopped_early(self.balance.lambdas, are_found=True) or nearest

    def claimed(self, claim: Claim) -> tuple[Array | None, Array | None]:
        """The λ of each row or, for a method without it, the step."""
        if (lambdas := claimed_lambdas(claim, self.offer, self.convention)) is not None:
            return lambdas, None
        if claim.mode == "ncomp":
            if claim.values.max() > (most := min(self.offer.data.n - self.problem.intercept, self.problem.X.shape[1])):
                raise ValueError(f"this data has at most {most} components, not {claim.values.max():g}")
            return None, claim.values
        there = self.guide.locate(self.guide.fit.coef(claim.values, claim.mode))
        return (None, there.steps) if there.lambdas is None else (there.lambdas, None)

    def at(self, lambdas: Array | None, steps: Array | None, terms: Terms | None = None) -> Assessment:
        step_name = "ncomp = {:g}" if self.convention.has_components else self.answer.step_name
        answer = replace(self.answer, lambdas=lambdas, steps=steps, step_name=step_name)
        verdict = worst_of([judge_rows(*each, terms or self.offer.terms) for each in self._problems(answer)])
        model = replace(self.convention, library=self.offer.library)
        if lambdas is not None:
            models = [model.at_lambda(float(value)) for value in lambdas]
        else:
            assert steps is not None
            models = [
                replace(model, ncomp=int(k)) if model.has_components else replace(model, step=k) for k in steps.tolist()
            ]
        return Assessment(self.convention, verdict, _to_digits(models, verdict), is_recognised=verdict.ok)

    def stopped_early(self, lambdas: Array, are_found: bool = False) -> Assessment | None:
        """The rows at these λ, if a solver at its default tolerance may have stopped at them."""
        terms, most = self.offer.terms, loosest(self.offer, self.convention, at_its_label=not are_found)
        if not self.balance.holds(most):
            return None
        # The balance is at the λ that suits best. Where glmnet has interpolated, its label leaves more than that.
        least = self.balance.tolerance
        tolerances = [terms.tolerance] if terms.tolerance else sorted({least, max(least, most)})
        tries = (self.at(lambdas, None, replace(terms, tolerance=each)) for each in tolerances)
        if not (found := next((each for each in tries if each.verdict.excused or each.verdict.ok), None)):
            return None
        if not are_found:  # they were given, so they have all their digits
            found = replace(found, models=tuple(replace(model, digits=MOST_SHOWN) for model in found.models))
        if found.verdict.ok:
            return found
        note = notes.stopped_early(found.verdict, self.offer)
        return replace(found, is_recognised=True, stopped_early=True, notes=(note,))

    def _problems(self, answer: Answer) -> list[tuple[Problem, Answer]]:
        if answer.lambdas is None or self.convention.is_ridge:
            return [(self.problem, answer)]
        if not self.convention.l2_per_lambda:
            return [(_as_far_as(self.problem, self.guide, answer.lambdas.min()), answer)]
        found = []
        for k, lambda_ in enumerate(answer.lambdas.tolist()):
            problem, row = replace(self.problem, l2=self.convention.at_lambda(lambda_).l2), answer.rows([k])
            found.append((_as_far_as(problem, Guide.of(problem, row.beta), lambda_), row))
        return found


def _as_far_as(problem: Problem, guide: Guide, lambda_: float) -> Problem:
    """Each step is dear in many digits, so the true path is followed only a little beyond the least λ."""
    path = guide.fit
    steps = int((path.lambda_ >= lambda_).sum()) + SPARE_STEPS
    goes_on = steps < path.steps or (path.stop == Stop.MAX_STEPS and path.lambda_[-1] < lambda_)
    return replace(problem, max_steps=steps) if goes_on else problem


def _to_digits(models: list[Model], verdict: Verdict) -> tuple[Model, ...]:
    """A λ that was found has about as many digits as the coefficients."""
    digits = int(np.clip(verdict.digits or 0, LEAST_SHOWN, MOST_SHOWN))
    return tuple(replace(model, digits=digits) for model in models)
