"""One test for each statement of Stop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize

import larsref
from larsref.claims import paths as claims
from larsref.text.stop import share_to_norm


def test_stop_l_lambda(unit_diabetes):
    X, y = unit_diabetes
    path, rng = larsref.lars(X, y), np.random.default_rng(0)
    for lambda_ in (700, 100, 1.8):
        beta = path.coef(lambda_, "lambda")
        moves = [*np.eye(10), *-np.eye(10), *rng.standard_normal((50, 10))]
        least = claims.lasso_objective(X, y, beta, lambda_)
        assert all(claims.lasso_objective(X, y, beta + 0.01 * move, lambda_) > least for move in moves)


def test_stop_t_and_lambda(unit_diabetes):
    X, y = unit_diabetes
    path, both = larsref.lars(X, y), np.hstack([X, -X])
    lambdas = [claims.lambda_at_norm(path, t) for t in (0, 500, 1000, 3000, 4000)]
    assert lambdas == sorted(set(lambdas), reverse=True)
    assert lambdas[-1] == 0
    # The bounded problem, by a general optimiser, in units of 1000.
    bounded = minimize(
        lambda b: ((y / 1000 - both @ b) ** 2).sum() / 2,
        np.zeros(20),
        bounds=[(0, None)] * 20,
        constraints={"type": "ineq", "fun": lambda b: 1 - b.sum()},
        tol=1e-14,
    ).x
    assert_allclose(path.coef(lambdas[2], "lambda"), 1000 * (bounded[:10] - bounded[10:]), atol=0.01)


def test_stop_2(diabetes):
    trace = larsref.lars(*diabetes, trace=True).trace
    assert_allclose([s.gamma for s in trace[:-1]], [min(s.gamma_hat, s.gamma_tilde) for s in trace[:-1]])
    assert [k for k, s in enumerate(trace, start=1) if s.gamma_tilde < s.gamma_hat] == [10]


def test_stop_4(diabetes):
    path = larsref.lars(*diabetes, t=1000, trace=True)
    last = path.trace[-1]
    assert_allclose(last.w_A.sum(), 1 / last.k_A)
    assert_allclose(last.gamma, last.k_A * (1000 - path.norm[-2]))
    assert 0 < last.gamma < min(last.gamma_hat, last.gamma_tilde)


def test_stop_5(diabetes):
    whole = larsref.lars(*diabetes)
    for t in (1, 1000, 2830, 3000):
        path = larsref.lars(*diabetes, t=t)
        assert_allclose(path.norm[-1], t)
        assert_allclose(path.beta[-1], whole.coef(path.lambda_[-1], "lambda"), atol=1e-10)
        assert path.actions == whole.actions[: path.steps]


def test_stop_5_by_pieces(diabetes):
    whole, path = larsref.lars(*diabetes, "lar"), larsref.lars(*diabetes, "lar", t=3000)
    hdl = path.names.index("hdl")
    assert path.beta[-2, hdl] < 0 < path.beta[-1, hdl]
    assert_allclose(path.norm[-1], 3000)
    assert_allclose(path.beta[-1], whole.coef(path.lambda_[-1], "lambda"))


@pytest.mark.parametrize(("t", "share"), [(3.5, 0.125), (4, 0.25), (10, 0.75), (13, 1), (14, 1)])
def test_the_norm_is_linear_between_crossings(t, share):
    # A quarter of the way along, β is (0, 4). So the norm goes from 3 to 4, and then to 13.
    assert share_to_norm(np.array([1, 2]), np.array([-3, 10]), t) == share


def test_a_step_that_is_cut_past_a_crossing_keeps_its_true_length(diabetes):
    X, y = diabetes
    path = larsref.lars(X, y, "lar", t=3000, trace=True)
    moved = np.linalg.norm(path.predict(X, path.steps) - path.predict(X, path.steps - 1))
    assert_allclose([path.trace[-1].gamma, path.arc_length[-1]], moved)
