"""Why two models of the same data differ, and how to make each library give the other's."""

import math
from dataclasses import replace
from itertools import product

from larscheck.identify.calls import calls
from larscheck.identify.describe import SCALED_COLUMNS, describe, method_name, place
from larscheck.identify.model import AS_TYPED, GLMNET, SKLEARN, Model
from larscheck.identify.units import Sample, to_glmnet, to_sklearn


def explain_difference(
    first: Model,
    second: Model,
    sample: Sample,
    names: tuple[str, str] = ("the first", "the second"),
    with_calls: bool = True,
) -> list[str]:
    """Lines of plain words: each cause, and then the calls that give each model."""
    a, b = names
    causes = [
        *_method(first, second, a, b),
        *_centring(first, second, a, b),
        *_scaling(first, second, a, b),
        *_place(first, second, sample, a, b),
    ]
    units = _units(first, second, a, b)
    if not causes:
        shared = replace(second if place(first) else first, per_scaled_column=None)
        same = (
            f"{a} and {b} {'are the same model' if place(shared) else 'have the same convention'}: {describe(shared)}."
        )
        return [same, *units]
    lines = [f"Why {a} and {b} differ:", *(f"- {cause}" for cause in causes + units)]
    if not with_calls:
        return lines
    return lines + _recipes(first, sample, a, second.library) + _recipes(second, sample, b, first.library)


def _method(first: Model, second: Model, a: str, b: str) -> list[str]:
    if method_name(first) == method_name(second):
        return []
    return [f"The method: {a} is {method_name(first)}, and {b} is {method_name(second)}."]


def _centring(first: Model, second: Model, a: str, b: str) -> list[str]:
    if first.intercept == second.intercept:
        return []
    centred, other = (a, b) if first.intercept else (b, a)
    return [f"Centring: {centred} centres the data and so has an intercept, and {other} does not."]


def _scaling(first: Model, second: Model, a: str, b: str) -> list[str]:
    if first.normalize == second.normalize:
        if first.scale_by_sd == second.scale_by_sd or first.intercept != second.intercept:
            return []
        by_sd, other = (a, b) if first.scale_by_sd else (b, a)
        return [f"Scaling: {by_sd} divides each column by its standard deviation, and {other} by its length about 0."]
    scaled, other = (a, b) if first.normalize else (b, a)
    return [
        f"Scaling: {scaled} scales the columns to the same spread before it fits, and {other} does not. "
        f"So {other} favours the variables whose values spread widely, and would change with their units."
    ]


def _place(first: Model, second: Model, sample: Sample, a: str, b: str) -> list[str]:
    if not (place(first) and place(second)):
        return []
    if first.has_penalty and second.has_penalty:
        return _penalty(first, second, sample, a, b) if first.method == second.method else []
    if first.has_components != second.has_components or place(first) == place(second):
        return []
    return [f"The size of the model: {a} is at {place(first)}, and {b} at {place(second)}."]


def _penalty(first: Model, second: Model, sample: Sample, a: str, b: str) -> list[str]:
    ours = [place(model) + f" and l2 = {model.number(model.l2)}" * bool(model.l2) for model in (first, second)]
    is_scaled_alike = first.normalize == second.normalize
    if is_scaled_alike and _have_the_same_penalty(first, second, 10.0 ** (1 - min(first.digits, second.digits))):
        return []
    values = f"In larsref's units, {a} has {ours[0]}, and {b} has {ours[1]}."
    pairs = product(_as_typed(first, sample), _as_typed(second, sample))
    shared = [(one + other) / 2 for one, other in pairs if math.isclose(one, other, rel_tol=AS_TYPED)]
    has_same_units = first.library is not None and first.library == second.library
    is_plain = has_same_units or _have_the_same_penalty(first, second, AS_TYPED)
    if not shared or method_name(first) != method_name(second) or (is_scaled_alike and is_plain):
        return [f"The penalty: {values}"]
    reasons = []
    if first.normalize != second.normalize:
        scaled, other = (a, b) if first.normalize else (b, a)
        reasons.append(f"It is charged per standard deviation of a variable in {scaled}, and per unit in {other}.")
    if first.l2 or first.is_ridge:
        reasons.append("glmnet divides its ridge term by the standard deviation of y, and scikit-learn does not.")
    reasons.append("glmnet and Lasso divide the sum of squares by n, and larsref, lars and Ridge do not.")
    lead = f"The units of λ: each has a penalty of {shared[0]:.2g} in some library's units, but not the same penalty."
    return [" ".join([lead, *reasons, values])]


def _have_the_same_penalty(first: Model, second: Model, share: float) -> bool:
    pairs = [(first.lambda_ or 0, second.lambda_ or 0), (first.l2, second.l2)]
    return all(math.isclose(one, other, rel_tol=share) for one, other in pairs)


def _as_typed(model: Model, sample: Sample) -> list[float]:
    """The numbers that a user may have typed to get this model."""
    sizes = {GLMNET: to_glmnet(model, sample).size, SKLEARN: to_sklearn(model, sample).size}
    return [sizes[model.library]] if model.library in sizes else [*sizes.values(), model.lambda_ or 0]


def _units(first: Model, second: Model, a: str, b: str) -> list[str]:
    if first.per_scaled_column == second.per_scaled_column:
        return []
    sides = [
        f"{name} gives them per column divided by {SCALED_COLUMNS[model.per_scaled_column]}"
        if model.per_scaled_column
        else f"{name} gives them in the original units"
        for name, model in ((a, first), (b, second))
    ]
    return [f"The units of the coefficients: {sides[0]}, and {sides[1]}."]


def _recipes(model: Model, sample: Sample, name: str, library: str | None) -> list[str]:
    """How to get this model in the other one's library or, if that is not known or cannot, in any."""
    found = calls(model, sample)
    chosen = {library: found[library]} if library in found else found
    return [f"To get {name}:", *(f"  in {each}: {call}" for each, call in chosen.items())] if chosen else []
