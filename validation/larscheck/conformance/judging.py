"""Put both sides' β before the judge. The truth decides, and R is a witness: no list of its faults excuses a case."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from larscheck import arbiter
from larscheck.conformance.model import Finding
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.given import Given
from larscheck.definitions.points import ends_at_norm
from larscheck.definitions.registry import DEFINITIONS
from larscheck.verdicts.distance import Places
from larscheck.verdicts.excuses import ENOUGH
from larscheck.verdicts.gaps import find_gaps
from larscheck.verdicts.problem import Problem
from larscheck.verdicts.truth import Truth, find_truth
from larscheck.verdicts.verdict import UNDECIDED, WRONG, Verdict
from larscheck.verdicts.verify import verify
from larscheck.verdicts.wording import digits_of
from larsref import Stop
from larsref.inputs import Data

LARSREF_DIGITS = 12  # the reference must have these, unless the rounding of the data explains why not
R_DIGITS = round(-math.log10(ENOUGH))  # R is held to what any implementation is


@dataclass(frozen=True)
class Task:
    """One fit to make and to judge. The judge is told what was asked here, never what the fit says of itself."""

    given: Given
    method: str
    ncomp: int | None = None
    t: float | None = None
    lambdas: Array | None = None  # of ridge, or the points at which to judge a path
    max_steps: int | None = None
    digits: int | None = None  # with which larsref computes

    @property
    def definition(self) -> Definition:
        return DEFINITIONS[self.method]

    @property
    def data(self) -> Data:
        return Data(self.given.X, self.given.y, self.given.names, named=False, response_names=self.given.responses)

    @property
    def options(self) -> dict[str, Any]:
        """Those that the method takes, as `verify` names them."""
        given = self.given
        of_data = {name: getattr(given, name) for name in ("positive", "weights", "l2", "penalty_factor")}
        every = of_data | {"t": self.t, "ncomp": self.ncomp, "lambdas": self.lambdas}
        taken = {name: value for name, value in every.items() if name in self.definition.options}
        return {"normalize": given.normalize, "intercept": given.intercept} | taken

    @property
    def solver_options(self) -> dict[str, Any]:
        """A path is solved as a whole, whichever of its points are judged."""
        own = {name: value for name, value in self.options.items() if name != "lambdas" or not self.definition.is_path}
        return own if self.max_steps is None else own | {"max_steps": self.max_steps}

    @property
    def problem(self) -> Problem:
        return Problem(self.given.X, self.given.y, self.method, **self.solver_options)

    def is_cut(self, beta: Array) -> bool:
        """Whether these knots end only because they have used up `max_steps`. Any others must reach their end."""
        if self.max_steps is None or len(beta) <= self.max_steps:
            return False
        if self.t is None:
            return True
        problem = self.problem
        e = problem.evidence(problem.X, problem.y, self.given.eps).with_rows(beta)
        return ends_at_norm(e, self.t).violation is not None

    def having(self, **changes: Any) -> "Task":
        """The same with other data, or other options of `Given`."""
        return replace(self, given=replace(self.given, **changes))

    def solve(self, digits: int | None = None, **more: Any) -> Any:
        """The fit that a user would get."""
        return arbiter.solve(self.data, None, self.method, digits=digits or self.digits, **self.solver_options, **more)

    def verdict(self, beta: Array, digits: int) -> Verdict:
        options = self.options
        if self.is_cut(beta):
            options |= {"t": None, "complete": False}
        return verify(self.data, None, beta, self.method, digits=digits, **options)

    def fault(self, fit: Any) -> str | None:
        """Why the judge holds larsref's fit to be wrong, or None."""
        verdict = self.verdict(fit.beta, LARSREF_DIGITS)
        return in_words(verdict) if finding_on_larsref(verdict) == "larsref is wrong" else None

    def quick_fault(self, fit: Any) -> str | None:
        """The same, but a fit that meets its definition to rounding is spared the truth.

        A stop for rounding has a plain cause if the singular values of X fade into rounding. Otherwise only the
        truth can show one.
        """
        is_whole = fit.stop != Stop.ROUNDING
        e = self.definition.with_penalties(self.given.evidence(fit), self.options | {"normalize": False})
        is_cut = self.is_cut(fit.beta)
        outcomes = self.definition.check(e, None if is_cut else self.t, complete=is_whole and not is_cut)
        may_stop = is_whole or self.given.full_model.least_rank < self.given.full_model.most_rank
        is_plain = may_stop and not any(outcome.violation for outcome in outcomes)
        return None if is_plain else self.fault(fit)


@dataclass(frozen=True)
class Hearing:
    """The judge's word on both sides of one comparison."""

    ours: Verdict
    theirs: Verdict | None  # None if R gave no result
    shared: float | None  # the digits on which the two agree, in what is unique
    unique: bool  # no other β is right
    branches: bool  # an answer with other fits is right too

    @property
    def parted_at_a_tie(self) -> bool:
        return self.branches and (self.shared or 0) < R_DIGITS

    @property
    def finding(self) -> Finding:
        if (ours := finding_on_larsref(self.ours)) != "agree":
            return ours
        if self.theirs is None:
            return "R fails"
        if self.theirs.outcome == WRONG:
            return "R is wrong"
        if self.parted_at_a_tie or (self.shared or 0) < 1:
            return "undecided"
        if self.theirs.ok:
            return "agree"
        # Only if larsref has more digits is it shown that the data fixes more.
        return "R is less accurate" if (self.theirs.digits or 0) < (self.ours.digits or 0) else "undecided"


def hear(task: Task, ours: Array, theirs: Array | None) -> Hearing:
    with np.errstate(all="ignore"):  # R's results may hold anything
        verdict = task.verdict(ours, LARSREF_DIGITS)
        truth = find_truth(task.problem)
        if theirs is None:
            return Hearing(verdict, None, None, truth.unique, truth.branches)
        shared = _shared_digits(truth, ours, theirs, task)
        return Hearing(verdict, task.verdict(theirs, R_DIGITS), shared, truth.unique, truth.branches)


def hear_each(cases: list[tuple[Task, Array, Array | None]]) -> list[Hearing]:
    """Several hearings in one call, so that one process finds the truth for them all."""
    return [hear(*case) for case in cases]


def finding_on_larsref(verdict: Verdict) -> Finding:
    if not verdict.certified or not (verdict.ok or verdict.excused):
        return "larsref is wrong"
    return "undecided" if verdict.outcome == UNDECIDED else "agree"


def in_words(verdict: Verdict) -> str:
    return verdict.message if verdict.certified else f"{verdict.message} {verdict.established}"


def _shared_digits(truth: Truth, ours: Array, theirs: Array, task: Task) -> float:
    """By the judge's own ruler, with larsref's answer in the place of the truth."""
    if task.lambdas is not None:
        given, true = (truth.evidence.with_rows(beta).beta for beta in (theirs, ours))
        each = [find_gaps(truth.rulers[0], truth.problem.definition, given, true, at=Places.at_rows(len(given)))]
    elif task.is_cut(ours) or task.is_cut(theirs):
        # R may take other steps along the same line, and so end elsewhere. The shorter path is laid on the longer.
        sides = [truth.evidence.with_rows(beta) for beta in (theirs, ours)]
        shorter, longer = sorted(sides, key=lambda e: -np.sum((e.y - e.X @ e.beta[-1]) ** 2))
        each = [find_gaps(truth.rulers[0], truth.problem.definition, shorter.beta, longer.beta, complete=False)]
    else:
        each = truth.gaps(theirs, ours)
    return digits_of(float(max(max(gaps.beta_error.max(), gaps.fit_error.max()) for gaps in each)))
