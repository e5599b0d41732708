"""Judge both sides of a repeated fit, and say whether they are the same."""

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.saved.model import Coefficient, FitResult, Quantity, Side, Status
from larscheck.saved.plan import Rows
from larscheck.saved.repeat import Repeat, compare, relative_error
from larscheck.verdicts.excuses import ENOUGH
from larscheck.verdicts.verdict import FEWER_DIGITS, RIGHT, UNDECIDED, Verdict
from larscheck.verdicts.wording import digits_of, in_digits

FITTED = "fitted values"
Decision = tuple[Status, str, list[str]]  # with the headline and the reasons


def conclude(repeat: Repeat, name: str, python: str) -> FitResult:
    data, plan = repeat.data, repeat.plan
    theirs = plan.judge(data, repeat.theirs, repeat.ours, tolerance=repeat.tolerance, dtype=repeat.dtype)
    ours = plan.judge(data, repeat.ours, repeat.ours)
    quantities = _between_the_sides(repeat, theirs, ours) + repeat.quantities
    status, headline, reasons = _decide(repeat, theirs, ours, [each for each in quantities if each.matches is False])
    shown = len(repeat.theirs.beta) - 1 if repeat.chosen is None else repeat.chosen
    return FitResult(
        name=name,
        maker=repeat.maker,
        analysis=repeat.about,
        rows=len(data.y),
        predictors=data.X.shape[1],
        status=status,
        headline=headline,
        reasons=reasons,
        notes=[*data.notes, *repeat.notes],
        theirs=Side(outcome=theirs.outcome, digits=theirs.digits, verdict=_in_words(repeat, theirs)),
        larsref=Side(outcome=ours.outcome, digits=ours.digits, verdict=ours.summary),
        quantities=quantities,
        shown_at=repeat.places[shown],
        coefficients=_coefficients(repeat, shown),
        python=python,
    )


def _in_words(repeat: Repeat, theirs: Verdict) -> str:
    if not _stops_early(repeat, theirs):
        return theirs.summary
    return f"As right as its tolerance demands. At its worst, that is to {in_digits(theirs.digits or 0)}."


def _stops_early(repeat: Repeat, theirs: Verdict) -> bool:
    return theirs.excused and repeat.tolerance is not None


def _decide(repeat: Repeat, theirs: Verdict, ours: Verdict, failed: list[Quantity]) -> Decision:
    maker, remarks = repeat.maker, [each.note for each in failed if each.note]
    if _is_at_fault(ours):
        return "DIFFERENT", "larsref's own answer is not the true one. Please report that.", [ours.message]
    if _is_at_fault(theirs):
        headline = f"the coefficients of {maker} are not those of this analysis."
        return "DIFFERENT", headline, [theirs.message, *repeat.causes, *remarks]

    stops_early = _stops_early(repeat, theirs)
    far = [each for each in ([ours] if stops_early else [theirs, ours]) if not each.ok and each.outcome != FEWER_DIGITS]
    if far:
        headline = "the data does not fix the answer well enough to compare the two."
        return "UNDECIDED", headline, [far[0].summary, *repeat.causes]
    if any(each.name == FITTED for each in failed):
        reason = "That happens at a tie, as between equal singular values in PCR or equal correlations in stepwise."
        return "UNDECIDED", f"{maker} and larsref both meet the definition, but with different models.", [reason]
    if failed:
        return "DIFFERENT", f"{maker} and larsref differ in: {', '.join(each.name for each in failed)}.", remarks
    if stops_early:
        return _stopped_early(repeat, theirs.digits or 0)
    if theirs.outcome == RIGHT and ours.outcome == RIGHT:
        return "SAME", f"larsref gives the same model as {maker}, to rounding.", []
    least = min(theirs, ours, key=lambda verdict: verdict.digits or 0)
    headline = f"larsref gives the same model as {maker}, to {in_digits(least.digits or 0)}."
    return "SAME", headline, [] if least.ok else [least.summary]


def _is_at_fault(verdict: Verdict) -> bool:
    return not (verdict.ok or verdict.excused or verdict.outcome == UNDECIDED)


def _stopped_early(repeat: Repeat, digits: float) -> Decision:
    """It meets the definition as well as its tolerance demands. But with no right digit it is not called the same."""
    since, advice = f"since {repeat.maker} stops early.", [repeat.stops_early]
    if digits >= 1:
        return "SAME", f"larsref gives the same model, to {in_digits(digits)}, {since}", advice
    row = repeat.chosen
    if row is not None and len(repeat.places) > 1 and (at_chosen := _beta_digits(repeat, row)) >= 1:
        headline = f"larsref gives the same model at {repeat.places[row]}, to {in_digits(at_chosen)}, {since}"
        return "SAME", headline, ["Elsewhere on the path it stops before its coefficients have a right digit.", *advice]
    headline = f"{repeat.maker} solves the same problem, but stops before its coefficients have a right digit."
    return "UNDECIDED", headline, advice


def _beta_digits(repeat: Repeat, rows: int | slice) -> float:
    """Each coefficient counts by the spread of its column."""
    sd = repeat.data.column_sd() if repeat.data.y.ndim == 1 else repeat.data.column_sd()[:, None]
    return digits_of(relative_error(repeat.theirs.beta[rows] * sd, repeat.ours.beta[rows] * sd))


def _between_the_sides(repeat: Repeat, theirs: Verdict, ours: Verdict) -> list[Quantity]:
    """The judge has decided on β and the intercepts, so those are only shown."""
    if repeat.theirs.beta.shape != repeat.ours.beta.shape:
        return []
    found = [Quantity(name="coefficients", digits=_beta_digits(repeat, slice(None)))]
    if repeat.tolerance and repeat.chosen is not None and len(repeat.places) > 1:
        name = f"coefficients at {repeat.places[repeat.chosen]}"
        found.append(Quantity(name=name, digits=_beta_digits(repeat, repeat.chosen)))
    if repeat.plan.model.intercept:
        error = relative_error(repeat.theirs.intercept, repeat.ours.intercept)
        found.append(Quantity(name="intercepts", digits=digits_of(error)))
    # The judge takes any point of the true path, and either side of a tie. This shows that both took the same.
    fitted = _fitted(repeat, repeat.theirs), _fitted(repeat, repeat.ours)
    compared = compare(FITTED, *fitted, _allowed(repeat, theirs, ours))
    return [*found, compared if theirs.ok else Quantity(name=compared.name, digits=compared.digits)]


def _fitted(repeat: Repeat, rows: Rows) -> Array:
    data = repeat.data
    fitted: Array = rows.predict(data.X.to_numpy()) - data.mean(data.y) * repeat.plan.model.intercept
    return fitted[data.w > 0]


def _allowed(repeat: Repeat, theirs: Verdict, ours: Verdict) -> float:
    """The judge measures a length, all of which may lie in one row."""
    errors = sum(1 if verdict.error is None else verdict.error for verdict in (theirs, ours))
    return float(ENOUGH + errors * len(repeat.data.y) ** 0.5)


def _coefficients(repeat: Repeat, row: int) -> list[Coefficient]:
    """Those of one model, with the intercept first. If the paths differ in length, their last models are paired."""
    data, is_last = repeat.data, row == len(repeat.theirs.beta) - 1
    names = ["(Intercept)", *data.X.columns]
    if data.y.ndim > 1:
        names = [f"{name} → {response}" for name in names for response in data.y.columns]
    sides = ((repeat.theirs, row), (repeat.ours, -1 if is_last else row))
    theirs, ours = (np.append(side.intercept[k], side.beta[k]).tolist() for side, k in sides)
    return [Coefficient(name=name, theirs=a, larsref=b) for name, a, b in zip(names, theirs, ours, strict=True)]
