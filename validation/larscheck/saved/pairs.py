"""Why two fits of one data set differ."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from larscheck.columns import table
from larscheck.definitions.evidence import Array
from larscheck.identify.difference import explain_difference
from larscheck.identify.model import Model
from larscheck.identify.units import Sample
from larscheck.saved.data import SAME_DATA, Data
from larscheck.saved.penalised import Penalised
from larscheck.saved.plan import Steps
from larscheck.saved.repeat import Repeat, relative_error

MOST_SHOWN = 12


class Pick(NamedTuple):
    """The one model of a fit that is compared. A whole path has a description, but no coefficients."""

    model: Model
    place: str = ""
    coefficients: Array | None = None  # with the intercept first


def explain_pair(first: Repeat, second: Repeat, names: tuple[str, str]) -> list[str]:
    if cause := _other_input(first, second):
        return [f"Why {names[0]} and {names[1]} differ: {cause}."]
    size = _shared_penalty(first, second)
    a, b = _pick(first, size), _pick(second, size)
    lines = explain_difference(a.model, b.model, Sample.of(first.data.y, first.data.weights), names)
    if a.coefficients is None or b.coefficients is None or first.data.y.ndim > 1:
        return lines
    in_order = b.coefficients[np.append(0, _order(first.data, second.data) + 1)]
    heading = [["", *names], ["", a.place, b.place]]
    return [*lines, "", *_side_by_side(first.data, heading, a.coefficients, in_order)]


def _other_input(first: Repeat, second: Repeat) -> str | None:
    """What differs between them and is no part of the description of a model."""
    (X1, y1), (X2, y2) = first.data.arrays, _in_order_of(first.data, second.data).arrays
    if not (_same(X1, X2) and _same(y1, y2)):
        return "they were fitted to different rows or columns"
    if not _same(first.data.w / first.data.w.sum(), second.data.w / second.data.w.sum()):
        return "they give the rows different weights"
    if not _same(_factors(first), _factors(second)[_order(first.data, second.data)]):
        return "they have different penalty factors, or leave out different variables"
    scaling_y = [each.maker for each in (first, second) if isinstance(each.plan, Steps) and each.plan.y_divisors]
    if len(scaling_y) == 1:
        return f"{scaling_y[0]} scales the responses as well when scale=True, and the other does not"
    return None


def _same(a: Array, b: Array) -> bool:
    return a.shape == b.shape and relative_error(a, b) <= SAME_DATA


def _order(first: Data, second: Data) -> Array:
    """Where the columns of the first are in the second."""
    if set(first.X.columns) == set(second.X.columns):
        return second.X.columns.get_indexer(first.X.columns)
    return np.arange(second.X.shape[1])


def _in_order_of(first: Data, second: Data) -> Data:
    return replace(second, X=second.X.iloc[:, _order(first, second)])


def _factors(repeat: Repeat) -> Array:
    """With −1 for ∞, so that they can be subtracted."""
    factors = repeat.plan.factors if isinstance(repeat.plan, Penalised) else None
    return np.ones(repeat.data.X.shape[1]) if factors is None else np.where(factors < np.inf, factors, -1)


def _shared_penalty(*fits: Repeat) -> float | None:
    """Where to look on a grid of penalties: at the number that the other fit has, or else in the middle."""
    plans = [(fit.plan, fit.chosen) for fit in fits if isinstance(fit.plan, Penalised)]
    sizes = [plan.sizes[chosen] for plan, chosen in plans if chosen is not None]
    sizes += [plan.sizes[len(plan.sizes) // 2] for plan, _ in plans]
    return float(sizes[0]) if sizes else None


def _pick(fit: Repeat, size: float | None) -> Pick:
    if (k := fit.chosen) is not None:
        return Pick(fit.models[k], fit.places[k], np.append(fit.theirs.intercept[k], fit.theirs.beta[k]))
    if not isinstance(fit.plan, Penalised) or size is None:
        return Pick(fit.models[-1])
    plan = replace(fit.plan, sizes=np.array([size]))
    rows, (model,) = plan.solve(fit.data), plan.models(fit.data, plan.model)
    return Pick(model, f"solved at lambda = {size:.6g}", np.append(rows.intercept, rows.beta))


def _side_by_side(data: Data, heading: list[list[str]], a: Array, b: Array) -> list[str]:
    """Of many coefficients, those whose difference moves the fit most."""
    sizes = np.append(np.inf, abs(a - b)[1:] * data.column_sd())
    shown, names = np.sort(np.argsort(-sizes, kind="stable")[:MOST_SHOWN]), ["(Intercept)", *data.X.columns]
    rows = [[names[j], f"{a[j] + 0.0:.5g}", f"{b[j] + 0.0:.5g}"] for j in shown]
    more = [f"… and {len(a) - len(shown)} more, which differ less."] * (len(a) > len(shown))
    return [*table([*heading, *rows]), *more]
