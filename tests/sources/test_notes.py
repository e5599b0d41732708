"""One test for each statement of the Notes, and for the equations of Efron et al. that they need."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import least_squares, standardised

import larsref
from larsref.arithmetic.problem import Scaling, standardise
from larsref.claims import paths as claims
from larsref.inputs import check_data
from larsref.text.lar import greatest_correlation
from larsref.text.standardise import centre


@pytest.fixture
def lar(unit_diabetes):
    """X, y, the LAR path, and for each step its trace with the residual at its start."""
    X, y = unit_diabetes
    path = larsref.lars(X, y, "lar", trace=True)
    return X, y, path, list(zip(path.trace, y - path.beta[:-1] @ X.T, strict=True))


@pytest.fixture(scope="module")
def simulation():
    """Draws of y from a linear model, and the LAR fits to each: [step, draw, row]."""
    rng = np.random.default_rng(0)
    X, _ = standardised(rng.standard_normal((25, 5)) + rng.standard_normal((25, 1)), [0])
    mu, sigma = X @ [12, -8, 0, 0, 0], 2.0
    ys = claims.simulate(mu, sigma, draws=1500, seed=1)
    fits = [larsref.lars(X, y, "lar", intercept=False).beta @ X.T for y in ys]
    return mu, sigma, ys, np.swapaxes(fits, 0, 1)


def test_efron_1_1(diabetes):
    problem = standardise(check_data(*diabetes), Scaling(True, "length", rotate=False))
    assert_allclose([*problem.X.sum(axis=0), problem.y.sum() / 1e3], 0, atol=1e-13)
    assert_allclose((problem.X**2).sum(axis=0), 1)
    rotated = standardise(check_data(*diabetes), Scaling(True, "length", rotate=True))
    assert rotated.X.shape == (11, 10)
    assert_allclose(rotated.X.T @ rotated.X, problem.X.T @ problem.X, atol=1e-14)


def test_efron_1_1_means(diabetes):
    X = diabetes[0].to_numpy()
    centred, means = centre(X)
    assert_allclose(centred.sum(axis=0), 0, atol=1e-10)
    assert_allclose(centred + means, X)


def test_notes_2_2_greatest_correlation(unit_diabetes):
    X, y = unit_diabetes
    assert greatest_correlation(np.array([1, -3, 2])) == 3
    assert [greatest_correlation(np.array(c), positive=True) for c in ([1, -3, 2], [-1, -3])] == [2, 0]
    assert_allclose(larsref.lars(X, y).lambda_[0], abs(X.T @ y).max())


def test_efron_2_8(unit_diabetes):
    X, y = unit_diabetes
    path = larsref.lars(X, y, trace=True)
    assert_allclose([step.c for step in path.trace], (y - path.beta[:-1] @ X.T) @ X, atol=1e-10)


def test_efron_2_9(diabetes):
    for step in larsref.lars(*diabetes, "lar", trace=True).trace:
        assert set(step.A) == set(np.flatnonzero(np.isclose(abs(step.c), abs(step.c).max())))
        assert_allclose(step.c[step.A], step.s * step.C)


def test_efron_2_11(unit_diabetes):
    X, y = unit_diabetes
    for step in larsref.lars(X, y, trace=True).trace:
        assert_allclose(step.a, X.T @ step.u_A, atol=1e-14)
        assert_allclose(step.a[step.A], step.s * step.k_A)


def test_efron_3_4(diabetes):
    path = larsref.lars(*diabetes, trace=True)
    before, step = path.trace[8:10]
    times = -before.beta[step.A] / (step.s * step.w_A)
    assert_allclose([step.gamma_tilde, step.gamma], times[times > 0].min())
    assert path.beta[10, path.names.index("hdl")] == 0
    assert [str(action) for action in path.actions[10:]] == ["-hdl", "+hdl"]


def test_efron_3_12(unit_diabetes):
    from scipy.optimize import nnls

    X, y = unit_diabetes
    path = larsref.lars(X, y, "forward.stagewise", trace=True)
    assert str(path.actions[7]) == "+x8 -x3 -x7"
    for step, beta in zip(path.trace, path.beta, strict=False):
        tied = np.isclose(abs(step.c), step.C)
        cone = X[:, tied] * np.sign(step.c[tied])
        projected = cone @ nnls(cone, y - X @ beta)[0]
        assert_allclose(step.u_A, projected / np.linalg.norm(projected), atol=1e-10)


def test_notes_1_1():
    ys = claims.simulate(np.array([1.0, -5.0]), 3, draws=40_000, seed=0)
    assert_allclose(ys.mean(axis=0), [1, -5], atol=0.06)
    assert_allclose(np.cov(ys.T), 9 * np.eye(2), atol=0.25)


def test_notes_2_1_angle(lar):
    X, _, path, steps = lar
    for (step, r), action in zip(steps, path.actions, strict=True):
        angles = np.arccos(abs(claims.cosines(X, r)))
        assert_allclose(angles[path.names.index(action.entered[0])], angles.min())
        assert_allclose(np.cos(angles.min()) * np.linalg.norm(r), step.C)


def test_notes_2_1_bisector():
    X, y = np.array([[1, -0.6], [0, -0.8]]), np.array([3.0, 1.0])
    fits = larsref.lars(X, y, "lar", intercept=False).beta @ X.T
    rest = y - fits[1]
    assert_allclose(fits[1], [1, 0])
    assert_allclose(rest / np.linalg.norm(rest), claims.bisector(X[:, 0], -X[:, 1]))
    assert_allclose(fits[2], y)
    assert_allclose(larsref.lars(X, y, "stepwise", intercept=False).beta[1], [3, 0])


def test_notes_2_1_stagewise(unit_diabetes):
    X, y = unit_diabetes
    path = larsref.lars(X, y, "forward.stagewise")
    travelled = np.append(0, abs(np.diff(path.beta, axis=0)).sum(axis=1).cumsum())

    def distance(epsilon, to):
        stairs = claims.staircase(X, y, epsilon, int(2400 / epsilon))
        gone = epsilon * np.arange(len(stairs))
        return abs(stairs - np.transpose([np.interp(gone, travelled, beta) for beta in to.T])).max()

    distances = [distance(epsilon, path.beta) for epsilon in (10, 1, 0.1)]
    assert all(fine < coarse / 3 for coarse, fine in pairwise(distances))
    assert distances[-1] < 2


def test_notes_2_1_stepwise(unit_diabetes):
    X, y = unit_diabetes
    path, chosen = larsref.lars(X, y, "stepwise"), []
    for before, after in pairwise(path.beta):
        chosen.append(abs(X.T @ (y - X @ before)).argmax())
        assert_allclose(after[chosen], least_squares(X[:, chosen], y))
    assert chosen == [2, 8, 3, 6, 1, 5, 9, 4, 7, 0]


def test_notes_def_2_1(lar):
    X, _, _, steps = lar
    step = steps[4][0]
    assert claims.equiangular_defect(X[:, step.A] * step.s, step.u_A) < 1e-14
    assert claims.equiangular_defect(X[:, step.A], step.u_A) > 0.1


def test_notes_thm_2_1():
    X = np.random.default_rng(0).standard_normal((7, 5))
    u = claims.unit_equiangular_vector(X)
    assert_allclose(np.linalg.norm(u), 1)
    assert_allclose(X.T @ u, X[:, 0] @ u)
    with pytest.raises(ValueError, match="column 3 depends"):
        claims.unit_equiangular_vector(np.column_stack([X[:, :2], X[:, 0] + X[:, 1]]))


def test_notes_2_1(unit_diabetes):
    X, y = unit_diabetes
    for step in larsref.lars(X, y, trace=True).trace:
        X_A, ones = X[:, step.A] * step.s, np.ones(len(step.A))
        G_inv = np.linalg.inv(X_A.T @ X_A)
        assert_allclose(step.u_A, X_A @ G_inv @ ones / np.sqrt(ones @ G_inv @ ones), atol=1e-12)
        assert_allclose(step.k_A, (ones @ G_inv @ ones) ** -0.5)


def test_notes_2_2(unit_diabetes):
    X, y = unit_diabetes
    trace = larsref.lars(X, y, trace=True).trace
    for step, following in pairwise(trace):
        assert_allclose(following.c, step.c - step.gamma * step.a, atol=1e-10)
        assert_allclose(following.c, X.T @ (y - X @ step.beta), atol=1e-10)


def test_notes_2_3(unit_diabetes):
    X, y = unit_diabetes
    path = larsref.lars(X, y, "lar", trace=True)
    for k, step in enumerate(path.trace):
        c = X.T @ (y - X @ path.coef(k + 0.3, "step"))
        assert_allclose(abs(c[step.A]), step.C - 0.3 * step.gamma * step.k_A)
        assert_allclose(path.lambda_[k + 1], step.C - step.gamma * step.k_A, atol=1e-10)


def test_notes_2_4(diabetes):
    for step in larsref.lars(*diabetes, "lar", trace=True).trace[:-1]:
        out = np.setdiff1d(np.arange(10), step.A)
        gammas = step.candidates[out]
        assert_allclose(abs(step.c[out] - gammas * step.a[out]), step.C - gammas * step.k_A)
        assert_allclose(claims.shortfall(step.C, step.c[out], step.k_A, step.a[out], gammas), 0, atol=1e-10)
        assert (claims.shortfall(step.C, step.c[out], step.k_A, step.a[out], gammas / 2) > 0).all()
        assert ((gammas > 0) & (gammas < step.C / step.k_A)).all()


def test_notes_2_5(diabetes):
    path = larsref.lars(*diabetes, "lar", trace=True)
    for step in path.trace[:-1]:
        c, a = (np.delete(values, step.A) for values in (step.c, step.a))
        roots = np.append((step.C - c) / (step.k_A - a), (step.C + c) / (step.k_A + a))
        assert_allclose(step.gamma_hat, roots[roots > 0].min())
    assert [action.entered[0] for action in path.actions[:4]] == ["bmi", "ltg", "map", "hdl"]


def test_notes_2_2_update(unit_diabetes):
    X, y = unit_diabetes
    path = larsref.lars(X, y, "lar", trace=True)
    moves = np.diff(path.beta @ X.T, axis=0)
    assert_allclose(moves, [step.gamma * step.u_A for step in path.trace], atol=1e-10)
    for step, following in pairwise(path.trace):
        assert list(following.A) == [*step.A, step.candidates.argmin()]


def test_notes_2_2_least_squares(unit_diabetes):
    X, y = unit_diabetes
    path = larsref.lars(X, y, "lar", trace=True)
    for step, beta in zip(path.trace, path.beta, strict=False):
        y_tilde = X[:, step.A] @ least_squares(X[:, step.A], y)
        assert_allclose(y_tilde, X @ beta + step.C / step.k_A * step.u_A, atol=1e-9)
        assert_allclose(np.linalg.norm(y_tilde - X @ beta), step.C / step.k_A)


def test_notes_2_2_last_step(diabetes):
    path = larsref.lars(*diabetes, "lar", trace=True)
    *earlier, last = path.trace
    assert all(step.gamma < step.gamma_bar for step in earlier)
    assert_allclose([last.gamma, last.gamma_bar], last.C / last.k_A)
    assert_allclose(path.beta[-1], least_squares(*diabetes))


@pytest.mark.parametrize(("n", "p", "steps"), [(9, 4, 4), (5, 5, 4), (4, 9, 3)])
def test_notes_2_3_steps(n, p, steps):
    X, y = np.split(np.random.default_rng(0).standard_normal((n, p + 1)), [p], axis=1)
    assert claims.most_lar_steps(X) == steps
    assert larsref.lars(X, y, "lar").steps == larsref.lars(X, y, "stepwise").steps == steps


def test_notes_def_2_2(simulation):
    mu, sigma, _, fits = simulation
    risks = [claims.risk(y_hat, mu, sigma) for y_hat in fits]
    assert_allclose(risks[0], mu @ mu / sigma**2)
    assert_allclose(risks[-1], 5, atol=0.3)  # least squares on 5 columns
    assert min(risks) < risks[-1]  # unlike RSS, the risk rises again


def test_notes_2_3_identity(simulation):
    mu, sigma, ys, fits = simulation
    noise = claims.risk(ys, mu, sigma)  # its expectation is n, and this sample's value is near that
    assert_allclose(noise, len(mu), atol=0.6)
    for y_hat in fits:
        found = claims.risk_from_residuals(y_hat, ys, mu, sigma)
        assert_allclose(found + len(mu) - noise, claims.risk(y_hat, mu, sigma))


def test_notes_2_3_df(simulation):
    mu, sigma, ys, fits = simulation
    df = [claims.degrees_of_freedom(y_hat, ys, mu, sigma) for y_hat in fits]
    assert_allclose(df, range(6), atol=0.3)


def test_notes_2_3_variance(diabetes):
    X, y = diabetes
    residual = y - y.mean() - (X - X.mean()) @ least_squares(X, y)
    assert_allclose(larsref.lars(X, y).sigma2, residual @ residual / (442 - 10 - 1))
    assert_allclose(larsref.lars(X, y, max_steps=2).sigma2, residual @ residual / (442 - 10 - 1))


def test_notes_2_3_cp(diabetes):
    path = larsref.lars(*diabetes, "lar")
    assert list(path.cp.argsort()[:2]) == [7, 8]
    assert path.best_step() == 7
    assert_allclose(path.cp[7:9], [8.8775, 9.1311], atol=1e-4)
    assert (np.diff(path.rss) < 0).all()
