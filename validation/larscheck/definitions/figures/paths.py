"""The quantities of a LarsPath at its knots."""

from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence
from larscheck.definitions.figures.active import actions_of, active_sets
from larscheck.definitions.figures.figure import FREE, Figure, Figures, table_figure
from larscheck.definitions.figures.fits import copy_figures, data_figures, row_figures
from larscheck.definitions.figures.given import Given
from larsref import LarsPath, Stop

GIVEN_SIGMA2 = 2.5  # any value will do
CP_WITH_SIGMA2 = f"summary(sigma2={GIVEN_SIGMA2})"
CUT_SHORT = (Stop.NORM, Stop.MAX_STEPS, Stop.SIZE)


def path_figures(given: Given, path: LarsPath) -> Figures:
    """Everything but β, the stop, the trace and the points between the knots."""
    e = given.evidence(path)
    columns = {"action": ["", *map(_spelt, path.actions)], "lambda": path.lambda_, "norm": path.norm, "df": path.df}
    columns |= {"rss": path.rss, "r2": path.r2, "cp": path.cp}
    return {
        **data_figures(given, path, column_length=1),
        **knot_figures(given, e, path),
        "positive": Figure(path.positive, given.positive),
        "steps": Figure(path.steps, len(path.beta) - 1),
        "norm": Figure(path.norm, abs(e.beta).sum(axis=1), e.eps * abs(e.beta).sum(axis=1)),
        **_noise_figures(given, path),
        **_criteria(given, path),
        CP_WITH_SIGMA2: cp_figure(given, path.summary(GIVEN_SIGMA2)["cp"], path, GIVEN_SIGMA2),
        "summary()": table_figure(path.summary(), "step", range(len(path.beta)), columns),
        **copy_figures(path, "step"),
        "span(mode)": _span(given, path),
    }


def knot_figures(given: Given, e: Evidence, path: Any) -> Figures:
    """The quantities that R's lars has too."""
    active, (C, C_unit) = active_sets(e, path), e.top
    moves = np.diff(e.beta, axis=0) @ e.X.T
    return {
        "actions": Figure(path.actions, actions_of(active, given.names)),
        "entry": Figure(path.entry, active.argmax(axis=0)),
        "df": Figure(path.df, active.sum(axis=1) + given.intercept),
        "lambda_": Figure(path.lambda_, C[:, 0], C_unit[:, 0]),
        "arc_length": Figure(path.arc_length, np.linalg.norm(moves, axis=1), 2 * e.fit_unit[1:, 0]),
        **row_figures(given, e, path),
        "cp": cp_figure(given, path.cp, path, path.sigma2),
    }


def cp_figure(given: Given, found: Any, path: Any, sigma2: float) -> Figure:
    """Cp = RSS/σ² − n + 2 df."""
    n, misfit = len(given.y), path.rss / sigma2
    return Figure(found, misfit - n + 2 * path.df, given.eps * (misfit + 3 * n))


def _noise_figures(given: Given, path: LarsPath) -> Figures:
    """σ̂² = RSS/(n − rank − 1) of the full model. It is undefined if that leaves no row over, or no residual."""
    least, most, rss = given.full_model
    rank = int(np.clip(path.rank, least, most))
    spare = len(given.y) - rank - given.intercept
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


def _criteria(given: Given, path: LarsPath) -> Figures:
    """AIC and BIC are −2 log-likelihood at the variance σ̂², plus a price for each degree of freedom."""
    n = len(given.y)
    constant, misfit = n * np.log(2 * np.pi * path.sigma2), path.rss / path.sigma2
    figures = {
        name: Figure(found, constant + misfit + price * path.df, given.eps * (abs(constant) + misfit + price * n))
        for name, found, price in [("aic", path.aic, 2), ("bic", path.bic, np.log(n))]
    }
    if path.cp_undefined:
        return figures
    chosen = [path.best_step(), *(path.best_step(name) for name in ("cp", "aic", "bic"))]
    least = [_first_least(values) for values in (path.cp, path.cp, path.aic, path.bic)]
    return figures | {"best_step(criterion)": Figure(chosen, least)}


def _span(given: Given, path: LarsPath) -> Figure:
    """Past the end of a whole path β stays as it is, so only a path that was cut short has a greatest norm."""
    reach = path.norm.max() if path.stop in CUT_SHORT else np.inf
    spans = {"step": (0, path.steps), "fraction": (0, 1), "norm": (0, reach), "lambda": (path.lambda_.min(), np.inf)}
    expected = np.array(list(spans.values()))
    return Figure([path.span(mode) for mode in spans], expected, np.where(expected == FREE, 0, given.eps * expected))


def _first_least(values: Array) -> int:
    return int(np.flatnonzero(values == values.min())[0]) if np.isfinite(values).all() else -1


def _spelt(action: Any) -> str:
    entered, left = action
    return " ".join([*(f"+{name}" for name in entered), *(f"-{name}" for name in left)])
