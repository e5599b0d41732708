"""Find the one convention, such as another scaling or a constant factor, that explains a run's failures.

Nothing is inferred from how the errors look. A sample of the cases is judged again under each convention in turn,
and one is named only if they then pass.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import ceil

import numpy as np

from larscheck.cases.corpus import Case
from larscheck.cases.listing import Listed
from larscheck.grading.judge import judge
from larscheck.grading.mends import NO_MEND, Mend, mends_to_try
from larscheck.grading.results import CaseResult, Convention
from larscheck.identify.units import SCALINGS
from larscheck.implementations.interface import Answer, Declaration, Implementation, Request, as_flags

LEAST_FAILURES = 3
MOST = 0.75  # this share counts as nearly all
FAILED_SAMPLE, PASSED_SAMPLE = 16, 12

# What each keyword of `check` says of an implementation, if it is given and if it is not.
WITH = {
    "intercept": "it centres X and y",
    "normalize": "it scales the columns",
    "length": "it scales the columns to a length of 1",
    "sd": "it scales the columns to a standard deviation of 1, which is a length of √n",
    "sample-sd": "it scales the columns to a sample standard deviation of 1, which is a length of √(n − 1)",
    "mean_loss": "it divides the sum of squares by n",
    "one_model": "it gives one model and not all that lead up to it",
}
WITHOUT = {
    "intercept": "it does not centre",
    "normalize": "it does not scale the columns",
    "scaling": "it does not have the scaling that is declared",
    "mean_loss": "it does not divide the sum of squares by n",
}

Judged = tuple[Listed, CaseResult]


class Reread(Implementation):
    """An implementation under another declaration, behind a mended adapter. No request is put to it twice."""

    def __init__(self, subject: Implementation) -> None:
        self.subject, self.name, self.declaration = subject, subject.name, subject.declaration
        self.mend = NO_MEND
        self.answers: dict[str, Answer] = {}

    def solve(self, request: Request) -> Answer:
        sent = self.mend.units.convert(request)
        key = sent.model_dump_json(exclude={"X", "y"})  # the id stands for the data
        if key not in self.answers:
            self.answers[key] = self.subject.solve(sent)
        with suppress(ValueError, IndexError):  # the mend does not fit an answer of this shape
            return self.mend.answer(self.answers[key], request, self.declaration)
        return self.answers[key]


def find_convention(subject: Implementation, judged: Sequence[Judged]) -> Convention | None:
    plain = [(case, result) for case, result in judged if _is_plain(case)]
    failed = [(case, result) for case, result in plain if _may_be_explained(result)]
    if len(failed) < LEAST_FAILURES:
        return None
    passed = [(case, result) for case, result in plain if result.status == "passed"]
    failed, passed = _sample(failed, FAILED_SAMPLE), _sample(passed, PASSED_SAMPLE)
    to_mend, to_keep = ([case.make() for case, _ in sample] for sample in (failed, passed))
    reread, best = Reread(subject), None
    for declaration, mend in _candidates(subject.declaration, [r for _, r in failed], _fails_throughout(plain)):
        reread.declaration, reread.mend = declaration, mend
        count = _count_passes(reread, to_mend)
        if count > (best.passed if best else 0) and all(judge(reread, case).status == "passed" for case in to_keep):
            best = _described(subject.declaration, declaration, mend, passed=count, tried=len(to_mend))
            if count == len(to_mend):
                break
    return best


def _is_plain(case: Listed) -> bool:
    """A convention shows best on the cases that are quick, and that nothing else is likely to spoil."""
    return case.kind == "ordinary" and not case.is_large and not (isinstance(case, Case) and case.call)


def _may_be_explained(result: CaseResult) -> bool:
    """No convention explains a hang or a crash, and they are dear to meet again."""
    return result.is_new_failure and not result.documented and result.cause not in ("hang", "crash")


def _fails_throughout(judged: list[Judged]) -> bool:
    """Whether nearly all cases of a method fail, or nearly all that have some option."""
    groups = defaultdict(list)
    for case, result in judged:
        for need in (None, *case.needs) if result.status != "unsupported" else ():
            groups[case.method, need].append(result.failed)
    return any(sum(fails) >= max(LEAST_FAILURES, MOST * len(fails)) for fails in groups.values())


def _sample(judged: list[Judged], count: int) -> list[Judged]:
    return judged[:: max(ceil(len(judged) / count), 1)]


def _count_passes(subject: Implementation, cases: list[Case]) -> int:
    """How many pass, if nearly all do. It gives up, with 0, as soon as the first two have failed."""
    passes = 0
    for tried, case in enumerate(cases, start=1):
        passes += judge(subject, case).status == "passed"
        if (tried, passes) == (2, 0) or tried - passes > (1 - MOST) * len(cases):
            return 0
    return passes


def _candidates(declared: Declaration, failed: list[CaseResult], throughout: bool) -> list[tuple[Declaration, Mend]]:
    """The simplest come first.

    Centring or scaling may spoil only a few cases, since many are standardised already. But what needs a mend spoils
    every case that it touches, so mends are tried only if the failures run throughout.
    """
    requests = [result.example.request for result in failed if result.example]
    has_penalty = any(r.lambdas or r.l2 for r in requests) or any(result.cause == "lambdas" for result in failed)
    has_t = any(request.t is not None for request in requests)
    either = (False, True)
    found = []
    for mend in [NO_MEND, *(mends_to_try(failed, has_penalty) if throughout else [])]:
        # Only the habits that could matter to these cases are varied.
        choices = {
            "intercept": either,
            "normalize": either,
            "scaling": (None, *SCALINGS) if has_penalty or has_t or mend.is_by_column else {None, declared.scaling},
            "mean_loss": either if has_penalty else [declared.mean_loss],
            "one_model": {True, declared.one_model} if all(map(_may_be_one_model, failed)) else [declared.one_model],
        }
        for values in product(*choices.values()):
            other = declared.model_copy(update=dict(zip(choices, values, strict=True)))
            needs_scaling = other.scaling or mend.is_by_column
            if (other.normalize or not needs_scaling) and (other, mend) != (declared, NO_MEND):
                found.append((other, mend))

    def complexity(candidate: tuple[Declaration, Mend]) -> tuple[bool, int, bool]:
        other, mend = candidate
        return mend is not NO_MEND, len(other.habits.items() ^ declared.habits.items()), other.scaling is not None

    return sorted(found, key=complexity)


def _may_be_one_model(result: CaseResult) -> bool:
    rows = result.example.observed if result.example else None
    return rows is None or sum(bool(np.any(row)) for row in rows) <= 1


def _described(declared: Declaration, found: Declaration, mend: Mend, passed: int, tried: int) -> Convention:
    added = {name: value for name, value in found.habits.items() if declared.habits.get(name) != value}
    dropped = [name for name in declared.habits if not getattr(found, name)]
    facts = [WITH[value if name == "scaling" else name] for name, value in added.items()]
    facts += [WITHOUT[name] for name in dropped]
    advice = []
    if added:
        keywords = ", ".join(f"{name}={value!r}" for name, value in added.items())
        advice.append(f"Declare {' '.join(as_flags(added))}, which in Python is {keywords}.")
    if dropped:
        advice.append(f"Leave out {' and '.join(as_flags(dict.fromkeys(dropped, True)))}.")
    if mend is not NO_MEND:
        facts.append(mend.fact)
        advice.append(mend.advice)
    return Convention(fact="; ".join(facts), advice=" ".join(advice), passed=passed, tried=tried)
