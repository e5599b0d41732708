"""Helpers that several test files share."""

from pathlib import Path

import numpy as np

import larscheck
import larsref
from larscheck.cases.hard_inputs import hard_input

ROOT = Path(__file__).parent.parent
METHODS = ("lar", "lasso", "positive", "forward.stagewise", "stepwise", "pls", "pcr")


def fit(X, y, method, normalize=True, intercept=True, **options):
    """Any method through one signature; "positive" is the positive lasso."""
    if method in ("pls", "pcr"):
        return getattr(larsref, method)(X, y, scale=normalize, intercept=intercept, **options)
    if method == "positive":
        method, options = "lasso", options | {"positive": True}
    return larsref.lars(X, y, method, normalize=normalize, intercept=intercept, **options)


def fit_and_verify(X, y, method, normalize=True, intercept=True, **options):
    result = fit(X, y, method, normalize, intercept, **options)
    declared = {
        "positive": method == "positive",
        "t": options.get("t"),
        "complete": result.stop != larsref.Stop.ROUNDING,
    }
    return larscheck.verify(X, y, result.beta, result.method, normalize=normalize, intercept=intercept, **declared)


def standardised(X, y):
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    X = X - X.mean(axis=0)
    return X / np.linalg.norm(X, axis=0), y - y.mean()


def least_squares(X, y):
    """The minimum-norm slopes of a fit with an intercept."""
    return np.linalg.lstsq(X - np.mean(X, axis=0), y - np.mean(y), rcond=1e-12)[0]


def printed_entry_times(C, c, k_A):
    """Notes 2.5 as printed, with s_j k_A for a_j, for each inactive variable."""
    s = np.sign(c)
    # One of the two denominators is 0, so only the other fraction is left.
    return (C + s * c) / (k_A + s * s * k_A)


def printed_entry_time(C, c, k_A, a, positive):
    """The same under the signature of the right one."""
    return printed_entry_times(C, c, k_A).min(initial=np.inf)


def case(name):
    """X and y of a small hard input."""
    return hard_input(name)


def case_file(name, folder):
    """The same as a CSV file in this folder, with the columns x1, x2, … and y."""
    X, y = case(name)
    path, header = folder / f"{name}.csv", "".join(f"x{j + 1}," for j in range(X.shape[1])) + "y"
    np.savetxt(path, np.column_stack([X, y]), fmt="%.17g", delimiter=",", header=header, comments="")
    return path
