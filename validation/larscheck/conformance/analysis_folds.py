"""The user's own cross-validation, against R's fit to each of the same folds.

cv.lars draws its own folds, and elasticnet and lm have no cross-validation. So R is fitted to one fold after another,
and its errors follow from its coefficients by the definition that larsref's are held to.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

import larsref
from larscheck.conformance.analysis import components_in_r
from larscheck.conformance.analysis_study import AnalysisStudy, ends_early, has_same_steps, r_arguments
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.crossval import Plan
from larscheck.conformance.findings import heard_in_fold
from larscheck.conformance.judging import Task, hear
from larscheck.conformance.ledger import Ledger, Remark, by_own_beta, shared_digits
from larscheck.conformance.stops import lambda_at_norm
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array, times_scale
from larscheck.definitions.figures.between import coefficients_at, names_one_point, steps_around
from larscheck.definitions.figures.crossval import from_fold_errors, from_fold_fits
from larscheck.definitions.figures.figure import Figure, Rounded
from larscheck.definitions.figures.fits import as_stored
from larscheck.definitions.stepwise import STEPWISE
from larscheck.implementations.r import Reply
from larsref import CrossValidation

COMPARED = ("fold_errors", "error", "se", "rmsep")


@dataclass(frozen=True)
class OwnPlan(Plan):
    """Its grid is the one that larsref chose, so the result is there before the plan."""

    outcome: CrossValidation

    @cached_property
    def result(self) -> CrossValidation:
        return self.outcome


@dataclass(frozen=True)
class InFold:
    """Both sides of one fold."""

    task: Task
    ours: Array  # the rows of β that the judge hears
    theirs: Array
    at_s: Array  # R's coefficients at each s
    expected: Rounded  # what follows for them from its β
    clear: Array  # whether each s names the same point on both sides


class NoResult(Exception):
    """R gave nothing for a fold."""


def own_plan(study: AnalysisStudy, task: Task, name: str = "cv", s: Any = None, mode: str | None = None) -> Plan:
    """What `larsref cv` does with these options, unless another s and mode are given."""
    mode = mode or study.data.own.get("mode")

    def make() -> Plan:
        options = study.larsref_options(task) | study.data.folding.asked
        result = larsref.cv(task.data, None, task.method, s=s, mode=mode, **options)
        # Only a grid that no option fixes is taken from the result.
        grid = result.s if s is None else s
        if s is None and task.ncomp is not None:
            grid = np.arange(task.ncomp + 1)
        elif options.keys() & {"lambdas", "df"}:
            grid = task.lambdas
        in_folds = task if task.lambdas is None else replace(task, lambdas=grid)
        return OwnPlan(name, in_folds, study.data.folds, grid, mode or result.mode, result)

    return study.once((name, task.method), make)


def compare_folds(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, ledger: Ledger) -> None:
    try:
        folds = [_in_fold(study, plan, counterpart, k) for k in range(len(plan.folds))]
    except NoResult as error:
        return _leave_out(study, plan, counterpart, str(error), ledger)
    clear = np.all([fold.clear for fold in folds], axis=0)
    if not clear.any():
        return _leave_out(study, plan, counterpart, "In a fold, R takes other steps along the same line.", ledger)
    theirs = from_fold_fits(plan.task.given, plan.folds, [as_stored(fold.at_s) for fold in folds])
    theirs |= from_fold_errors(plan.task.given, plan.folds, theirs["fold_errors"])
    explain = cache(lambda: _explain(plan, folds, clear))
    for name in COMPARED:
        sides = theirs[name].value, getattr(plan.result, name)
        found, ours = (values.compress(clear, axis=int(name == "fold_errors")) for values in sides)
        # Where the folds agree a spread is 0, so it is measured against that of which it is the spread.
        size = plan.result.error[clear].max() if name == "se" else 0
        ledger.compare(f"{plan.name}.{name}", shared_digits(found, ours, size), explain)
    if not clear.all():
        why = "R's pls has no more components in a fold" if plan.mode == "ncomp" else "R may mean another point"
        ledger.skip(f"{plan.name}.s", f"{np.sum(~clear)} of its {len(clear)} values, since {why}")
    return None


def _leave_out(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, reason: str, ledger: Ledger) -> None:
    ledger.skip(f"{plan.name}.fold_errors", reason)
    study.data.leave_out(f"the cross-validation of {counterpart.label}. {reason}")


def _in_fold(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, k: int) -> InFold:
    readers = {"components": _components_in_fold, "refits": _refits_in_fold, "ridge": _points_in_fold}
    readers |= {"glmnet": _points_in_fold, "path": _path_in_fold, "elasticnet": _path_in_fold}
    return readers[counterpart.compares](study, plan, counterpart, k)


def _components_in_fold(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, k: int) -> InFold:
    task = plan.fold_task(k)
    most = min(task.ncomp or 0, components_in_r(task.given))
    task = replace(task, ncomp=most)
    beta = _value(study.r_fit(counterpart, task), k)["beta"]
    at_s = beta[np.minimum(plan.s, most)]
    return InFold(task, plan.fits[k].beta[: most + 1], beta, at_s, as_stored(at_s), plan.s <= most)


def _points_in_fold(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, k: int) -> InFold:
    """R solves at each λ. A path of larsref's that ends before a λ predicts from its end, so R solves there."""
    fit = plan.fits[k]
    lambdas = np.maximum(plan.s, fit.lambda_.min())
    task = replace(plan.fold_task(k), t=None, max_steps=None, lambdas=lambdas)
    ours, beta = coefficients_at(fit, lambdas, "lambda", 0).value, _value(study.r_fit(counterpart, task), k)["beta"]
    return InFold(task, ours, beta, beta, as_stored(beta), np.full(len(lambdas), True))


def _path_in_fold(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, k: int) -> InFold:
    """lars finds the points of a whole path itself. Those of any other path are read off R's knots."""
    task, fit, s, mode = plan.fold_task(k), plan.fits[k], plan.s, plan.mode
    if counterpart.compares == "path" and not ends_early(task):
        arguments = r_arguments(counterpart, task) | {"s": s, "mode": mode}
        R = _value(study.ask_r_about(task.given, "lars_points", **arguments), k)
    else:
        R = _value(study.r_fit(counterpart, task), k)
    theirs = _as_path(task, R["beta"], fit)
    if task.definition is STEPWISE and task.t is not None:
        whole = _value(study.r_fit(counterpart, replace(task, t=None)), k)["beta"]
        theirs.lambda_[-1], _ = lambda_at_norm(_as_path(task, whole, fit), task.t)
    expected = coefficients_at(theirs, s, mode, task.given.eps)
    clear = np.full(len(s), _means_the_same(task, mode, theirs.beta, fit))
    may_turn = task.definition is STEPWISE if mode == "lambda" else getattr(task.definition, "norm_can_fall", False)
    if "coef" in R and may_turn:
        clear &= names_one_point(fit, s, mode) | (s == 0)
    return InFold(task, fit.beta, R["beta"], R.get("coef", expected.value), expected, clear)


def _refits_in_fold(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, k: int) -> InFold:
    """Each s has the refit of the step that it lies in, on R's own path."""
    task, fit = plan.fold_task(k), plan.fits[k]
    of_path = replace(task, method=counterpart.r_name)
    path = _as_path(of_path, _value(study.r_fit(COUNTERPARTS[of_path.method], of_path), k)["beta"], fit.path)
    beta = _value(study.r_fit(counterpart, task), k)["beta"]
    at_s = beta[steps_around(path, plan.s, plan.mode)]
    clear = np.full(len(plan.s), _means_the_same(of_path, plan.mode, path.beta, fit.path))
    return InFold(task, fit.beta, beta, at_s, as_stored(at_s), clear)


def _means_the_same(task: Task, mode: str, theirs: Array, ours: Any) -> bool:
    """If R takes other steps, a number of steps means another point, whether it is s or the path's end."""
    counts_steps = mode == "step" or task.is_cut(ours.beta) or task.is_cut(theirs)
    return not counts_steps or has_same_steps(task, theirs, ours)


def _as_path(task: Task, beta: Array, ours: Any) -> Any:
    """R's knots, with the λ that they have by the definition."""
    path = SimpleNamespace(beta=beta, x_scale=ours.x_scale, penalty_factor=1)
    path.lambda_ = task.given.penalised(path).top[0][:, 0]
    return path


def _value(reply: Reply, k: int) -> Any:
    if reply.error or not all(np.isfinite(reply.value.get(name, 0)).all() for name in ("beta", "coef")):
        raise NoResult(f"R gives no result in fold {k + 1}: {reply.error or 'it is not all finite'}.")
    return reply.value


def _explain(plan: Plan, folds: list[InFold], clear: Array) -> Remark:
    """The judge hears the fold in which the two sides differ most."""
    shared = []
    for fold, fit in zip(folds, plan.fits, strict=True):
        theirs, ours = fold.at_s[clear], coefficients_at(fit, plan.s, plan.mode, 0).value[clear]
        shared.append(shared_digits(times_scale(theirs, fit.x_scale), times_scale(ours, fit.x_scale)))
    k = int(np.argmin(shared))
    fold = folds[k]
    remark = heard_in_fold(k, hear(fold.task, fold.ours, fold.theirs))
    return remark or by_own_beta(Figure(fold.at_s[clear], *(part[clear] for part in fold.expected)))
