"""One test for each statement of Derived."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hadamard, null_space
from support import least_squares

import larsref
from larscheck.conformance.datasets import from_r
from larsref.arithmetic.numbers import multiprecise, precision, to_float
from larsref.claims import components as claims


@pytest.fixture
def data(diabetes):
    """Centred columns of variance 1, and y with its mean."""
    X, y = diabetes
    return ((X - X.mean()) / X.std()).to_numpy(), y.to_numpy()


def deflations(X, Z):
    """X^(0), X^(1), … formed in full, as the source forms them."""
    for z in Z.T:
        yield X
        X = X - np.outer(z, z @ X) / (z @ z)


def feasible_directions(constraints):
    """Unit vectors α with αᵀ constraints = 0."""
    basis = null_space(constraints.T) if constraints.size else np.eye(len(constraints))
    alphas = np.random.default_rng(0).standard_normal((300, basis.shape[1])) @ basis.T
    return alphas / np.linalg.norm(alphas, axis=1, keepdims=True)


def test_derived_2_svd(data):
    X, y = data
    fit = larsref.pcr(X, y)
    d = np.linalg.norm(fit.z, axis=0)
    assert_allclose(d, np.linalg.svd(X, compute_uv=False))
    assert_allclose(fit.z @ fit.phi.T, X, atol=1e-12)
    assert_allclose(X.T @ X @ fit.phi, fit.phi * d**2, atol=1e-10)


def test_derived_2_z(data):
    X, y = data
    fit = larsref.pcr(X[:8], y[:8], scale=False)
    assert_allclose(fit.z, (X[:8] - X[:8].mean(axis=0)) @ fit.phi, atol=1e-13)
    assert_allclose(np.triu(fit.z.T @ fit.z, 1), 0, atol=1e-12)


@pytest.mark.parametrize("method", [larsref.pcr, larsref.pls])
def test_derived_theta(data, method):
    X, y = data
    fit = method(X, y, 4)
    assert_allclose(fit.theta, least_squares(fit.z, y))


@pytest.mark.parametrize("method", [larsref.pcr, larsref.pls])
def test_derived_yhat(data, method):
    X, y = data
    fit = method(X, y, 4)
    y_hat = y.mean() + fit.z @ fit.theta
    assert_allclose(fit.predict(X), y_hat)
    assert_allclose(fit.rss[4], ((y - y_hat) ** 2).sum())


def test_derived_2_beta(data):
    fit = larsref.pcr(*data)
    assert_allclose(fit.beta[3], fit.phi[:, :3] @ fit.theta[:3])
    assert_allclose(fit.beta[-1], least_squares(*data))


def test_derived_2_shrinkage(data):
    X, y = data
    ridge, pcr = larsref.ridge(X, y, [50]), larsref.pcr(X, y)
    assert_allclose(ridge.beta[0] @ pcr.phi / pcr.theta, ridge.factors[0])
    assert (np.diff(ridge.factors[0]) < 0).all()
    assert_allclose(pcr.beta[6] @ pcr.phi / pcr.theta, [1] * 6 + [0] * 4, atol=1e-12)


def test_derived_2_ridge(data):
    X, y = data
    assert_allclose(larsref.ridge(X, y, [50]).beta[0], np.linalg.solve(X.T @ X + 50 * np.eye(10), X.T @ y))


@pytest.mark.parametrize("intercept", [True, False])
def test_derived_2_ridge_df(data, intercept):
    X, y = data
    hat = X @ np.linalg.solve(X.T @ X + 50 * np.eye(10), X.T) + intercept / len(y)
    assert_allclose(larsref.ridge(X, y, [50], intercept=intercept).df[0], np.trace(hat))


def test_derived_2_problem(data):
    X, y = data
    V = larsref.pcr(X, y).phi
    for m in range(9):
        best = claims.variance_along(X, V[:, m])
        assert_allclose(best, np.var(X @ V[:, m]))
        for alpha in feasible_directions(X.T @ X @ V[:, :m]):
            nearby = (V[:, m] + 0.01 * alpha) / np.linalg.norm(V[:, m] + 0.01 * alpha)
            assert max(claims.variance_along(X, alpha), claims.variance_along(X, nearby)) < best


@pytest.mark.parametrize("method", [larsref.pcr, larsref.pls])
def test_derived_scale(data, method):
    X, y = data
    units = np.array([100, *[1] * 9])
    assert claims.change_under_rescaling(method, X, y, 2, units) > 100
    assert claims.change_under_rescaling(method, X, y, 10, units) < 1e-8
    assert_allclose(method(X * units, y, 2).beta * units, method(X, y, 2).beta)


def test_derived_3_phi(data):
    X, y = data
    fit = larsref.pls(X, y, 6)
    assert_allclose(fit.phi.T, [X_m.T @ y for X_m in deflations(X, fit.z)], atol=1e-7)


def test_derived_3_z(data):
    X, y = data
    fit = larsref.pls(X, y, 6)
    for X_m, phi, z in zip(deflations(X, fit.z), fit.phi.T, fit.z.T, strict=True):
        assert_allclose(z, X_m @ phi, atol=1e-9)


def test_derived_3_orthogonalise(data):
    Z = larsref.pls(*data).scores
    Z = Z / np.linalg.norm(Z, axis=0)
    assert_allclose(Z.T @ Z, np.eye(10), atol=1e-13)


def test_derived_3_loadings(data):
    X, y = data
    fit = larsref.pls(X, y)
    for X_m, z, p in zip(deflations(X, fit.scores), fit.scores.T, fit.loadings.T, strict=True):
        assert_allclose(p, X_m.T @ z / (z @ z), atol=1e-11)


def test_derived_3_beta(data):
    X, y = data
    fit = larsref.pls(X, y, 4)
    assert_allclose(X @ fit.beta[4], fit.z @ fit.theta)
    assert_allclose(fit.beta[4], fit.weights @ np.linalg.solve(fit.loadings.T @ fit.weights, fit.y_loadings))


def test_derived_3_problem(data):
    X, y = data
    y = y - y.mean()
    R = larsref.pls(X, y).projection
    for m in range(6):
        r = R[:, m] / np.linalg.norm(R[:, m])
        best = claims.squared_covariance_along(X, y, r)
        assert_allclose(r @ X.T @ X @ R[:, :m], 0, atol=1e-9)
        for alpha in feasible_directions(X.T @ X @ R[:, :m]):
            nearby = (r + 0.01 * alpha) / np.linalg.norm(r + 0.01 * alpha)
            assert max(claims.squared_covariance_along(X, y, v) for v in (alpha, nearby)) < best


def test_derived_3_orthogonal():
    X, y = 3.0 * hadamard(8)[:, 1:5], np.array([5, 1, 4, 1, 5, 9, 2, 6])
    assert claims.pls_components_needed(X, y) == 1
    assert_allclose(larsref.pls(X, y).beta[1:], [least_squares(X, y)] * 4)


def test_derived_3_conjugate_gradients():
    x2 = from_r("diabetes$x2")
    pls = larsref.pls(x2.X, x2.y, 20, scale=False, intercept=False, digits=60).beta
    with precision(60):
        exact = to_float(claims.conjugate_gradients(multiprecise(x2.X), multiprecise(x2.y), 20))
    assert_allclose(exact, pls, rtol=1e-14)
    drifted = claims.conjugate_gradients(x2.X, x2.y, 20)
    assert abs(drifted - pls).max() > 1e-3 * abs(pls).max()
