"""The arbiter, and how close float64 comes to it."""

import pickle
import tracemalloc
from decimal import Decimal
from fractions import Fraction

import gmpy2
import numpy as np
import pytest
from exact import fractions, solve
from numpy.testing import assert_allclose, assert_array_equal
from support import METHODS, fit, fit_and_verify, least_squares

import larsref
from larscheck.implementations import r


def digits(found, exact):
    """Correct digits at the worst knot, relative to the largest coefficient, as in the report."""
    return -np.log10(max(abs(found - exact).max() / abs(exact).max(), 1e-16))


def polynomial(degree):
    x = np.linspace(0, 1, 100)
    return x[:, None] ** np.arange(1, degree + 1), np.sin(6 * x) + np.random.default_rng(0).standard_normal(100)


@pytest.mark.parametrize("method", [m for m in METHODS if m != "positive"])
@pytest.mark.parametrize("kind", [Fraction, Decimal])
def test_the_arbiter_takes_exact_input(method, kind):
    x = [kind(k) / 10 - 9 for k in range(0, 60, 2)]  # powers of these are too alike for float64
    X, y = [[v**j for j in range(1, 11)] for v in x], [kind(k * k % 17) / 10 for k in range(30)]
    design = np.column_stack([fractions(np.ones(30)), fractions(X)])
    exact = solve(design.T @ design, design.T @ fractions(y)).astype(float)
    result = fit(X, y, method, digits=60)
    assert result.beta.dtype == np.float64
    assert_allclose([result.intercept[-1], *result.beta[-1]], exact, rtol=1e-15)
    assert abs(fit(X, y, method).beta[-1] / exact[1:] - 1).max() > 1e-12


def test_the_arbiter_leaves_the_callers_precision_alone(diabetes):
    before = gmpy2.get_context().precision
    path = pickle.loads(pickle.dumps(larsref.lars(*diabetes, digits=80, max_steps=2)))
    assert_allclose(path.cp, larsref.lars(*diabetes).cp[:3])
    assert gmpy2.get_context().precision == before


def test_too_large_a_problem_is_refused_with_the_limit():
    with pytest.raises(ValueError, match=r"too large for digits=30.*30,000,000"):
        larsref.lars(np.ones((2000, 500)), np.ones(2000), digits=30)


# The degrees give condition numbers of 1e4, 2e6 and 6e7.
@pytest.mark.parametrize(("degree", "goal"), [(None, 14.5), (6, 11.8), (9, 8.1), (11, 6.3)])
def test_digits_along_lar_paths(diabetes, degree, goal):
    X, y = map(np.asarray, polynomial(degree) if degree else diabetes)
    exact = larsref.lars(X, y, "lar", digits=60)
    ours = digits(larsref.lars(X, y, "lar").beta * exact.x_scale, exact.beta * exact.x_scale)
    assert ours >= goal
    theirs = r.call("lars_beta", X=X, y=y, type="lar", normalize=True, intercept=True).value
    assert theirs.shape != exact.beta.shape or ours > digits(theirs * exact.x_scale, exact.beta * exact.x_scale) - 0.5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("units", [[1e-3, 1, 1e3, 1e6], [1e-40, 1e-12, 1e25, 1]])
def test_unscaled_columns_in_very_different_units(method, units):
    rng = np.random.default_rng(3)
    X, y = (rng.standard_normal((12, 4)) + rng.standard_normal((12, 1))) * units, rng.standard_normal(12)
    y += X @ np.reciprocal(units)
    found, exact = (fit(X, y, method, False, digits=d).beta * units for d in (None, 200))
    assert digits(found, exact) > 12


@pytest.mark.parametrize("method", METHODS)
def test_a_large_mean_costs_nothing(diabetes, method):
    X, y = (np.round(values.to_numpy()) for values in diabetes)
    plain, shifted = fit(X, y, method), fit(X + 1e12, y + 1e12, method)
    assert digits(shifted.beta * plain.x_scale, plain.beta * plain.x_scale) > 13


@pytest.mark.parametrize("method", ["lasso", "pls", "pcr"])
@pytest.mark.parametrize(("spread", "noise"), [(1, 1), (1, 1e-9), (1e-5, 1)])
def test_large_tall_data_by_either_route_to_p_rows(method, spread, noise):
    rng = np.random.default_rng(0)
    X = spread * rng.standard_normal((6000, 40)) + rng.standard_normal((6000, 1)) + 100
    y = X @ rng.standard_normal(40) + noise * rng.standard_normal(6000)
    result, best = fit(X, y, method), least_squares(X, y)
    assert_allclose(result.beta[-1], best, atol=1e-12 / spread * abs(best).max())
    assert_allclose(result.rss[-1], ((y - y.mean() - (X - X.mean(axis=0)) @ best) ** 2).sum(), rtol=1e-4)
    assert_array_equal(fit(X, y, method).beta, result.beta)
    assert fit_and_verify(np.asfortranarray(X), y, method).ok


@pytest.mark.parametrize("method", ["lasso", "stepwise", "pls", "pcr"])
@pytest.mark.parametrize("shape", [(30, 20_000), (60_000, 20)])
def test_memory_stays_near_the_size_of_x(method, shape):
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
    tracemalloc.start()
    result = fit(X, y, method)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.beta.any()
    assert peak < 3 * X.nbytes + kept
