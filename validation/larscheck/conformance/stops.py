"""The L1 stop: a path that is told to end at ‖β‖₁ = t, against the whole path and against R's point on its own."""

from dataclasses import replace
from typing import Any

import numpy as np

from larscheck.conformance.judging import Task
from larscheck.conformance.ledger import Ledger, by_own_beta, shared_digits
from larscheck.conformance.own import SHARES, own_figures
from larscheck.conformance.paths import r_path, r_points
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Counterpart, Definition
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.between import coefficients_at, names_one_point, steps_at
from larscheck.definitions.figures.figure import Figure, Figures, first_fault
from larscheck.definitions.paths import PathDefinition
from larscheck.definitions.stepwise import STEPWISE
from larsref import LarsPath

BETA, REST = "beta, with t", "everything else, with t"
CHOSEN = slice(1, None, 2)  # three of the points that are compared in each mode


def check_stop(study: Study, definition: Definition, ledger: Ledger) -> None:
    task, whole = study.task(definition.name), study.fit(definition.name)
    bounded = [replace(task, t=float(t)) for t in SHARES[CHOSEN] * whole.norm[-1]]
    stopped = [(each, each.solve()) for each in bounded]
    ledger.enter(BETA, _first(_beta_fault(each, path, whole) for each, path in stopped))
    ledger.enter(REST, _first(first_fault(stopped_figures(*each, whole, study.data.new_rows)) for each in stopped))


def compare_stop(study: Study, definition: PathDefinition, counterpart: Counterpart, ledger: Ledger) -> None:
    """Efron 5.17 inside larsref's loop, against R's interpolation of its finished path."""
    task, whole, hearing = study.task(definition.name), study.fit(definition.name), study.hearing(counterpart.label)
    if (reply := r_points(study, counterpart)).error:
        return ledger.skip(BETA, f"R gives no result: {reply.error}")
    if not hearing.unique:
        return ledger.skip(BETA, "several β are right")
    theirs, bounds, r_ends = r_path(study, counterpart, whole), *(reply.value["norm"][key] for key in ("s", "coef"))
    clear = np.flatnonzero(names_one_point(whole, bounds, "norm") & names_one_point(theirs, bounds, "norm"))[::-2]
    if not len(clear):
        return ledger.skip(BETA, "no bound names a single point on both paths")
    ends = np.array([replace(task, t=float(t)).solve().beta[-1] for t in bounds[clear]])
    figure = Figure(r_ends[clear], *coefficients_at(theirs, bounds[clear], "norm", study.given_to_r(hearing).eps))
    shared = shared_digits(r_ends[clear] * whole.x_scale, ends * whole.x_scale)
    return ledger.compare(BETA, shared, lambda: by_own_beta(figure))


def _beta_fault(task: Task, path: LarsPath, whole: LarsPath) -> str | None:
    """It should be the start of the whole path. If it is not that to rounding, the judge decides."""
    bound: Array = np.array([task.t])
    ((step, _),) = steps_at(whole, bound, "norm")
    start = coefficients_at(whole, np.append(np.arange(np.ceil(step)), step), "step", task.given.eps)
    unit = start.unit + coefficients_at(whole, bound, "norm", task.given.eps).unit
    figure = Figure(path.beta * whole.x_scale, start.value * whole.x_scale, (unit * whole.x_scale).max())
    fault = task.fault(path) if figure.fault else None
    return fault and f"at t = {task.t:.6g}: {fault}"


def stopped_figures(task: Task, path: LarsPath, whole: LarsPath, new_rows: Array) -> Figures:
    """`own_figures`, for a path that was given t. `whole` is the same without t."""
    figures = own_figures(task, path, new_rows)
    if task.definition is STEPWISE:
        last, doubt = lambda_at_norm(whole, task.t)
        knots = figures["lambda_"]
        unit = knots.unit.max() + task.given.eps * doubt
        figures["lambda_"] = Figure(knots.found, np.append(knots.expected[:-1], last), unit)
    return figures


def lambda_at_norm(whole: Any, t: float | None) -> tuple[float, float]:
    """Ĉ is not linear within a step of stepwise. As in R's mode "lambda", λ is read off the line between the knots.

    The second value says by how many ε rounding moves it.
    """
    ((step, doubt),) = steps_at(whole, np.array([t]), "norm")
    return float(np.interp(step, np.arange(len(whole.beta)), whole.lambda_)), doubt * whole.lambda_.max()


def _first(faults: Any) -> str | None:
    return next(filter(None, faults), None)
