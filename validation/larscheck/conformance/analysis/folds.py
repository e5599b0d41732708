"""The user's own cross-validation and test set, against R's fit to each of the same folds and to all rows.

cv.lars draws its own folds, and lm has no cross-validation. So R is fitted to one fold after another, and its errors
follow from its coefficients by the definition that larsref's are held to.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

import larsref
from larscheck.conformance.analysis.grid import Grid, NoResult, RSide, r_on_grid
from larscheck.conformance.analysis.study import AnalysisStudy
from larscheck.conformance.crossval import Plan
from larscheck.conformance.findings import heard_in
from larscheck.conformance.judging import Task, hear
from larscheck.conformance.ledger import Ledger, Remark, by_own_beta, shared_digits
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array, times_scale
from larscheck.definitions.figures.crossval import from_fold_errors, from_fold_fits
from larscheck.definitions.figures.crossval_models import in_fold
from larscheck.definitions.figures.figure import Figure
from larscheck.definitions.figures.fits import as_stored, mean_square_error
from larsref import CrossValidation

COMPARED = ("fold_errors", "error", "se", "rmsep")


@dataclass(frozen=True)
class OwnPlan(Plan):
    """Its grid may be one that larsref chose, so the result is there before the plan."""

    outcome: CrossValidation

    @cached_property
    def result(self) -> CrossValidation:
        return self.outcome


def own_plan(study: AnalysisStudy, task: Task, name: str = "cv", s: Any = None, mode: str | None = None) -> Plan:
    """What `larsref cv` does with these options, unless another s and mode are given."""
    mode, test = mode or study.data.own.get("mode"), study.data.test

    def make() -> Plan:
        options = study.larsref_options(task) | study.data.folding.asked
        result = larsref.cv(task.data, None, task.method, s=s, mode=mode, test=test, **options)
        # Only a grid that no option fixes is taken from the result.
        grid = result.s if s is None else s
        if s is None and task.ncomp is not None:
            grid = np.arange(task.ncomp + 1)
        elif options.keys() & {"lambdas", "df"}:
            grid = task.lambdas
        in_folds = task if task.lambdas is None else replace(task, lambdas=grid)
        test_set = None if test is None else replace(task.given, X=test[0], y=test[1], weights=None)
        return OwnPlan(name, in_folds, study.data.folds, grid, mode or result.mode, result, test=test_set)

    return study.once((name, task.method), make)


def compare_folds(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, ledger: Ledger) -> None:
    given, grids = plan.task.given, {}
    for k, (rows, fit) in enumerate(zip(plan.folds, plan.fits, strict=True)):
        s = in_fold(given, rows, fit, plan.s, plan.mode)
        grids[f"fold {k + 1}"] = Grid(plan.fold_task(k), fit, s, plan.mode)
    try:
        sides, clear = _r_sides(study, counterpart, grids)
    except NoResult as error:
        ledger.skip(f"{plan.name}.fold_errors", str(error))
        return study.data.leave_out(f"the cross-validation of {counterpart.label}. {error}")
    theirs = from_fold_fits(given, plan.folds, [as_stored(side.at_s) for side in sides.values()])
    theirs |= from_fold_errors(given, plan.folds, theirs["fold_errors"])
    explain = cache(lambda: _explain(grids, sides, clear))
    for name in COMPARED:
        pair = theirs[name].value, getattr(plan.result, name)
        found, ours = (values.compress(clear, axis=int(name == "fold_errors")) for values in pair)
        # Where the folds agree a spread is 0, so it is measured against that of which it is the spread.
        size = plan.result.error[clear].max() if name == "se" else 0
        ledger.compare(f"{plan.name}.{name}", shared_digits(found, ours, size), explain)
    if not clear.all():
        why = "in some fold R has no such model, or may mean another point of the path"
        ledger.skip(f"{plan.name}.s", f"{np.sum(~clear)} of its {len(clear)} values, since {why}")
    return None


def compare_test_set(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, ledger: Ledger) -> None:
    if plan.test is None:
        return None
    name, grids = f"{plan.name}.test_rmsep", {"the fit to all rows": Grid(plan.task, plan.whole, plan.s, plan.mode)}
    try:
        sides, clear = _r_sides(study, counterpart, grids)
    except NoResult as error:
        ledger.skip(name, str(error))
        return study.data.leave_out(f"the test error of {counterpart.label}. {error}")
    (side,) = sides.values()
    theirs = np.sqrt(mean_square_error(plan.task.given, plan.test, as_stored(side.at_s)).value)
    shared = shared_digits(theirs[clear], np.asarray(plan.result.test_rmsep)[clear])
    return ledger.compare(name, shared, lambda: _explain(grids, sides, clear))


def _r_sides(study: AnalysisStudy, counterpart: Counterpart, grids: dict[str, Grid]) -> tuple[dict[str, RSide], Array]:
    """R's side of each fit, by its place, and the values of s that can be compared in them all."""
    sides = {}
    for place, grid in grids.items():
        try:
            sides[place] = r_on_grid(study, counterpart, grid)
        except NoResult as error:
            raise NoResult(f"R gives no result in {place}: {error}.") from None
        if not sides[place].clear.any():
            raise NoResult(f"In {place}, R takes other steps along the same line.")
    clear = np.all([side.clear for side in sides.values()], axis=0)
    if not clear.any():
        raise NoResult("No value of s names a single point on every path.")
    return sides, clear


def _explain(grids: dict[str, Grid], sides: dict[str, RSide], clear: Array) -> Remark:
    """The judge hears the fit in which the two sides differ most."""

    def shared(place: str) -> float:
        theirs, ours, scale = sides[place].at_s[clear], grids[place].beta[clear], grids[place].fit.x_scale
        return shared_digits(times_scale(theirs, scale), times_scale(ours, scale))

    place = min(grids, key=shared)
    side = sides[place]
    remark = heard_in(place, hear(side.task, side.ours, side.theirs))
    return remark or by_own_beta(Figure(side.at_s[clear], *(part[clear] for part in side.expected)))
