"""The one place where an answer becomes right, right to d digits, wrong or undecided.

Only its distance from the truth can make an answer pass. What is declared about it, and how little the data fixes
the truth, can at most turn "wrong" into "undecided".
"""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array
from larscheck.verdicts import wording
from larscheck.verdicts.errors import Errors, errors_from_truth, errors_on_another_branch
from larscheck.verdicts.excuses import ENOUGH, FAR, farthest_right, find_unexplained
from larscheck.verdicts.faults import find_fault
from larscheck.verdicts.measure import Measures, measure
from larscheck.verdicts.printing import LEAST_DIGITS
from larscheck.verdicts.problem import Answer, Problem, Terms
from larscheck.verdicts.residuals import ROUNDING
from larscheck.verdicts.truth import find_truth
from larscheck.verdicts.verdict import FEWER_DIGITS, RIGHT, UNDECIDED, WRONG, Result, Verdict

COARSEST_PRINTED = 3e-3  # however few digits are printed, no larger share of a row passes


def judge(problem: Problem, answer: Answer, terms: Terms) -> Verdict:
    with np.errstate(all="ignore"):  # an answer may hold anything
        truth = find_truth(problem)
        verdict = _judge_all(measure(truth, answer), terms)
        if not verdict.ok and truth.digits and truth.structure.sources:
            # It is also right to take the values as exact, and a column that depends on others as independent.
            as_exact = measure(find_truth(replace(problem, exact=True)), answer)
            if all(map(_is_near, as_exact)) and ((other := _judge_all(as_exact, terms)).ok or verdict.outcome == WRONG):
                return other
    return verdict


def _judge_all(responses: list[Measures], terms: Terms) -> Verdict:
    return worst_of([_judge(found, terms) for found in responses])


def worst_of(verdicts: list[Verdict]) -> Verdict:
    """An answer is as good as its worst part, such as a response, and its first fault is the first in any."""
    worst = max(verdicts, key=lambda verdict: (verdict.outcome == WRONG, not verdict.ok, verdict.error or 0))
    first = min([worst, *verdicts], key=lambda verdict: verdict.violation.step if verdict.violation else np.inf)
    excused = worst.excused and all(verdict.ok or verdict.excused for verdict in verdicts)
    return replace(worst, excused=excused, violation=first.violation, rows=first.rows)


def _is_near(found: Measures) -> bool:
    if not found.truth.is_known:
        return False
    errors = errors_from_truth(found)
    return bool((errors.size <= FAR + errors.printed).all())


def _judge(found: Measures, terms: Terms) -> Verdict:
    truth = found.truth
    if not truth.is_known:
        return _without_truth(found, terms)
    errors = errors_from_truth(found)
    if errors.worst > ROUNDING and truth.branches:
        errors = min(errors, errors_on_another_branch(found), key=lambda each: each.worst)

    too_large = errors.size > _allowed(found, errors, terms)
    if not too_large.any():
        outcome = RIGHT if errors.worst <= ROUNDING else FEWER_DIGITS
        return _verdict(found, outcome, errors, wording.passed(outcome, found, errors), ok=True)

    unexplained, excuse = find_unexplained(found, errors, too_large, terms)
    wrong = unexplained & (errors.size > farthest_right(found, errors))
    if wrong.any():
        return _accused(found, WRONG, errors, wrong, terms)
    if not unexplained.any():
        outcome = UNDECIDED if errors.size[too_large].max() > FAR else FEWER_DIGITS
        excused = True
        if terms.digits is not None and found.printing.relative > 10.0**-terms.digits:
            # To print fewer digits than were demanded is the answer's own shortcoming.
            excused = _judge(replace(found, is_in_full=True), terms).excused
        summary = wording.explained(outcome, found, errors, too_large, excuse)
        return _verdict(found, outcome, errors, summary, excused=excused)
    if errors.size[too_large & ~unexplained].max(initial=0) > max(FAR, errors.size[unexplained].max()):
        # It loses some digits on the way, and then comes to where the data fixes none.
        return _verdict(found, UNDECIDED, errors, wording.explained(UNDECIDED, found, errors, too_large, excuse))
    return _accused(found, FEWER_DIGITS, errors, unexplained, terms)


def _allowed(found: Measures, errors: Errors, terms: Terms) -> Array | float:
    if terms.digits is not None:
        return float(10.0**-terms.digits)
    if found.printing.digits < LEAST_DIGITS:
        return ENOUGH
    # With a fixed number of decimals, a small row has fewer digits than the others.
    row_size = np.where(errors.gap < 0, 1, np.minimum(found.gaps.size[errors.gap], 1))
    return ENOUGH + np.minimum(errors.printed, COARSEST_PRINTED * row_size)


def _without_truth(found: Measures, terms: Terms) -> Verdict:
    """The definition alone can show an answer to be wrong, but not to be right."""
    truth, residuals = found.truth, found.residuals
    is_declared = terms.tolerance is not None and residuals.meets(terms.tolerance)
    violations = [] if is_declared else residuals.violations(max(FAR, 10 * found.printing.relative))
    return Verdict(
        outcome=WRONG if violations else UNDECIDED,
        ok=False,
        error=None,
        digits=None,
        excused=truth.certified and residuals.level <= EPSILON["float64"] ** 0.5,
        certified=truth.certified,
        established=truth.established,
        summary=wording.unmeasured(bool(violations), residuals.level),
        violation=found.whole_answer.named(violations[0]) if violations else None,
    )


def _accused(found: Measures, outcome: Result, errors: Errors, at_fault: Array, terms: Terms) -> Verdict:
    summary = wording.failed(outcome, found, errors, at_fault, terms.digits or -np.log10(ENOUGH))
    fault = find_fault(found, errors, at_fault)
    return replace(_verdict(found, outcome, errors, summary), violation=fault, rows=wording.rows(found, fault))


def _verdict(
    found: Measures, outcome: Result, errors: Errors, summary: str, ok: bool = False, excused: bool = False
) -> Verdict:
    digits = wording.digits_of(errors.worst)
    return Verdict(outcome, ok, errors.worst, digits, excused, True, found.truth.established, summary)
