"""Everything that one of larsref's fits offers besides β, held to its definition. R has no part in this."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from larscheck.conformance.judging import Task
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.between import MODES, coefficients_at, steps_at
from larscheck.definitions.figures.components import allowed_stops, component_figures
from larscheck.definitions.figures.figure import Figure, Figures, as_plain, first_fault
from larscheck.definitions.figures.fits import as_stored, rmsep_figure
from larscheck.definitions.figures.given import Given
from larscheck.definitions.figures.hybrid import hybrid_figures
from larscheck.definitions.figures.paths import CUT_SHORT, path_figures
from larscheck.definitions.figures.ridge import ridge_figures
from larscheck.definitions.hybrid import Hybrid
from larsref import LarsPath, Stop

SHARES = np.array([0.02, 0.11, 0.29, 0.47, 0.73, 0.97])  # of the way along a path; no round number, to miss the knots


def own_figures(task: Task, fit: Any, new_rows: Array, **asked: Any) -> Figures:
    """`asked` holds the options that the fit was given besides those of the task."""
    given, definition = task.given, task.definition
    options = {"scale": given.normalize, "max_steps": None, "digits": task.digits, "trace": False}
    options |= task.solver_options | asked
    if task.ncomp is not None:
        stops, figures = allowed_stops(given, fit), component_figures(given, fit, task.ncomp, new_rows)
    elif task.lambdas is not None:
        stops, figures = (Stop.LAMBDAS,), ridge_figures(given, fit, task.lambdas, new_rows)
    elif isinstance(definition, Hybrid):
        of_path = own_figures(replace(task, method=definition.path.name), fit.path, new_rows, **asked)
        stops, figures = (fit.path.stop,), hybrid_figures(given, fit) | _between_knots(task, fit, fit.path, new_rows)
        figures["path"] = Figure(first_fault(of_path), None)
    else:
        stops = _path_stops(task, fit, options["max_steps"])
        figures = path_figures(given, fit) | _between_knots(task, fit, fit, new_rows) | _positions(given, fit)
        figures["trace"] = Figure(fit.trace is not None, options["trace"])
    said = {name: as_plain(value) for name, value in asdict(fit.options).items() if name in options}
    return {
        "method": Figure(fit.method, task.method),
        "options": Figure(said, {name: as_plain(options[name]) for name in said}),
        "named": Figure(fit.named, False),
        "stop": Figure(fit.stop, fit.stop if fit.stop in stops else stops[0]),
        **figures,
        "rmsep(X, y)": rmsep_figure(given, fit, new_rows),
    }


def _path_stops(task: Task, path: LarsPath, max_steps: int | None) -> tuple[Stop, ...]:
    """The reasons that fit the path's last λ. Whether it may end there is for the judge."""
    if path.lambda_[-1] == 0 and task.given.l2:
        return (Stop.RIDGE,)
    if path.lambda_[-1] == 0:
        end = Stop.NON_NEGATIVE if task.given.positive else Stop.LEAST_SQUARES
        # Correlations of 0 may hide a weak direction of X, unless the active variables span it all.
        spans_X = path.df[-1] - task.given.intercept >= task.given.greatest_rank
        return (end,) if spans_X else (end, Stop.ROUNDING)
    reaches_t = task.t is not None and not Figure(path.norm[-1], task.t, task.given.eps**0.5 * task.t).fault
    reasons = (Stop.NORM,) * reaches_t + (Stop.MAX_STEPS,) * (path.steps == max_steps)
    return reasons or (Stop.ROUNDING,)


def _between_knots(task: Task, fit: Any, path: LarsPath, new_rows: Array) -> Figures:
    """`fit` is the path itself, or the hybrid that refits it."""
    given = task.given
    figures = {
        "coef()": Figure(fit.coef(), fit.beta, 0),
        "coef(s) for a whole number": Figure(fit.coef(path.steps // 2), fit.beta[path.steps // 2], 0),
        "predict(X)": Figure(fit.predict(new_rows), *given.predictions(new_rows, as_stored(fit.beta))),
    }
    for mode in MODES:
        s = _grid(path, mode)
        beta = coefficients_at(fit, s, mode, given.eps)
        figures[f"coef(s, {mode!r})"] = Figure(fit.coef(s, mode), *beta)
        figures[f"predict(X, s, {mode!r})"] = Figure(fit.predict(new_rows, s, mode), *given.predictions(new_rows, beta))
    return figures


def _positions(given: Given, path: LarsPath) -> Figures:
    figures = {}
    for mode in MODES:
        s = _grid(path, mode)
        steps, doubts = np.transpose(steps_at(path, s, mode))
        figures[f"step_at(s, {mode!r})"] = Figure(path.step_at(s, mode), steps, given.eps * (1 + steps + doubts))
    return figures


def _grid(path: LarsPath, mode: str) -> Array:
    """Points along the path, its two ends, and a point beyond an end where the mode allows one."""
    along, least = np.array([0, *SHARES, 1]), path.lambda_.min()
    grids: dict[str, Array] = {
        "step": along * path.steps,
        "fraction": along,
        "norm": np.append(along[:-1], [] if path.stop in CUT_SHORT else [2]) * path.norm.max(),
        "lambda": least + np.append(along**2, 2) * (path.lambda_[0] - least),
    }
    return grids[mode]
