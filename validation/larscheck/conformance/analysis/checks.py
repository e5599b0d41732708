"""What one comparison of the user's own analysis consists of."""

from dataclasses import replace
from typing import Any

import numpy as np

from larscheck.conformance.analysis.folds import compare_folds, compare_test_set, own_plan
from larscheck.conformance.analysis.study import AnalysisStudy, ends_early, has_same_steps
from larscheck.conformance.components import compare_component_fit, compare_with_pls_cv
from larscheck.conformance.crossval import Plan, check_cv
from larscheck.conformance.judging import Task
from larscheck.conformance.ledger import Ledger
from larscheck.conformance.linear_models import compare_rows
from larscheck.conformance.options import whole_fault
from larscheck.conformance.own import own_figures
from larscheck.conformance.paths import compare_whole_path
from larscheck.conformance.stops import stopped_figures
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.figure import Figure, Figures
from larscheck.definitions.figures.ridge import df_figure


def check_analysis(study: AnalysisStudy, counterpart: Counterpart, ledger: Ledger) -> None:
    """Hold larsref to its definitions and, if both sides' β are right, compare the rest with R's."""
    data, method = study.data, study.data.method
    task, fit = study.task(method), study.fit(method)
    ledger.define(_own_figures(task, fit, data.new_rows) | _as_asked(study, task, fit))
    if counterpart.compares == "glmnet":  # the hearing is of only a few points
        ledger.enter("beta, at every knot", task.fault(fit))
    whole = whole_task(study, method)
    if whole.ncomp != task.ncomp:
        ledger.enter(f"everything, with ncomp={whole.ncomp}", whole_fault(whole, data.new_rows))
        data.leave_out(f"components past {task.ncomp}. X has no more that R's pls can fit.")
    plan = own_plan(study, whole)
    check_cv(study, plan, ledger)

    finding = study.hearing(counterpart.label).finding
    if finding == "agree":
        _compare_fit(study, task, counterpart, ledger)
        _compare_cv(study, plan, counterpart, ledger)
    elif finding not in ("larsref is wrong", "R fails"):
        data.leave_out(f"the other quantities of {counterpart.label}. They need coefficients that agree.")


def whole_task(study: AnalysisStudy, method: str) -> Task:
    """With all the components that were asked for, though R may not follow so far."""
    task = study.task(method)
    return replace(task, ncomp=study.data.own.get("ncomp", task.ncomp))


def _own_figures(task: Task, fit: Any, new_rows: Array) -> Figures:
    if task.t is None:
        return own_figures(task, fit, new_rows)
    return stopped_figures(task, fit, replace(task, t=None).solve(), new_rows)


def _as_asked(study: AnalysisStudy, task: Task, fit: Any) -> Figures:
    """What the options promise, and a right β does not show."""
    figures, own = {}, study.data.own
    if task.max_steps is not None:
        figures["steps, at most max_steps"] = Figure(len(fit.beta) - 1, min(len(fit.beta) - 1, task.max_steps))
    if task.t is not None:
        figures["norm, at most t"] = Figure(fit.norm, np.minimum(fit.norm, task.t), task.given.eps * task.t)
    if "df" in own:
        figures["lambda_, from df"] = df_figure(task.given, task.given.evidence(fit), np.array(own["df"]), fit.lambda_)
    if isinstance(folds := study.data.folding.asked.get("folds"), int | str):
        figures["cv, the number of folds"] = Figure(study.data.folds.max(), task.given.n if folds == "loo" else folds)
    return figures


def _compare_fit(study: AnalysisStudy, task: Task, counterpart: Counterpart, ledger: Ledger) -> None:
    definition: Any = task.definition
    if counterpart.compares == "components":
        compare_component_fit(study, definition, counterpart, ledger)
    elif counterpart.compares == "path" and not ends_early(task):
        compare_whole_path(study, definition, counterpart, ledger)
    elif counterpart.compares != "glmnet":
        _compare_rows(study, task, counterpart, ledger)


def _compare_rows(study: AnalysisStudy, task: Task, counterpart: Counterpart, ledger: Ledger) -> None:
    r_beta, fit = study.reply(counterpart.label).value["beta"], study.fit(task.method)
    steps = len(r_beta) - 1
    if task.max_steps is not None and steps > task.max_steps:  # the judge takes any start of the right path
        ledger.compare("steps", 0, lambda: ("disagree", f"R takes {steps} steps, with max_steps={task.max_steps}"))
    elif has_same_steps(task, r_beta, fit):
        compare_rows(study, task.definition, counterpart, ledger)
    else:
        reason = "R takes other steps along the same line" + ", and so ends elsewhere" * task.is_cut(r_beta)
        ledger.skip("rss", reason)
        study.data.leave_out(f"the values at the knots of {counterpart.label}. {reason}.")


def _compare_cv(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, ledger: Ledger) -> None:
    if counterpart.compares == "glmnet":
        if plan.mode != "lambda" and study.data.labels_of(plan.task.method) == [counterpart.label]:
            study.data.leave_out(f"cross-validation by {plan.mode}. glmnet makes no path, so that by λ is compared.")
        lambdas = study.as_compared(counterpart.label).lambdas
        plan = own_plan(study, plan.task, "cv(s=λ)", s=lambdas, mode="lambda")
        check_cv(study, plan, ledger)
    compare_folds(study, plan, counterpart, ledger)
    compare_test_set(study, plan, counterpart, ledger)
    given = plan.task.given
    if counterpart.compares == "components" and given.intercept and given.weights is None:
        _compare_pls_cv(study, plan, counterpart, ledger)


def _compare_pls_cv(study: AnalysisStudy, plan: Plan, counterpart: Counterpart, ledger: Ledger) -> None:
    """pls has a cross-validation of its own that takes the folds. It starts at one component."""
    most = min(study.data.ncomp, *(fit.components for fit in plan.fits), min(fit.n for fit in plan.fits) - 2)
    if most >= 1:
        task, counts = replace(plan.task, ncomp=most), np.arange(1, most + 1)
        by_pls = own_plan(study, task, "cv, as pls does it", s=counts, mode="ncomp")
        compare_with_pls_cv(study, by_pls, counterpart.r_name, ledger)
