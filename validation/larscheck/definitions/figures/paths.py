"""The quantities of a LarsPath at its knots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, independent_part
from larscheck.definitions.figures.active import actions_of, active_sets
from larscheck.definitions.figures.figure import FREE, Figure, Figures, Rounded, table_figure
from larscheck.definitions.figures.fits import copy_figures, data_figures, row_figures
from larscheck.definitions.figures.given import Given
from larscheck.definitions.figures.ridge import shrinkage
from larsref import LarsPath, Stop

GIVEN_SIGMA2 = 2.5  # any value will do
CP_WITH_SIGMA2 = f"summary(sigma2={GIVEN_SIGMA2})"
CUT_SHORT = (Stop.NORM, Stop.MAX_STEPS, Stop.SIZE)


def path_figures(given: Given, path: LarsPath) -> Figures:
    """Everything but β, the stop, the trace and the points between the knots."""
    e = given.penalised(path)
    norms = abs(e.beta[:, e.penalised]).sum(axis=1)
    columns = {"action": ["", *map(spelt, path.actions)], "lambda": path.lambda_, "norm": path.norm, "df": path.df}
    columns |= {"rss": path.rss, "r2": path.r2, "cp": path.cp}
    return {
        **data_figures(given, path, by_variance=False),
        **knot_figures(given, e, path),
        "positive": Figure(path.positive, given.positive),
        "penalty_factor": Figure(path.penalty_factor, given.factors),
        "steps": Figure(path.steps, len(path.beta) - 1),
        "norm": Figure(path.norm, norms, e.eps * norms),
        **_noise_figures(given, path),
        **_criteria(given, path),
        CP_WITH_SIGMA2: cp_figure(given, path.summary(GIVEN_SIGMA2)["cp"], path, GIVEN_SIGMA2),
        "summary()": table_figure(path.summary(), "step", range(len(path.beta)), columns),
        **copy_figures(given, path, "step", range(len(path.beta))),
        "span(mode)": span_figure(given, path.span, path),
    }


def knot_figures(given: Given, e: Evidence, path: Any) -> Figures:
    """The quantities that R's lars has too."""
    active = active_sets(e, path)
    moves = np.diff(e.beta, axis=0) @ e.X.T
    return {
        "actions": Figure(path.actions, actions_of(active, given.names)),
        "entry": Figure(path.entry, active.argmax(axis=0)),
        "df": Figure(path.df, *_df(given, path, active)),
        "lambda_": _lambda_figure(e, path.lambda_),
        "arc_length": Figure(path.arc_length, np.linalg.norm(moves, axis=1), 2 * e.fit_unit[1:, 0]),
        **row_figures(given, e, path),
        "cp": cp_figure(given, path.cp, path, path.sigma2),
    }


def _lambda_figure(e: Evidence, found: Array) -> Figure:
    """λ is Ĉ. That may lie above the highest sure correlation, as far as the rounding of a longer column hides."""
    C, unit = (column[:, 0] for column in e.top)
    hidden = np.maximum((e.competing + THRESHOLD * e.c_unit).max(axis=1) - THRESHOLD * unit, C)
    return Figure(found, np.clip(found, C, hidden) if np.shape(found) == C.shape else C, unit)


def cp_figure(given: Given, found: Any, path: Any, sigma2: float) -> Figure:
    """Cp = RSS/σ² − n + 2 df."""
    n, misfit = given.n, path.rss / sigma2
    return Figure(found, misfit - n + 2 * path.df, given.eps * (misfit + 3 * n))


def _df(given: Given, path: Any, active: Array) -> Rounded:
    """The intercept, and the trace of X_A (X_AᵀX_A + l2 I)⁻¹ X_Aᵀ. A has the unpenalised variables too."""
    unpenalised = given.factors == 0
    if not given.l2:  # the trace is the rank, and only unpenalised columns may depend on each other
        count = active.sum(axis=1) + len(independent_part(given.bare, unpenalised & (given.bare.lengths > 0)))
        return Rounded(count + given.intercept, np.zeros(1))
    e = given.evidence(path)
    each = [shrinkage(e, A | unpenalised, np.array([given.l2])) for A in active]
    return Rounded(np.array([f.value.sum() for f in each]) + given.intercept, np.array([f.unit.sum() for f in each]))


def _noise_figures(given: Given, path: LarsPath) -> Figures:
    """σ̂² = RSS/(n − rank − 1) of the full model. It is undefined if that leaves no row over, or no residual."""
    least, most, rss = given.full_model
    rank = int(np.clip(path.rank, least, most))
    spare = given.n - rank - given.intercept
    is_undefined = path.cp_undefined is not None  # believed only where the residual may be mere rounding
    if not spare or not given.bare.y.any():
        is_undefined = True
    elif rss.value > THRESHOLD * rss.unit:
        is_undefined = False
    sigma2 = Figure(path.sigma2, np.nan, 0) if is_undefined else Figure(path.sigma2, *(v / spare for v in rss))
    return {
        "rank": Figure(path.rank, rank),
        "cp_undefined": Figure(bool(path.cp_undefined), is_undefined),
        "sigma2": sigma2,
    }


def criterion_figure(given: Given, found: Any, path: Any, price: float) -> Figure:
    """−2 log-likelihood, where row i has the variance σ̂²/w_i, plus a price for each degree of freedom."""
    logs, misfit = np.log(2 * np.pi * path.sigma2 / given.counted.w), path.rss / path.sigma2
    return Figure(
        found, logs.sum() + misfit + price * path.df, given.eps * (abs(logs).sum() + misfit + price * given.n)
    )


def _criteria(given: Given, path: LarsPath) -> Figures:
    prices = {"aic": 2, "bic": np.log(given.n)}
    figures = {name: criterion_figure(given, getattr(path, name), path, price) for name, price in prices.items()}
    if path.cp_undefined:
        return figures
    chosen = [path.best_step(), *(path.best_step(name) for name in ("cp", "aic", "bic"))]
    least = [_first_least(values) for values in (path.cp, path.cp, path.aic, path.bic)]
    return figures | {"best_step(criterion)": Figure(chosen, least)}


def span_figure(given: Given, span: Callable[[str], Any], path: LarsPath) -> Figure:
    """Past the end of a whole path β stays as it is, so only a path that was cut short has a greatest norm."""
    reach = path.norm.max() if path.stop in CUT_SHORT else np.inf
    spans = {"step": (0, path.steps), "fraction": (0, 1), "norm": (0, reach), "lambda": (path.lambda_.min(), np.inf)}
    expected = np.array(list(spans.values()))
    return Figure([span(mode) for mode in spans], expected, np.where(expected == FREE, 0, given.eps * expected))


def _first_least(values: Array) -> int:
    return int(np.flatnonzero(values == values.min())[0]) if np.isfinite(values).all() else -1


def spelt(action: Any) -> str:
    entered, left = action
    return " ".join([*(f"+{name}" for name in entered), *(f"-{name}" for name in left)])
