"""Where an answer first goes wrong, and by which equation."""

from larscheck.definitions import points
from larscheck.definitions.evidence import Array
from larscheck.definitions.outcomes import Violation
from larscheck.verdicts.errors import Errors, Kind
from larscheck.verdicts.measure import Measures
from larscheck.verdicts.printing import LEAST_DIGITS
from larscheck.verdicts.residuals import ROUNDING


def find_fault(found: Measures, errors: Errors, at_fault: Array) -> Violation:
    (places,) = at_fault.nonzero()
    # A true knot that was missed may lie nearest to the last good row, so a bad row just after that comes first.
    is_missed_knot = errors.gap[places] >= len(found.e.beta)
    first = int(places[(errors.step[places] + 1.5 * is_missed_knot).argmin()])
    return found.answer.named(_violation(found, errors, first))


def _violation(found: Measures, errors: Errors, first: int) -> Violation:
    step, problem = int(errors.step[first]), found.truth.problem
    if errors.kind[first] == Kind.INTERCEPT:
        assert found.answer.intercepts is not None
        observed = found.answer.intercepts[step - len(found.e.beta)]
        return points.INTERCEPT.broken_at(step, float(found.true_intercepts[step]), float(observed))

    # What the last printed digits break, or the small errors of the steps before, is not the cause.
    noise = errors.size[errors.step < step].max(initial=0) if errors.gap[first] >= 0 else 0
    finest = max(ROUNDING, 10 * found.printing.relative if found.printing.digits >= LEAST_DIGITS else 0)
    coarsest = max(10 * noise, errors.size[first] / 1e4)
    if violation := found.residuals.blame(step, found.response, coarsest, finest):
        return violation

    # An answer can be far from the truth and yet meet the definition to rounding, if X is ill-conditioned.
    last = len(found.e.beta) - 1
    ends_early = step == last and found.gaps.on_truth.next_row[last] < errors.true_step[first]
    if ends_early and found.answer.is_sequence:
        return (points.UNFINISHED if problem.t is None else points.NORM).broken_at(step)
    was_at_the_end = step > 0 and found.gaps.on_truth.position[step - 1] > len(found.true.beta) - 1.01
    if was_at_the_end and errors.gap[first] >= 0 and found.answer.is_sequence:
        return points.PAST_THE_END.broken_at(step)
    if errors.gap[first] < 0 or not found.unique:
        return problem.definition.whole.broken_at(step)
    given, true, j = found.sides(int(errors.gap[first]))
    return problem.definition.whole.broken_at(step, float(true[j]), float(given[j]), j + 1)
