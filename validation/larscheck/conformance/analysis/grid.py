"""R's coefficients on the grid of a cross-validation, for the rows of one fold or for all rows."""

from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from larscheck.conformance.analysis.data import components_in_r
from larscheck.conformance.analysis.study import AnalysisStudy, ends_early, has_same_steps, r_arguments
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.judging import Task
from larscheck.conformance.stops import lambda_at_norm
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.between import coefficients_at, names_one_point, steps_around
from larscheck.definitions.figures.figure import Rounded
from larscheck.definitions.figures.fits import as_stored
from larscheck.definitions.stepwise import STEPWISE
from larscheck.implementations.r import Reply

NOT_FINITE = "it is not all finite"


class Grid(NamedTuple):
    """larsref's fit to some rows, and the positions at which it is read."""

    task: Task
    fit: Any
    s: Array
    mode: str

    @property
    def beta(self) -> Array:
        return coefficients_at(self.fit, self.s, self.mode, 0).value


@dataclass(frozen=True)
class RSide:
    task: Task  # what the judge is told, if it has to hear the two
    ours: Array  # the rows of β that it hears
    theirs: Array
    at_s: Array  # R's coefficients at each s
    expected: Rounded  # what follows for them from R's β
    clear: Array  # whether R has, at each s, the point that larsref means


class NoResult(Exception):
    """R gave nothing to compare with."""


def r_on_grid(study: AnalysisStudy, counterpart: Counterpart, grid: Grid) -> RSide:
    readers = {"components": _components, "refits": _refits, "ridge": _points, "glmnet": _points}
    return readers.get(counterpart.compares, _path)(study, counterpart, grid)


def _components(study: AnalysisStudy, counterpart: Counterpart, grid: Grid) -> RSide:
    most = min(int(grid.s.max()), components_in_r(grid.task.given))
    task = replace(grid.task, ncomp=most)
    beta = _value(study.r_fit(counterpart, task))["beta"]
    at_s = beta[np.minimum(grid.s, most)]
    return RSide(task, grid.fit.beta[: most + 1], beta, at_s, as_stored(at_s), grid.s <= most)


def _points(study: AnalysisStudy, counterpart: Counterpart, grid: Grid) -> RSide:
    """R solves at each λ. A path of larsref's that ends before a λ predicts from its end, so R solves there."""
    lambdas = np.maximum(grid.s, grid.fit.lambda_.min())
    task = replace(grid.task, t=None, max_steps=None, lambdas=lambdas)
    reply = study.r_fit(counterpart, task)
    if reply.error:
        raise NoResult(reply.error)
    beta = reply.value["beta"]
    clear = np.isfinite(beta).all(axis=1)  # lm gives NA where λ is too small to tell dependent columns apart
    if not clear.any():
        raise NoResult(NOT_FINITE)
    return RSide(replace(task, lambdas=lambdas[clear]), grid.beta[clear], beta[clear], beta, as_stored(beta), clear)


def _path(study: AnalysisStudy, counterpart: Counterpart, grid: Grid) -> RSide:
    """lars finds the points of a whole path itself. Those of any other path are read off R's knots."""
    task, fit, s, mode = grid
    if counterpart.compares == "path" and not ends_early(task):
        R = _value(study.ask_r_about(task.given, "lars_points", **r_arguments(counterpart, task), s=s, mode=mode))
    else:
        R = _value(study.r_fit(counterpart, task))
    theirs = _as_path(task, R["beta"], fit)
    if task.definition is STEPWISE and task.t is not None:
        whole = _value(study.r_fit(counterpart, replace(task, t=None)))["beta"]
        theirs.lambda_[-1], _ = lambda_at_norm(_as_path(task, whole, fit), task.t)
    expected = coefficients_at(theirs, s, mode, task.given.eps)
    clear = np.full(len(s), _counts_alike(task, mode, theirs.beta, fit))
    if "coef" in R and _may_turn_back(task, mode):
        clear &= names_one_point(fit, s, mode) | (s == 0)
    return RSide(task, fit.beta, R["beta"], R.get("coef", expected.value), expected, clear)


def _refits(study: AnalysisStudy, counterpart: Counterpart, grid: Grid) -> RSide:
    """Each s has the refit of the step that it lies in, on R's own path."""
    task, fit, s, mode = grid
    of_path = replace(task, method=counterpart.r_name)
    path = _as_path(of_path, _value(study.r_fit(COUNTERPARTS[of_path.method], of_path))["beta"], fit.path)
    beta = _value(study.r_fit(counterpart, task))["beta"]
    at_s = beta[steps_around(path, s, mode)]
    clear = np.full(len(s), _counts_alike(of_path, mode, path.beta, fit.path))
    return RSide(task, fit.beta, beta, at_s, as_stored(at_s), clear)


def _may_turn_back(task: Task, mode: str) -> bool:
    """Whether the path may pass one s twice. R then need not take the first such point, as larsref does."""
    return task.definition is STEPWISE if mode == "lambda" else getattr(task.definition, "norm_can_fall", False)


def _counts_alike(task: Task, mode: str, theirs: Array, ours: Any) -> bool:
    """If R takes other steps, a number of steps means another point, whether it is s or the path's end."""
    counts_steps = mode == "step" or task.is_cut(ours.beta) or task.is_cut(theirs)
    return not counts_steps or has_same_steps(task, theirs, ours)


def _as_path(task: Task, beta: Array, ours: Any) -> Any:
    """R's knots, with the λ that they have by the definition."""
    path = SimpleNamespace(beta=beta, x_scale=ours.x_scale, penalty_factor=1)
    path.lambda_ = task.given.penalised(path).top[0][:, 0]
    return path


def _value(reply: Reply) -> Any:
    if reply.error or not all(np.isfinite(reply.value.get(name, 0)).all() for name in ("beta", "coef")):
        raise NoResult(reply.error or NOT_FINITE)
    return reply.value
