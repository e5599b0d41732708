"""Read a fit of any kind at the points s of a grid for cross-validation."""

from typing import Any

import numpy as np

from larsref.results.components import ComponentFit
from larsref.results.fit import Fit, Stop
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit
from larsref.text.symbols import Array

UNFINISHED = (Stop.ROUNDING, Stop.SIZE)  # the fit ended sooner than it was asked to
CUT_SHORT = (*UNFINISHED, Stop.NCOMP, Stop.MAX_STEPS, Stop.NORM)  # there are larger models than its last


def path_of(fit: Fit) -> LarsPath | None:
    """The path on which s is a position, if there is one."""
    return fit.path if isinstance(fit, HybridFit) else fit if isinstance(fit, LarsPath) else None


def coefficients_at(fit: Any, s: Array, mode: str) -> Array:
    """A row of β for each s. Past the end of a path, it is the last row."""
    if isinstance(fit, ComponentFit):
        return fit.coef(s)
    if isinstance(fit, RidgeFit):
        is_row = s[:, None] == fit.lambda_  # its own rows may have been computed with more digits
        return np.take(fit.beta, is_row.argmax(axis=1), axis=0) if is_row.any(axis=1).all() else fit.coef(s)
    on_path = s if mode == "fraction" else np.clip(s, *fit.span(mode))  # a fraction above 1 is a mistake
    rows: Array = fit.coef(on_path, mode)
    return rows


def reaches(fit: Any, s: Array, mode: str) -> Array:
    """Whether the fit has the model at each s. It lacks those that lie beyond where it had to give up."""
    if fit.stop not in UNFINISHED or mode == "fraction":  # a fraction is one of whatever path there is
        return np.full(len(s), True)
    path = path_of(fit)
    if path is None:
        return s <= fit.components if mode == "ncomp" else np.isin(s, fit.lambda_)
    within: Array = {"step": s <= path.steps, "norm": s <= path.norm.max(), "lambda": s >= path.lambda_.min()}[mode]
    return within


def has_larger_models(fit: Any, s: float, mode: str) -> bool:
    """Whether the method goes on past s, in this fit or beyond its end."""
    if fit.stop in CUT_SHORT:
        return True
    path = path_of(fit)
    if path is None:
        return bool(s < fit.components if mode == "ncomp" else s > 0)
    return bool(path.step_at(np.clip(s, *path.span(mode)), mode) < path.steps)
