"""The positions on a path that cross-validation compares."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larsref.inputs import Data, check_choice, check_not_negative
from larsref.methods.method import Grid, Search
from larsref.results.fit import Fit
from larsref.results.grid import path_of
from larsref.results.path import LarsPath
from larsref.results.positions import MODES, interpolate
from larsref.text.symbols import Array
from larsref.units import are_integers, check_mode, mode_of

POINTS = 100
REFIT_POINTS = 400  # the error of a refit jumps at every knot of every fold, so its dips are narrow
R_FRACTIONS = np.linspace(0, 1, POINTS)  # the grid of cv.lars


def path_search(fit: Callable[[Data], Fit], data: Data, s: Any, mode: str | None, r_mode: str) -> Search:
    """`r_mode` is the mode that R's cv.lars has for the method."""
    check_choice("mode", mode or r_mode, MODES)
    given = None if s is None else _given_grid(s, mode, r_mode)
    whole = fit(data)
    path = path_of(whole)
    assert path is not None
    if given:
        return Search(whole, fit, [given])
    lambdas = Grid("lambda", _lambdas(path, POINTS if path is whole else REFIT_POINTS))
    if mode is None and r_mode == "fraction":
        return Search(whole, fit, [lambdas, Grid("fraction", _fine_fractions(path))])
    return Search(whole, fit, [lambdas if mode == "lambda" else _default_grid(path, mode or r_mode)])


def _given_grid(s: Any, mode: str | None, r_mode: str) -> Grid:
    chosen, values = mode or r_mode, check_not_negative("s", s).flatten()
    if chosen == "step":
        mode_of(s, mode)  # "step" may be only the default, with s meant as fractions
        if are_integers(s):  # they stay integers, so that the result's s can be read with no mode
            values = np.ravel(s).copy()
    check_mode("s", s, chosen)
    return Grid(chosen, values)


def _default_grid(path: LarsPath, mode: str) -> Grid:
    if mode == "step":
        return Grid(mode, np.arange(path.steps + 1))
    return Grid(mode, R_FRACTIONS.copy() if mode == "fraction" else _norms(path))


def _lambdas(path: LarsPath, points: int = POINTS) -> Array:
    """Even steps in log λ from the empty model on. To reach into the last segment they go past its knot, then to 0."""
    above_zero, end = path.lambda_[path.lambda_ > 0], path.lambda_.min()
    if not len(above_zero):
        return np.zeros(1)
    steps = np.geomspace(path.lambda_[0], end or above_zero.min() / 10, points)
    return np.unique(np.append(steps.clip(end, path.lambda_[0]), end))[::-1].copy()


def _norms(path: LarsPath) -> Array:
    """The norms at those λ. They lie close together where the norm grows slowly, which is where the error turns."""
    return np.unique(interpolate(path.norm, path.step_at(_lambdas(path), "lambda")).clip(0, path.norm.max()))


def _fine_fractions(path: LarsPath) -> Array:
    """R's, and more among its first ten. Collinear data has so great a final norm that all good models lie there."""
    fractions = _norms(path) / (path.norm[-1] or 1)
    return np.union1d(R_FRACTIONS, fractions[fractions < R_FRACTIONS[10]])
