"""The reference under one signature, by default in enough digits to say who is right."""

from typing import Any

import larsref
from larscheck.definitions.verify import COMPONENT_METHODS

DIGITS = 50


def solve(
    X: Any,
    y: Any,
    method: str,
    *,
    normalize: bool = False,
    intercept: bool = False,
    digits: int | None = DIGITS,
    ncomp: int | None = None,
    **path_options: Any,
) -> Any:
    """A LarsPath or a ComponentFit. As in `verify`, X and y are used as given unless an option says not."""
    if method in COMPONENT_METHODS:
        return getattr(larsref, method)(X, y, ncomp, scale=normalize, intercept=intercept, digits=digits)
    return larsref.lars(X, y, method, normalize=normalize, intercept=intercept, digits=digits, **path_options)
