"""larsref.lars: check the input, take the steps, and gather them into a path."""

from contextlib import suppress
from typing import Any

import numpy as np

from larsref import limits
from larsref.arithmetic.drift import PrecisionLost
from larsref.arithmetic.numbers import multiprecise, precision
from larsref.arithmetic.problem import standardise
from larsref.arithmetic.tolerances import RESCUE_DIGITS
from larsref.inputs import check_choice, check_data, check_flags, check_not_negative, check_whole
from larsref.methods.knots import Knots
from larsref.results.path import LarsPath
from larsref.text.loop import least_angle_steps
from larsref.text.stepwise import stepwise_steps

METHODS = ("lasso", "lar", "forward.stagewise", "stepwise")


def lars(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    normalize: bool = True,
    intercept: bool = True,
    positive: bool = False,
    t: float | None = None,
    max_steps: int | None = None,
    digits: int | None = None,
    trace: bool = False,
) -> LarsPath:
    """Fit a whole path of coefficients, from the empty model to least squares.

    Args:
        X: n × p predictors, as an array, a list of rows or a DataFrame. It is never changed.
        y: n responses.
        method: "lasso", "lar", "forward.stagewise" or "stepwise", as R's `type`.
        normalize: scale each column to length 1 first. Coefficients come back in the original units.
        intercept: centre X and y first.
        positive: keep the lasso's coefficients at or above 0, and end at non-negative least squares.
        t: stop where the scaled ‖β‖₁ first reaches t (Efron 5.17).
        max_steps: stop after this many steps. Without it no path is cut short.
        digits: compute with this many decimal digits, taking Fraction and Decimal input exactly,
            and round the result to float64.
        trace: keep each step's quantities in `path.trace`.

    Raises:
        ValueError: for bad data or options, naming the cause and the place.
    """
    check_choice("method", method, METHODS)
    check_flags(normalize=normalize, intercept=intercept, positive=positive, trace=trace)
    if positive and method != "lasso":
        raise ValueError(f"positive=True is defined for method='lasso' only, not for {method!r}")
    if t is not None:
        check_not_negative("t", t, single=True)
    if max_steps is not None:
        check_whole("max_steps", max_steps, 0)
    data = check_data(X, y, digits)

    # A trace shows u_A in the caller's rows, and a few steps do not repay a rotation.
    rotate = not trace and (max_steps is None or 30 * max_steps > len(data.names))

    def solve(digits: int | None, exact: bool) -> LarsPath:
        # The quotients of Notes 2.5 and Efron 3.4 may be 0/0 for variables that are not candidates.
        with precision(digits), np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            problem = standardise(data, bool(intercept), 1 if normalize else None, digits, rotate, exact)
            bound = t if t is None else float(t) if digits is None else multiprecise(np.array([t]))[0]
            steps = stepwise_steps(problem) if method == "stepwise" else least_angle_steps(problem, method, positive)
            knots = Knots(problem, data.names, positive, trace)
            return knots.path(data, method, knots.gather(steps, method, bound, max_steps), digits)

    with suppress(PrecisionLost):
        return solve(digits, exact=True)
    if limits.arbiter_takes(*data.X.shape):
        with suppress(PrecisionLost):
            return solve(RESCUE_DIGITS + 2 * (digits or 0), exact=digits is not None)
    raise ValueError(
        "X is too close to singular to follow this path to its end: stop sooner with t or max_steps, "
        "remove nearly identical columns or, if their means are large, fit an intercept"
    )
