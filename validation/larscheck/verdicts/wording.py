"""A verdict in words. It leads with the outcome and the size of the error."""

import math

import numpy as np

from larscheck.columns import table, told_apart
from larscheck.definitions.evidence import Array, Violation
from larscheck.definitions.points import INTERCEPT
from larscheck.verdicts.errors import Errors, Kind
from larscheck.verdicts.measure import Measures
from larscheck.verdicts.verdict import RIGHT, UNDECIDED, WRONG, Result

MOST_DIGITS = 16.0  # float64 holds no more
SHOWN_ROWS, SHOWN_COLUMNS = 3, 5


def digits_of(error: float) -> float:
    """Rounded down to one decimal, so that too few digits never read as enough."""
    if error >= 1:
        return 0.0
    return min(MOST_DIGITS, math.floor(-10 * math.log10(error)) / 10) if error else MOST_DIGITS


def passed(outcome: Result, errors: Errors) -> str:
    if outcome == RIGHT:
        return "Right, to rounding."
    is_all = (errors.size <= errors.printed + errors.worst / 10).all()
    return f"Right to {digits_of(errors.worst):g} digits{', which is all that it prints' * bool(is_all)}."


def failed(outcome: Result, found: Measures, errors: Errors, at_fault: Array, needed: float) -> str:
    worst = int(np.where(at_fault, errors.size, -1).argmax())
    lead = "Wrong" if outcome == WRONG else f"Right to only {digits_of(errors.worst):g} digits, of {needed:g} needed"
    return f"{lead}. {_at_its_worst(found, errors, worst)}"


def explained(outcome: Result, errors: Errors, too_large: Array, excuse: str) -> str:
    first, digits = int(errors.step[too_large].min()), digits_of(errors.worst)
    if outcome != UNDECIDED:
        return f"Right to {digits:g} digits. More were demanded, but {excuse}."
    before = f"It is right up to step {first - 1}. " if first > 1 and errors.kind[0] == Kind.DISTANCE else ""
    shared = f"only {digits:g} digits" if digits >= 1 else "no digit"
    return f"Undecided. {before}At its worst it shares {shared} with the true answer, but {excuse}."


def unmeasured(is_wrong: bool, level: float) -> str:
    if is_wrong:
        return "Wrong. It plainly breaks the definition, though its distance from the true answer is not known."
    return f"Undecided. It meets the definition to {level:.0e}, but its distance from the true answer is not known."


def rows(found: Measures, fault: Violation) -> tuple[str, ...]:
    """Both answers around the fault, in the variables that differ most there."""
    gaps, step, names = found.gaps, fault.step, found.answer.names
    near = abs(gaps.step - step) <= 1
    differences = np.nan_to_num(abs(gaps.given - gaps.true)[near] * found.ruler.weights).max(axis=0)
    columns = np.sort(np.argsort(-differences, kind="stable")[:SHOWN_COLUMNS])
    before = max(step - 1, 0)
    if found.answer.lambdas is None:
        true = _rows_from(found.truth.evidence.beta / found.e.x_scale, round(gaps.true_position[before]))
    else:
        true = _rows_from(gaps.true / found.e.x_scale, before)
    given = _rows_from(found.answer.beta, before)
    true, given = ({k: row[columns] for k, row in side.items()} for side in (true, given))
    digits = _digits_that_differ(true, given)
    if digits is None or fault.check == INTERCEPT.check:
        return ()
    lines = [
        [f"{side} step {k}", *(f"{value + 0.0:.{digits}g}" for value in row)]
        for side, shown in (("true", true), ("given", given))
        for k, row in shown.items()
    ]
    return tuple(table([["", *(names[j] for j in columns)], *lines]))


def _rows_from(beta: Array, first: int) -> dict[int, Array]:
    return dict(enumerate(beta[first : first + SHOWN_ROWS], start=first))


def _digits_that_differ(first: dict[int, Array], second: dict[int, Array]) -> int | None:
    """The fewest digits, from 7, with which two sets of rows do not look the same. None if they are the same."""

    def shown(rows: dict[int, Array], digits: int) -> list[str]:
        return [f"{value + 0.0:.{digits}g}" for row in rows.values() for value in row]

    return next((digits for digits in range(7, 18) if shown(first, digits) != shown(second, digits)), None)


def _at_its_worst(found: Measures, errors: Errors, worst: int) -> str:
    size, step = _share(float(errors.size[worst])), int(errors.step[worst])
    if errors.kind[worst] == Kind.INTERCEPT:
        return f"At its worst, at step {step}, the intercept puts the fit off by {size}."
    if errors.kind[worst] == Kind.DEFINITION:
        return f"Several β are right here, but it meets their definition only to about {size}."
    if errors.kind[worst] == Kind.END:
        return f"Its last fit is off least squares by {size}."

    given, true, e = found.gaps.given[worst], found.gaps.true[worst], found.e
    r2 = (float(1 - np.sum((e.y - e.X @ row) ** 2) / e.bare_y_length**2) for row in (given, true))
    details = []
    if found.unique:
        j = int(np.nan_to_num(abs(given - true) * found.ruler.weights).argmax())
        observed, expected = told_apart(given[j] / e.x_scale[j], true[j] / e.x_scale[j], least=4)
        details += [f"{found.answer.names[j]} has {observed} and not {expected}"] * (observed != expected)
    observed, expected = (f"{round(value, 3) + 0.0:.3g}" for value in r2)
    details += [f"R² is {observed} and not {expected}"] * (observed != expected)
    is_row = worst < len(e.beta)  # the other gaps are those of the true knots
    place = f"at step {step}" if is_row else f"where the true path has step {errors.true_step[worst]}"
    return f"At its worst, {place}, it is off by {size}{': ' * bool(details)}{', and '.join(details)}."


def _share(error: float) -> str:
    if error >= 10:
        return f"{error:.2g} times the true size" if math.isfinite(error) else "more than float64 can hold"
    return f"{float(f'{100 * error:.2g}'):g}%" if error >= 1e-4 else f"a share of {error:.1e}"
