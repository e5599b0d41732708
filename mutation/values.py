"""Whether a mutant changes a public quantity of some fit or cross-validation.

The report judges numbers. A mutant of a message, a plot or a refusal changes none, and is not the report's to catch.
"""

import dataclasses
from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from mutation.checks import Use

SAME = 1e-9  # relative to the largest entry. A mutant that only rounds differently changes nothing.
HARD_INPUTS = ("tie_must_not_enter", "double_drop", "lar_sign_change", "pls_duplicate_column", "wide_4x6", "y_in_span")
NOT_QUANTITIES = ("options", "named", "cp_undefined")


class Values:
    """A judge with a check for each call below: that it still gives what it gave when this object was made."""

    def __init__(self) -> None:
        self.expected = {name: dict(quantities(call())) for name, call in calls().items()}

    def __call__(self, use: Use) -> None:
        use({name: partial(self.is_unchanged, name, call) for name, call in calls().items()})

    def is_unchanged(self, name: str, call: Callable[[], Any]) -> bool:
        found, expected = dict(quantities(call())), self.expected[name]
        return found.keys() == expected.keys() and all(are_same(found[key], expected[key]) for key in expected)


def calls() -> dict[str, Callable[[], Any]]:
    """Every method with each of its options on the diabetes data, and as it is on some small hard inputs."""
    # Imported only now, since a mutant may have replaced them.
    import larsref
    from larscheck.cases.hard_inputs import hard_input

    X, y = (part.to_numpy() for part in larsref.datasets.diabetes())
    fits: dict[str, Callable[..., Any]] = {name: partial(larsref.lars, method=name) for name in larsref.methods.PATHS}
    fits |= {"pls": larsref.pls, "pcr": larsref.pcr, "ridge": larsref.ridge}
    variations = {"normalize": False, "scale": False, "intercept": False, "t": 3000, "max_steps": 3, "ncomp": 3}
    variations |= {"trace": True}

    found: dict[str, Callable[[], Any]] = {"positive": partial(_use, larsref.lars, X, y, positive=True)}
    for method, fit in fits.items():
        takes = larsref.methods.find(method).option_names
        found[method] = partial(_use, fit, X, y)
        for option in takes & variations.keys():
            found[f"{method}, {option}"] = partial(_use, fit, X, y, **{option: variations[option]})
        unscaled = dict.fromkeys(takes & {"normalize", "scale"}, False)
        for name in HARD_INPUTS:
            found[f"{method}[{name}]"] = partial(_use, fit, *hard_input(name), **unscaled)
        found[f"cv[{method}]"] = partial(larsref.cv, X, y, method, folds=3)
    for mode in ("norm", "lambda"):
        found[f"cv[{mode}]"] = partial(larsref.cv, X, y, folds=3, mode=mode)
    return found


def _use(function: Callable[..., Any], X: Any, y: Any, **options: Any) -> list[Any]:
    """A fit, and the numbers that its methods give."""
    fit = function(X, y, **options)
    given = [fit, fit.predict(X), fit.summary().to_dict("list")]
    if hasattr(fit, "transform"):
        given += [fit.transform(X), fit.coef(1)]
    if hasattr(fit, "best_step"):
        greatest = {"step": fit.steps, "fraction": 1, "norm": fit.norm[-1], "lambda": fit.lambda_[0]}
        for mode, most in greatest.items():
            given.append(fit.coef(np.linspace(fit.span(mode)[0], most, 23), mode))
        given += [] if fit.cp_undefined else [fit.best_step(name) for name in ("cp", "aic", "bic")]
    return given


def quantities(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """The arrays, numbers and names inside a value. Labels, such as a table's keys or a stop's words, are left out."""
    if dataclasses.is_dataclass(value):
        for key in dir(value):
            if not key.startswith("_") and key not in NOT_QUANTITIES and not callable(part := getattr(value, key)):
                yield from quantities(part, f"{name}.{key}")
    elif isinstance(value, dict):
        numbers = [column for column in value.values() if not isinstance(column[0], str)]
        yield from quantities(list(map(np.array, numbers)), name)
    elif isinstance(value, list | tuple):
        for i, part in enumerate(value):
            yield from quantities(part, f"{name}[{i}]")
    else:
        yield name, np.asarray(value.name if isinstance(value, Enum) else value)


def are_same(found: Any, expected: Any) -> bool:
    if found.shape != expected.shape or expected.dtype.kind != "f":
        return np.array_equal(found, expected)
    size = abs(expected[np.isfinite(expected)]).max(initial=0)
    return np.allclose(found, expected, rtol=0, atol=SAME * size, equal_nan=True)
