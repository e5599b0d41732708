"""The grids and the folds that larsref.cv has by default. R has no part in this."""

from dataclasses import replace
from typing import Any

import numpy as np

from larscheck.conformance.crossval import Plan, cv_mode
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.definitions.figures.between import steps_at
from larscheck.definitions.figures.figure import Figure, Figures

FOLDS, POINTS, REFIT_POINTS, EPS = 10, 100, 400, EPSILON["float64"]


def default_cv_figures(study: Study, definition: Definition) -> Figures:
    task, whole, labels = study.task(definition.name), study.fit(definition.name), study.data.folds
    counts = np.arange(len(whole.beta))
    if task.ncomp is not None:
        plan = Plan("cv", task, labels, counts, "ncomp")
        figures = plan.figures(plan.run(folds=labels), plan.s, plan.mode)
    elif task.lambdas is not None:
        own = replace(task, lambdas=None).solve().lambda_
        lambdas = np.concatenate([own, own[-1] * np.geomspace(1 / 2, 1 / 1000, 9), [0]])
        plan = Plan("cv", replace(task, lambdas=lambdas), labels, lambdas, "lambda")
        figures = plan.figures(plan.run(folds=labels), plan.s, plan.mode)
    else:
        plan = Plan("cv", task, labels, counts, "step")
        figures = _path_grids(plan, whole, cv_mode(definition))
    return figures | _random_folds(plan)


def _path_grids(plan: Plan, whole: Any, r_mode: str) -> Figures:
    """Each mode has a grid. With no mode, the lasso keeps that of λ unless fractions do better."""
    path = getattr(whole, "path", whole)
    least = path.lambda_[path.lambda_ > 0].min()

    def falling(points: int) -> Array:
        return np.append(path.lambda_[0] * (least / 10 / path.lambda_[0]) ** np.linspace(0, 1, points), 0)

    lambdas = falling(POINTS if path is whole else REFIT_POINTS)
    steps, doubts = np.transpose(steps_at(path, falling(POINTS), "lambda"))
    norms = np.interp(steps, plan.s, path.norm)
    log_span = np.log(10 * path.lambda_[0] / least)  # the rounding of an exponent is multiplied by this
    grids: dict[str, tuple[Array, Any]] = {
        "step": (plan.s, 0),
        "fraction": (np.linspace(0, 1, POINTS), 0),
        "lambda": (lambdas, EPS * log_span * lambdas),
        "norm": (np.unique(norms), EPS * log_span * (1 + doubts.max()) * norms.max()),
    }
    results = {mode: plan.run(folds=plan.labels, mode=mode) for mode in grids}
    figures: Figures = {}
    for mode, result in results.items():
        of_mode = plan.figures(result, result.s, mode) | {"s": Figure(result.s, *grids[mode])}
        figures |= {f"by {mode}, {name}": figure for name, figure in of_mode.items()}

    default, plain = plan.run(folds=plan.labels), results["step" if r_mode == "step" else "lambda"]
    if default.mode != "fraction" or r_mode == "step":
        same = [[each.mode, each.s.tolist(), each.error.tolist()] for each in (default, plain)]
        return figures | {"by default": Figure(*same)}
    figures |= {f"by default, {name}": each for name, each in plan.figures(default, default.s, "fraction").items()}
    promises = [bool(np.isin(grids["fraction"][0], default.s).all()), bool(default.error.min() <= plain.error.min())]
    return figures | {"by default, whether it has R's fractions and does better than λ": Figure(promises, [True, True])}


def _random_folds(plan: Plan) -> Figures:
    first, again, other = (plan.run(s=plan.s[:1], **seed).folds for seed in ({}, {"seed": 0}, {"seed": 1}))
    sizes, rows = [len(fold) for fold in first], np.concatenate(first)
    is_repeated = [np.array_equal(rows, np.concatenate(folds)) for folds in (again, other)]
    return {
        "the rows of the random folds": Figure(np.sort(rows), np.flatnonzero(plan.task.given.w)),
        "their number, and whether their sizes are even": Figure([len(sizes), np.ptp(sizes) <= 1], [FOLDS, True]),
        "whether seed 0 and seed 1 give them again": Figure(is_repeated, [True, False]),
    }
