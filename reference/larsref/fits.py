"""The functions that users call: lars, pls, pcr and ridge."""

from typing import Any

from larsref import methods
from larsref.inputs import check_choice, check_data
from larsref.methods.components import ComponentOptions
from larsref.methods.paths import PathOptions
from larsref.methods.ridge import RidgeOptions
from larsref.results.components import ComponentFit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit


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
    check_choice("method", method, methods.PATHS)
    options = PathOptions(normalize, intercept, positive, t, max_steps, digits, trace)
    return methods.PATHS[method].fit(check_data(X, y, digits), options)


def pls(
    X: Any, y: Any, ncomp: int | None = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> ComponentFit:
    """Partial least squares with 0, 1, … ncomp components.

    Args:
        X: n × p predictors, as an array, a list of rows or a DataFrame. It is never changed.
        y: n responses.
        ncomp: the most components to fit; by default min(n − 1, p).
        scale: give each column variance 1 first. Coefficients come back in the original units.
        intercept: centre X and y first.
        digits: compute with this many decimal digits, and round the result to float64.

    Raises:
        ValueError: for bad data or options, naming the cause and the place.
    """
    return methods.pls.METHOD.fit(check_data(X, y, digits), ComponentOptions(ncomp, scale, intercept, digits))


def pcr(
    X: Any, y: Any, ncomp: int | None = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> ComponentFit:
    """Principal component regression with 0, 1, … ncomp components. The arguments are those of `pls`."""
    return methods.pcr.METHOD.fit(check_data(X, y, digits), ComponentOptions(ncomp, scale, intercept, digits))


def ridge(
    X: Any, y: Any, lambdas: Any = None, *, scale: bool = True, intercept: bool = True, digits: int | None = None
) -> RidgeFit:
    """Minimise ‖y − Xβ‖² + λ‖β‖² on the standardised data, for one λ or a list.

    By default there are 50, falling from 100 d₁² to a hundredth of the least d_m². The other arguments are
    those of `pls`.
    """
    return methods.ridge.METHOD.fit(check_data(X, y, digits), RidgeOptions(lambdas, scale, intercept, digits))
