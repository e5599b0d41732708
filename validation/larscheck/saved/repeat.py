"""What a reader makes of a saved fit: both sides' models, and the other quantities that it compared."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from larscheck.definitions.evidence import Array
from larscheck.identify.model import Model
from larscheck.saved.data import Data
from larscheck.saved.model import Quantity
from larscheck.saved.plan import Plan, Rows
from larscheck.verdicts.excuses import ENOUGH
from larscheck.verdicts.wording import digits_of


@dataclass(frozen=True, eq=False)
class SavedFit:
    """What a fit from R holds of its input. What it does not hold is None."""

    X: pd.DataFrame | None = None
    y: Any = None
    weights: Array | None = None
    folds: list[Array] | None = None  # the rows that each fold holds out, counted from 0
    lambdas: Array | None = None  # glmnet's, in its own units
    scale: Array | None = None  # what pls divided the columns by


@dataclass(frozen=True, eq=False)
class Repeat:
    maker: str  # such as "glmnet"
    about: str  # the analysis, in words
    data: Data
    plan: Plan
    theirs: Rows
    ours: Rows
    code: list[str]
    models: list[Model]  # a description of each row of `theirs`
    chosen: int | None  # the row that the fit itself stands for, if any
    places: list[str]  # each row's name, such as "lambda = 0.5"
    quantities: list[Quantity] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)  # known reasons for a difference, to be told if there is one
    tolerance: float | None = None  # of an iterative solver, as `verify` takes it
    stops_early: str = ""  # how to make that solver go on
    dtype: str = "float64"


def compare(name: str, theirs: Any, ours: Any, allowed: float = ENOUGH, cause: str | None = None) -> Quantity:
    """Relative to the largest of our values. A difference that has a known `cause` is told, but does not count."""
    error = relative_error(theirs, ours)
    if error > allowed and cause:
        return Quantity(name=name, digits=digits_of(error), note=cause)
    return Quantity(name=name, digits=digits_of(error), matches=bool(error <= allowed))


def relative_error(theirs: Any, ours: Any) -> float:
    theirs, ours = np.asarray(theirs, dtype=float), np.asarray(ours, dtype=float)
    error = abs(theirs - ours).max(initial=0) / (abs(ours).max(initial=0) or 1)
    return float(error) if np.isfinite(error) else np.inf
