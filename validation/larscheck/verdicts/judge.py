"""The one place where an answer becomes right, right to d digits, wrong or undecided.

Only its distance from the truth can make an answer pass. What is declared about it, and how little the data fixes
the truth, can at most turn "wrong" into "undecided".
"""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array
from larscheck.verdicts import wording
from larscheck.verdicts.errors import Errors, Kind, errors_from_truth, errors_on_another_branch
from larscheck.verdicts.faults import find_fault
from larscheck.verdicts.measure import Measures
from larscheck.verdicts.printing import LEAST_DIGITS
from larscheck.verdicts.problem import Answer, Problem, Terms
from larscheck.verdicts.residuals import ROUNDING
from larscheck.verdicts.truth import find_truth
from larscheck.verdicts.verdict import FEWER_DIGITS, RIGHT, UNDECIDED, WRONG, Result, Verdict

ENOUGH = 1e-5  # five digits pass, unless the caller demands another number
FAR = 1e-3  # an answer with fewer than three digits is not the true answer
FARTHEST_UNSTABLE = 0.1  # unless an unstable algorithm explains that, and the first digit is still right
COARSEST_PRINTED = 3e-3  # however few digits are printed, no larger share of a row passes


def judge(problem: Problem, answer: Answer, terms: Terms) -> Verdict:
    with np.errstate(all="ignore"):  # an answer may hold anything
        truth = find_truth(problem)
        verdict = _judge(Measures(truth, answer), terms)
        if not verdict.ok and truth.digits and truth.structure.sources:
            # It is also right to take the values as exact, and a column that depends on others as independent.
            as_exact = Measures(find_truth(replace(problem, exact=True)), answer)
            if _is_near(as_exact) and ((other := _judge(as_exact, terms)).ok or verdict.outcome == WRONG):
                return other
    return verdict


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
        return _verdict(found, outcome, errors, wording.passed(outcome, errors), ok=True)

    unexplained, excuse = _unexplained(found, errors, too_large, terms)
    wrong = unexplained & (errors.size > _unstable(found, errors))
    if wrong.any():
        return _accused(found, WRONG, errors, wrong, terms)
    if not unexplained.any():
        outcome = UNDECIDED if errors.size[too_large].max() > FAR else FEWER_DIGITS
        excused = True
        if terms.digits is not None and found.printing.relative > 10.0**-terms.digits:
            # To print fewer digits than were demanded is the answer's own shortcoming.
            excused = _judge(replace(found, is_in_full=True), terms).excused
        return _verdict(found, outcome, errors, wording.explained(outcome, errors, too_large, excuse), excused=excused)
    if errors.size[too_large & ~unexplained].max(initial=0) > max(FAR, errors.size[unexplained].max()):
        # It loses some digits on the way, and then comes to where the data fixes none.
        return _verdict(found, UNDECIDED, errors, wording.explained(UNDECIDED, errors, too_large, excuse))
    return _accused(found, FEWER_DIGITS, errors, unexplained, terms)


def _allowed(found: Measures, errors: Errors, terms: Terms) -> Array | float:
    if terms.digits is not None:
        return float(10.0**-terms.digits)
    if found.printing.digits < LEAST_DIGITS:
        return ENOUGH
    # With a fixed number of decimals, a small row has fewer digits than the others.
    row_size = np.where(errors.gap < 0, 1, np.minimum(found.gaps.size[errors.gap], 1))
    return ENOUGH + np.minimum(errors.printed, COARSEST_PRINTED * row_size)


def _unexplained(found: Measures, errors: Errors, too_large: Array, terms: Terms) -> tuple[Array, str]:
    """Which of the errors nothing explains, and what explains the others."""
    by_printing = errors.size <= errors.printed + ROUNDING
    if not (unexplained := too_large & ~by_printing).any():
        is_short = found.printing.digits < 16
        return unexplained, "it is printed with too few digits to show more" if is_short else "its type holds no more"
    if terms.tolerance is not None and found.residuals.meets(terms.tolerance):
        return unexplained & errors.are(Kind.INTERCEPT), f"a tolerance of {terms.tolerance:g} allows that much"

    eps = EPSILON[terms.dtype]
    own_level = max(THRESHOLD * eps, 10 * found.printing.relative)
    if not found.residuals.violations(own_level):
        unexplained &= ~_left_open_by_the_definition(found, errors)
        if not unexplained.any():
            return unexplained, "it meets the definition to its rounding, which leaves that much open"
    # An answer that plainly breaks the definition is not right for any X and y near these either.
    if not found.residuals.violations(max(ENOUGH, own_level)):
        for seed in (0, 1):  # one time in a thousand, a random move happens to change next to nothing
            if unexplained.any():
                movement = found.truth.movement(eps, seed)[errors.true_step]
                unexplained &= errors.size > errors.printed + THRESHOLD * movement
    return unexplained, f"with the rounding of {terms.dtype}, X and y do not fix the answer any better"


def _left_open_by_the_definition(found: Measures, errors: Errors) -> Array:
    """The errors that may remain in an answer that meets the definition to its rounding."""
    truth, is_near = found.truth, (errors.size <= FAR) & ~errors.are(Kind.INTERCEPT)
    if is_near.all() or (found.unique and not truth.has_ties):
        return is_near
    # No solver can settle a tie better than its rounding allows. Tied columns that are nearly equal may share β in
    # any way, which moves the fit a little. Where the answer branches, the fit may move far.
    if truth.branches or found.fit_distance() <= FAR:
        return is_near | errors.are(Kind.BETA, Kind.FIT, Kind.DEFINITION)
    return is_near | errors.are(Kind.BETA, Kind.DEFINITION)


def _unstable(found: Measures, errors: Errors) -> Array | float:
    """A Gram matrix squares the condition number, so a right algorithm may lose twice the digits that the data do."""
    if not ((errors.size > FAR) & (errors.size <= FARTHEST_UNSTABLE)).any() or found.residuals.violations(ENOUGH):
        return FAR
    movement = found.truth.movement()[errors.true_step]
    squared: Array = THRESHOLD * movement**2 / found.truth.problem.value_eps.max()
    return np.clip(squared, FAR, FARTHEST_UNSTABLE)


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
        violation=found.answer.named(violations[0]) if violations else None,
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
