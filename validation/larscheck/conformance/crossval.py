"""larsref.cv against its definition, and against R's cross-validation on the same folds."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from types import SimpleNamespace
from typing import Any

import numpy as np

import larsref
from larscheck.conformance.findings import heard_in
from larscheck.conformance.judging import Task, hear
from larscheck.conformance.ledger import Ledger, Remark, by_own_beta, shared_digits
from larscheck.conformance.study import Study
from larscheck.conformance.witness import NOT_RECORDED
from larscheck.definitions.evidence import Array, times_scale
from larscheck.definitions.figures.between import coefficients_at, names_one_point
from larscheck.definitions.figures.crossval import cv_figures, from_fold_errors, from_fold_fits, scaled_jackknife
from larscheck.definitions.figures.crossval_components import adjusted_rmsep
from larscheck.definitions.figures.figure import Figure, Figures, Rounded, first_fault
from larscheck.definitions.figures.fits import as_stored, as_test_set
from larscheck.definitions.figures.given import Given
from larscheck.implementations.r import Reply
from larsref import CrossValidation

CV_COMPONENTS, FRACTIONS = 10, np.arange(21) / 20


@dataclass(frozen=True)
class Plan:
    """One cross-validation. Its result and the fits to its folds are made when they are first needed."""

    name: str
    task: Task
    labels: Array  # each row's fold, counted from 1
    s: Array
    mode: str
    test: Given | None = field(default=None, kw_only=True)

    @cached_property
    def folds(self) -> list[Array]:
        """A row of weight 0 is in none."""
        counts = self.task.given.w > 0
        return [np.flatnonzero((self.labels == label) & counts) for label in np.unique(self.labels[counts])]

    @cached_property
    def result(self) -> CrossValidation:
        return self.run(folds="loo" if self.labels.max() == len(self.labels) else self.labels, s=self.s, mode=self.mode)

    @cached_property
    def fits(self) -> list[Any]:
        return [self.fold_task(k).solve() for k in range(len(self.folds))]

    @cached_property
    def whole(self) -> Any:
        """The fit to all rows, as far as the grid goes."""
        return (replace(self.task, ncomp=int(self.s.max())) if self.mode == "ncomp" else self.task).solve()

    def run(self, **arguments: Any) -> CrossValidation:
        task = self.task
        arguments["normalize" if task.ncomp is None and task.lambdas is None else "scale"] = task.given.normalize
        arguments |= {
            name: value for name, value in task.options.items() if name in ("weights", "l2", "penalty_factor")
        }
        test = None if self.test is None else (self.test.X, self.test.y)
        return larsref.cv(task.data, None, task.method, test=test, **arguments)

    def fold_task(self, k: int) -> Task:
        return replace(self.task, given=self.task.given.rows(np.delete(np.arange(len(self.labels)), self.folds[k])))

    def figures(self, result: CrossValidation, s: Array, mode: str) -> Figures:
        """For a result on these folds, which should have this grid."""
        asked = {"method": Figure(result.method, self.task.method), "mode": Figure(result.mode, mode)}
        asked["s"] = Figure(result.s, s)
        if first_fault(asked):  # the other figures are read at the result's own grid
            return asked
        return asked | cv_figures(self.task.given, result, self.folds, self.fits, self.whole, self.test)


def usual_plan(study: Study, method: str) -> Plan:
    """On the dataset's own folds. R refuses a step or a component that one fold does not have."""
    task, labels = study.task(method), study.data.folds
    most = min(task.given.rows(labels != label).n for label in np.unique(labels)) - 2
    plan = partial(Plan, "cv", test=as_test_set(task.given, study.data.new_rows))
    if task.lambdas is not None:
        return plan(task, labels, task.lambdas, "lambda")
    if task.ncomp is not None:
        ncomp = max(1, min(CV_COMPONENTS, task.ncomp, most))
        return plan(replace(task, ncomp=ncomp), labels, np.arange(1, ncomp + 1), "ncomp")
    if cv_mode(task.definition) == "step":
        return plan(task, labels, np.arange(max(min(study.fit(method).steps, most), 1) + 1), "step")
    return plan(task, labels, FRACTIONS, "fraction")


def cv_mode(definition: Any) -> str:
    """The default of a path, which its hybrid shares."""
    mode: str = getattr(definition, "path", definition).cv_mode
    return mode


def check_cv(study: Study, plan: Plan, ledger: Ledger) -> None:
    plan = remembered(study, plan)
    faults = (plan.fold_task(k).quick_fault(fit) for k, fit in enumerate(plan.fits))
    first = next((f"in fold {k}: {fault}" for k, fault in enumerate(faults, start=1) if fault), None)
    ledger.enter(f"{plan.name}, the fit to each fold", first)
    ledger.define(plan.figures(plan.result, plan.s, plan.mode), f"{plan.name}.")


def compare_cv(study: Study, plan: Plan, reply: Reply, r_beta: Callable[[int], Reply], ledger: Ledger) -> None:
    """`reply` holds some of the quantities of a CrossValidation. `r_beta` asks for R's fit to a fold."""
    quantities = _comparable(plan, reply.value or {}, ledger)
    if reply.error or not all(np.isfinite(value).all() for value in quantities.values()):
        return ledger.skip(f"{plan.name}.fold_errors", f"R gives no result: {reply.error or 'it is not all finite'}")
    plan, clear = remembered(study, plan), np.full(len(plan.s), True)
    if plan.mode == "fraction" and getattr(plan.task.definition, "norm_can_fall", False):
        clear = np.all([names_one_point(fit, plan.s, plan.mode) for fit in plan.fits], axis=0) | (plan.s == 0)
    r_fits = cache(lambda: [r_beta(int(plan.labels[rows[0]])) for rows in plan.folds])
    in_folds = cache(lambda: _difference_in_folds(plan, r_fits()))

    def explain(name: str) -> Remark:
        if remark := in_folds():
            return remark
        expected = _from_r_fits(plan, [fit.value for fit in r_fits()], reply.value.get("training_error"))[name]
        return by_own_beta(Figure(reply.value[name][clear], expected.value[clear], expected.unit[clear]))

    for name, theirs in quantities.items():
        ours = getattr(plan.result, name)
        shared = shared_digits(theirs[clear], ours[clear], _least_size(plan, name))
        ledger.compare(f"{plan.name}.{name}", shared, lambda name=name: explain(name))  # type: ignore[misc]
    return None


def _comparable(plan: Plan, from_r: dict[str, Array], ledger: Ledger) -> dict[str, Array]:
    """Those of R's values that mean what ours do. The ledger is told of the others."""
    reasons = {}
    if np.isnan(from_r.get("adjusted_rmsep", 0)).any():
        reasons["adjusted_rmsep"] = "R's adjustment leaves a mean square below 0"
    if "scaled_jackknife_se" in from_r and plan.task.given.weights is not None:
        reasons["scaled_jackknife_se"] = "R has repeated rows for the weights, so its variances have another divisor"
    for name, reason in reasons.items():
        ledger.skip(f"{plan.name}.{name}", reason)
    return {name: value for name, value in from_r.items() if name not in (*reasons, "training_error")}


def remembered(study: Study, plan: Plan) -> Plan:
    """The study's own copy of this plan, which may have made its fits already."""
    return study.once((plan.name, plan.task.method), lambda: plan)


def _difference_in_folds(plan: Plan, r_fits: list[Reply]) -> Remark | None:
    """What the judge makes of the fold in which the two fits differ most, unless it finds that they agree."""
    if any(reply.error == NOT_RECORDED for reply in r_fits):
        return "disagree", "they agreed when R was recorded, so the recording does not hold its fits to the folds"
    shared, r_betas = [], [reply.value for reply in r_fits]
    for k, (fit, beta) in enumerate(zip(plan.fits, r_betas, strict=True)):
        if beta is None or not np.isfinite(beta).all():
            return "R fails", f"R gives no result in fold {k + 1}"
        theirs, ours = (coefficients_at(each, plan.s, plan.mode, 0).value for each in (_as_fit(beta, fit), fit))
        shared.append(shared_digits(times_scale(theirs, fit.x_scale), times_scale(ours, fit.x_scale)))
    k = int(np.argmin(shared))
    return heard_in(f"fold {k + 1}", hear(plan.fold_task(k), plan.fits[k].beta, r_betas[k]))


def _from_r_fits(plan: Plan, r_betas: list[Any], training_error: Array | None) -> dict[str, Rounded]:
    given = plan.task.given
    fits = [_as_fit(beta, fit) for beta, fit in zip(r_betas, plan.fits, strict=True)]
    betas = [coefficients_at(fit, plan.s, plan.mode, given.eps) for fit in fits]
    expected = from_fold_fits(given, plan.folds, betas)
    if training_error is not None:
        expected["adjusted_rmsep"] = adjusted_rmsep(given, plan.folds, betas, plan.s, as_stored(training_error))
        expected["scaled_jackknife_se"] = scaled_jackknife(given, betas, fits)
    return expected | from_fold_errors(given, plan.folds, expected["fold_errors"])


def _as_fit(r_beta: Array, ours: Any) -> Any:
    return SimpleNamespace(beta=r_beta, x_scale=ours.x_scale, penalty_factor=1)


def _least_size(plan: Plan, name: str) -> float:
    """Where the folds agree a spread is 0, so it is measured against that of which it is the spread."""
    if name == "jackknife_se":
        return max(float(abs(fit.beta).max()) for fit in plan.fits)
    if name == "scaled_jackknife_se":
        return max(float(abs(times_scale(fit.beta, fit.x_scale)).max()) for fit in plan.fits)
    return float(plan.result.error.max()) if name == "se" else 0
