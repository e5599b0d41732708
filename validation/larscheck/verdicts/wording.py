"""A verdict in words. It leads with the outcome and the size of the error."""

import math

import numpy as np

from larscheck.columns import table, told_apart
from larscheck.definitions.digits import MOST
from larscheck.definitions.evidence import Array, Evidence
from larscheck.definitions.outcomes import Violation
from larscheck.definitions.points import INTERCEPT
from larscheck.verdicts.errors import Errors, Kind
from larscheck.verdicts.measure import Measures
from larscheck.verdicts.verdict import RIGHT, UNDECIDED, WRONG, Result

SHOWN_ROWS, SHOWN_COLUMNS = 3, 5


def digits_of(error: float) -> float:
    """Rounded down to one decimal, so that too few digits never read as enough."""
    if error >= 1:
        return 0.0
    return min(MOST, math.floor(-10 * math.log10(error)) / 10) if error else MOST


def in_digits(count: float) -> str:
    return f"{count:g} digit{'s' * (count != 1)}"


def passed(outcome: Result, found: Measures, errors: Errors) -> str:
    if outcome == RIGHT:
        return "Right, to rounding."
    is_all = found.printing.digits < 16 and (errors.size <= errors.printed + errors.worst / 10).all()
    return f"Right to {in_digits(digits_of(errors.worst))}{', which is all that it prints' * bool(is_all)}."


def failed(outcome: Result, found: Measures, errors: Errors, at_fault: Array, needed: float) -> str:
    worst = int(np.where(at_fault, errors.size, -1).argmax())
    kept = in_digits(digits_of(errors.worst))
    lead = "Wrong" if outcome == WRONG else f"Right to only {kept}, of {needed:g} needed"
    return f"{lead}. {_at_its_worst(found, errors, worst)}"


def explained(outcome: Result, found: Measures, errors: Errors, too_large: Array, excuse: str) -> str:
    first, digits = int(errors.step[too_large].min()), digits_of(errors.worst)
    if outcome != UNDECIDED:
        return f"Right to {in_digits(digits)}. More are needed to pass, but {excuse}."
    starts_right = first > 1 and errors.gap[0] >= 0 and found.answer.is_sequence
    before = f"It is right up to step {first - 1}. " if starts_right else ""
    shared = f"only {in_digits(digits)}" if digits >= 1 else "no digit"
    what = "its fit" if not too_large[errors.are(Kind.BETA, Kind.DEFINITION)].any() else "it"
    return f"Undecided. {before}At its worst {what} shares {shared} with the true answer, but {excuse}."


def unmeasured(is_wrong: bool, level: float) -> str:
    if is_wrong:
        return "Wrong. It plainly breaks the definition, though its distance from the true answer is not known."
    return f"Undecided. It meets the definition to {level:.0e}, but its distance from the true answer is not known."


def of_another_method(name: str) -> str:
    return f"It is the right answer for {name!r}, which is another model when there are several responses."


def rows(found: Measures, fault: Violation) -> tuple[str, ...]:
    """Both answers around the fault, in the variables that differ most there."""
    answer, gaps, before = found.answer, found.gaps, max(fault.step - 1, 0)
    steps = range(before, min(before + SHOWN_ROWS, len(answer.beta)))
    given = {answer.place(k): answer.beta[k] for k in steps}
    if answer.is_sequence:
        start = round(gaps.on_truth.position[before])
        true_rows = found.true.beta[start : start + SHOWN_ROWS] / found.e.x_scale
        true = {answer.place(k): row for k, row in enumerate(true_rows, start)}
    else:
        true = {answer.place(k): found.sides(k)[1] for k in steps}

    sides = map(found.sides, np.flatnonzero(gaps.on_given.next_row == fault.step).tolist())
    differences = [abs(here - there) for here, there, _ in sides]
    scaled = np.nan_to_num(np.max(differences, axis=0) * found.e.x_scale * found.ruler.weights)
    columns = np.sort(np.argsort(-scaled, kind="stable")[:SHOWN_COLUMNS])
    true, given = ({place: row[columns] for place, row in side.items()} for side in (true, given))
    digits = _digits_that_differ(true, given)
    if digits is None or fault.check == INTERCEPT.check:
        return ()
    lines = [
        [f"{side}, {place}", *(f"{value + 0.0:.{digits}g}" for value in row)]
        for side, shown in (("true", true), ("given", given))
        for place, row in shown.items()
    ]
    return tuple(table([["", *(answer.names[j] for j in columns)], *lines]))


def _digits_that_differ(first: dict[str, Array], second: dict[str, Array]) -> int | None:
    """The fewest digits, from 7, with which two sets of rows do not look the same. None if they are the same."""

    def shown(rows: dict[str, Array], digits: int) -> list[str]:
        return [f"{value + 0.0:.{digits}g}" for row in rows.values() for value in row]

    return next((digits for digits in range(7, 18) if shown(first, digits) != shown(second, digits)), None)


def _at_its_worst(found: Measures, errors: Errors, worst: int) -> str:
    size, place = _share(float(errors.size[worst])), f"at {found.answer.place(int(errors.step[worst]))}"
    if errors.kind[worst] == Kind.INTERCEPT:
        return f"At its worst, {place}, the intercept puts the fit off by {size}."
    if errors.kind[worst] == Kind.DEFINITION:
        return f"Several answers are right here, but it may be as far as {size} from the nearest of them."
    if errors.kind[worst] == Kind.END:
        return f"Its last fit is off least squares by {size}."

    if errors.gap[worst] >= len(found.answer.beta):
        place = f"where the true path has step {errors.true_step[worst]}"
    given, true, j = found.sides(int(errors.gap[worst]))
    is_fixed = not found.ruler.free[:, j].any() and (found.unique or found.answer.lambdas is None)
    pairs = {f"{found.answer.names[j]} has": told_apart(given[j], true[j], least=4)} if is_fixed else {}
    if found.e.bare_y_length:
        pairs["R² is"] = _r2(found.e, given), _r2(found.e, true)
    details = [f"{what} {it} and not {right}" for what, (it, right) in pairs.items() if it != right]
    return f"At its worst, {place}, the row as a whole is off by {size}{': ' * bool(details)}{', and '.join(details)}."


def _r2(e: Evidence, beta: Array) -> str:
    r = e.y - e.X @ (beta * e.x_scale)
    return f"{np.round(1 - r @ r / e.bare_y_length**2, 3) + 0.0:.3g}"


def _share(error: float) -> str:
    if error >= 10:
        return f"{error:.2g} times the true size" if math.isfinite(error) else "more than float64 can hold"
    return f"{float(f'{100 * error:.2g}'):g}%" if error >= 1e-4 else f"one part in {float(f'{1 / error:.2g}'):,.0f}"
