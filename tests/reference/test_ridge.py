"""What ridge does beyond its equations, which are in tests/sources/test_derived.py."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import case

import larsref
from larsref import Stop
from larsref.methods import ridge

X, Y = case("base_6x3")


@pytest.fixture
def wrong_below_3(monkeypatch):
    """Spoils each fit with λ < 3, in any number of digits, so that it cannot be confirmed."""
    right = ridge.ridge_factors
    monkeypatch.setattr(ridge, "ridge_factors", lambda d, lambdas: right(d, np.where(lambdas < 3, 3.0, lambdas)))


@pytest.mark.parametrize("scale", [True, False])
def test_it_solves_the_penalised_normal_equations(scale):
    units = X.std(axis=0, ddof=1) if scale else np.ones(3)
    Z = (X - X.mean(axis=0)) / units
    beta = np.array([np.linalg.solve(Z.T @ Z + lambda_ * np.eye(3), Z.T @ Y) / units for lambda_ in (9, 2)])
    result = larsref.ridge(X, Y, [9, 2], scale=scale)
    assert (result.method, result.stop, result.lambda_.dtype) == ("ridge", Stop.LAMBDAS, np.float64)
    assert_allclose(result.beta, beta)
    assert_allclose(result.predict(X[:3]), Y.mean() + (X[:3] - X.mean(axis=0)) @ beta.T)


def test_the_default_lambdas_span_the_squared_singular_values():
    d = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    assert_allclose(larsref.ridge(X, Y, scale=False).lambda_, np.geomspace(100 * d[0] ** 2, d[2] ** 2 / 100, 50))


def test_constant_columns_have_one_lambda():
    result = larsref.ridge(np.ones((6, 2)), Y)
    assert (result.lambda_.tolist(), result.beta.tolist(), result.intercept.tolist()) == ([1], [[0, 0]], [3])


def test_it_computes_with_the_digits_asked_for():
    # β = xᵀy/(xᵀx + λ) = 3/11.
    result = larsref.ridge([[3], [0]], [1, 5], 2, scale=False, intercept=False, digits=50)
    assert abs(Fraction(*map(int, result.precise_beta[0, 0].as_integer_ratio())) - Fraction(3, 11)) < 1e-45


def test_a_fit_that_float64_gets_wrong_is_made_again_with_more_digits(monkeypatch):
    expected, right = larsref.ridge(X, Y, [9, 2]), ridge.ridge_factors
    monkeypatch.setattr(ridge, "ridge_factors", lambda d, lambdas: right(d, lambdas ** [1, 1 + (d.dtype == float)]))
    result = larsref.ridge(X, Y, [9, 2])
    assert (result.stop, result.precise_beta.dtype) == (Stop.LAMBDAS, np.float64)
    assert_allclose(result.beta, expected.beta)


@pytest.mark.usefixtures("wrong_below_3")
def test_a_lambda_that_cannot_be_confirmed_is_left_out():
    result = larsref.ridge(X, Y, [9, 2, 4])
    assert (result.stop, result.lambda_.tolist(), len(result.beta)) == (Stop.ROUNDING, [9, 4], 2)


@pytest.mark.usefixtures("wrong_below_3")
def test_cross_validation_names_the_greatest_lambda_that_cannot_be_confirmed():
    with pytest.raises(ValueError, match="too close to singular for λ = 2;"):
        larsref.cv(X, Y, "ridge", folds=2, s=[9, 0.5, 2, 1])
