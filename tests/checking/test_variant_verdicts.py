"""The judge on weights, penalties, ridge, the hybrids and several responses.

The right answers here come from other libraries or from a few lines of linear algebra, so that they also hold the
judge and larsref to the formulas.
"""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import ElasticNet
from support import METHODS, fit, fit_and_verify
from variants import HYBRIDS, KINDS, variants

import larsref
from larscheck import arbiter, verify
from larscheck.cases import strategies
from larscheck.cases.seeded.limits import near_dependence

STANDARD = {"normalize": True, "intercept": True}
SEVERAL = ("pls", "simpls", "pcr")
FACTORS = np.array([0, 1, 2, np.inf, 0.5, 1])


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X = (rng.standard_normal((25, 6)) + rng.standard_normal((25, 1)) + 1) * [1, 2, 1, 5, 0.5, 1]
    return X, X @ [1, -1, 2, 0.2, 0, 1] + rng.standard_normal(25)


@pytest.fixture
def weights():
    return np.random.default_rng(1).integers(0, 5, 25)


@pytest.fixture
def several(data):
    X, y = data
    rng = np.random.default_rng(2)
    return X, np.column_stack([y, X @ rng.standard_normal((6, 2)) + rng.standard_normal((25, 2))])


def saved(values, digits):
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))(values)


def fault(verdict):
    """The equation that a wrong answer breaks."""
    assert verdict.outcome == "wrong", verdict
    return verdict.violation.equation


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(st.one_of(strategies.degenerate, strategies.ordinary), strategies.generators, st.booleans(), st.booleans())
def test_every_variant_of_larsref_meets_its_definition(kind, design, rng, normalize, intercept):
    for method, y, options in variants(kind, rng, *design, normalize, intercept):
        verdict = fit_and_verify(design[0], y, method, normalize, intercept, **options)
        assert verdict.ok, (method, options, verdict)


# Weights


@pytest.mark.parametrize("method", [*METHODS, *HYBRIDS, "simpls"])
def test_a_weight_counts_a_row_that_many_times(data, weights, method):
    X, y = data
    assert verify(X, y, fit(X, y, method, weights=weights)).outcome == "right"
    assert verify(X, y, fit(X.repeat(weights, 0), y.repeat(weights), method), weights=weights).outcome == "right"


@pytest.mark.parametrize("method", [*METHODS, *HYBRIDS, "simpls", "ridge"])
@pytest.mark.parametrize("power", [0, 0.5, 2])
def test_weights_that_are_ignored_rooted_or_squared_are_wrong(data, weights, method, power):
    assert verify(*data, fit(*data, method, weights=weights**power), weights=weights).outcome == "wrong"


@pytest.mark.parametrize("method", ["lasso", "pls"])
def test_means_and_lengths_must_be_weighted(data, weights, method):
    (X, y), asked = data, {"weights": weights, **STANDARD}
    centred_plainly = fit(X - X.mean(axis=0), y - y.mean(), method, intercept=False, weights=weights).beta
    scaled_plainly = fit(X / X.std(axis=0), y, method, normalize=False, weights=weights).beta / X.std(axis=0)
    assert verify(X, y, centred_plainly, method, **asked).outcome == "wrong"
    assert verify(X, y, scaled_plainly, method, **asked).outcome == "wrong"
    beta = fit(X, y, method, weights=weights).beta
    assert fault(verify(X, y, beta, method, intercepts=y.mean() - beta @ X.mean(axis=0), **asked)) == "Efron 1.1 means"


def test_weights_are_not_rescaled():
    assert verify(np.eye(2), [3, 2], [2.75, 1.75], lambdas=[1], weights=[4, 4]).ok
    assert verify(np.eye(2), [3, 2], [2, 1], lambdas=[1], weights=[4, 4]).outcome == "wrong"


def test_a_row_of_weight_0_may_hold_anything(data, weights):
    X, y = data
    beta = fit(X, y, "lasso", weights=weights).beta
    X[weights == 0] = 1e200
    assert verify(X, y, beta, weights=weights, **STANDARD).outcome == "right"


def test_a_light_row_still_tells_two_columns_apart():
    X, y, weights = [[1, 1], [1, 2]], [2, 5], [1, 1e-32]
    assert verify(X, y, [[1, 1], [-1, 3]], "pcr", weights=weights).ok
    assert not verify(X, y, [[1, 1], [1, 1]], "pcr", weights=weights).ok
    assert fit_and_verify(X, y, "pcr", False, False, weights=weights).ok
    assert fit_and_verify([[1e8 + 1], [1e8]], y, "pls", False, True, weights=[1e-15, 1e10]).ok


# l2 and penalty factors


def test_scikit_learns_elastic_net_is_right(data, weights):
    alpha, ratio = 0.3, 0.4
    model = ElasticNet(alpha=alpha, l1_ratio=ratio, tol=1e-14, max_iter=10**5).fit(*data, sample_weight=weights)
    asked = {"lambdas": [alpha * ratio * weights.sum()], "l2": alpha * (1 - ratio) * weights.sum(), "weights": weights}
    assert verify(*data, model.coef_, intercept=True, intercepts=[model.intercept_], **asked, digits=9).ok
    model.set_params(tol=1e-2).fit(*data, sample_weight=weights)
    assert verify(*data, model.coef_, intercept=True, **asked, tolerance=1e-2).excused
    assert verify(*data, model.coef_, intercept=True, **asked, tolerance=1e-8).outcome == "wrong"


@pytest.mark.parametrize("l2", [1e-3, 1, 1e8, 1e20])
def test_orthogonal_columns_are_thresholded_and_shrunk(l2):
    y, f = np.array([5.0, -4, 3, 9, 1]), np.array([0, 1, 2, np.inf, 2])
    beta = np.sign(y) * np.maximum(abs(y) - f, 0) / (1 + l2)
    asked = {"lambdas": [1], "l2": l2, "penalty_factor": f}
    assert verify(np.eye(5), y, beta, **asked).outcome == "right"
    assert verify(np.eye(5), y, beta * 1.01, **asked).outcome == "wrong"


@pytest.mark.parametrize("options", [{}, {"t": 5}, {"positive": True}, {"max_steps": 2}])
def test_a_result_brings_its_penalties(data, weights, options):
    factors = np.maximum(FACTORS, 0.1) if "positive" in options else FACTORS
    path = larsref.lars(*data, l2=0.3, penalty_factor=factors, weights=weights, **options)
    assert verify(*data, path).outcome == "right"
    assert verify(*data, path, l2=0).outcome == "wrong"
    assert verify(*data, path, penalty_factor=np.ones(6)).outcome == "wrong"


def test_other_conventions_for_l2_are_wrong(data):
    asked, beta = {"l2": 0.5, **STANDARD}, larsref.lars(*data, l2=0.5).beta
    assert verify(*data, saved(beta, 7), **asked).ok
    for wrong in (beta * 1.5, larsref.lars(*data, l2=1).beta, larsref.lars(*data, l2=0.25).beta):
        assert verify(*data, wrong, **asked).outcome == "wrong"
    assert fault(verify(*data, beta[:-1], **asked)) == "Zou Lemma 1"


def test_other_conventions_for_factors_are_wrong(data):
    (X, y), f = data, np.array([3, 1, 2, 4, 0.5, 1])
    asked = {"lambdas": [4], "l2": 2, "penalty_factor": f}

    def at_4(X, **options):
        return larsref.lars(X, y, normalize=False, intercept=False, l2=2, **options).coef(4, "lambda")

    assert verify(X, y, at_4(X, penalty_factor=f), **asked).outcome == "right"
    summing_to_p, in_l2_too = at_4(X, penalty_factor=f / f.mean()), at_4(X / f) / f
    for wrong in (summing_to_p, in_l2_too, at_4(X, penalty_factor=1 / f)):
        assert fault(verify(X, y, wrong, **asked)) == "Stop L(λ)"


@pytest.mark.parametrize(("j", "equation"), [(0, "Lovell unpenalised"), (3, "Zou factors")])
def test_unpenalised_and_left_out_variables_count(data, j, equation):
    path, asked = larsref.lars(*data, penalty_factor=FACTORS), {"penalty_factor": FACTORS, **STANDARD}
    beta = path.beta.copy()
    beta[2, j] += 0.05
    for verdict in (verify(*data, beta, **asked), verify(*data, beta, lambdas=path.lambda_, **asked)):
        assert (fault(verdict), verdict.violation.step, verdict.violation.variable) == (equation, 2, j + 1)


def test_a_path_starts_at_the_unpenalised_fit(data):
    path, asked = larsref.lars(*data, penalty_factor=FACTORS), {"penalty_factor": FACTORS, **STANDARD}
    assert verify(*data, np.insert(path.beta, 0, 0, axis=0), intercepts=[0, *path.intercept], **asked).ok
    assert verify(*data, path.beta[0], lambdas=[1e9], **asked).ok
    assert verify(*data, path.beta[1:], **asked).violation.check == "start"
    assert fault(verify(*data, np.zeros(6), lambdas=[1e9], **asked)) == "Lovell unpenalised"


def test_t_bounds_the_weighted_norm(data):
    path = larsref.lars(*data, penalty_factor=FACTORS)
    asked = {"penalty_factor": FACTORS, "t": path.norm[3], **STANDARD}
    assert verify(*data, path.beta[:4], **asked).outcome == "right"
    assert fault(verify(*data, path.beta[:3], **asked)) == fault(verify(*data, path.beta[:5], **asked)) == "Stop (5)"


def test_copies_may_share_freely_only_without_l2():
    X, y, asked = [[1, 1, 0], [0, 0, 1]], [3, 2], {"penalty_factor": [0, 0, 1]}
    assert verify(X, y, [[7, -4, 0], [1, 2, 2]], **asked).outcome == "right"
    assert verify(X, y, [[7, -3, 0], [1, 2, 2]], **asked).outcome == "wrong"
    assert verify(X, y, [[1, 1, 0], [1, 1, 1]], l2=1, **asked).outcome == "right"
    assert verify(X, y, [[2, 0, 0], [2, 0, 1]], l2=1, **asked).outcome == "wrong"
    assert verify(X, y, [2, 0, 1], l2=1, lambdas=[0]).outcome == "wrong"


def test_at_lambda_0_a_variable_is_still_left_out():
    X, y, asked = [[1, 1, 1]], [3], {"penalty_factor": [1, 1, np.inf], "lambdas": [0]}
    assert verify(X, y, [5, -2, 0], **asked).ok
    assert fault(verify(X, y, [1, 1, 1], **asked)) == "Zou factors"


def test_factors_follow_their_names(data):
    X, y = pd.DataFrame(data[0], columns=list("abcdef")), data[1]
    path = larsref.lars(X, y, penalty_factor=FACTORS)
    assert verify(X.iloc[:, ::-1], y, path).ok
    assert verify(X, y, path.beta, penalty_factor={"a": 0, "c": 2, "d": np.inf, "e": 0.5}, **STANDARD).ok


def test_wide_data_with_l2_needs_no_square_array():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((20, 5000)), rng.standard_normal(20)
    start, asked = larsref.lars(X, y, l2=1, max_steps=40), {"l2": 1, **STANDARD}
    tracemalloc.start()
    try:
        assert verify(X, y, start).ok
        assert verify(X, y, start.beta[-1], lambdas=start.lambda_[-1], **asked).ok
        assert verify(X, y, start.beta[5], lambdas=start.lambda_[-1], **asked).outcome == "wrong"
        with pytest.raises(ValueError, match="at most 800 steps"):
            verify(X, y, start.beta, **asked)
        assert tracemalloc.get_traced_memory()[1] < 5000 * 5000 * 8 / 2
    finally:
        tracemalloc.stop()


# Ridge


def normal_equations(X, y, lambdas):
    return np.array([np.linalg.solve(X.T @ X + level * np.eye(X.shape[1]), X.T @ y) for level in lambdas])


def test_ridge_is_scaled_to_variance_1(data):
    (X, y), lambdas = data, [3, 0, 100]
    sd = X.std(axis=0, ddof=1)
    beta = normal_equations((X - X.mean(axis=0)) / sd, y, lambdas) / sd
    asked = {"lambdas": lambdas, "intercepts": y.mean() - beta @ X.mean(axis=0), **STANDARD}
    assert verify(X, y, beta, "ridge", **asked).outcome == "right"
    for scale in (X.std(axis=0), sd * 24**0.5):
        wrong = normal_equations((X - X.mean(axis=0)) / scale, y, lambdas) / scale
        assert fault(verify(X, y, wrong, "ridge", lambdas=lambdas, **STANDARD)) == "Derived §2 ridge"


def test_a_fault_of_ridge_names_lambda_and_the_variable(data):
    beta = normal_equations(*data, [1, 50])
    beta[1, 3] *= 1.1
    assert "λ = 50, variable x4, breaks Derived §2 ridge" in verify(*data, beta, "ridge", lambdas=[1, 50]).message


@pytest.mark.parametrize("options", [{}, {"df": [2, 4.5]}, {"lambdas": [np.inf, 0, 1]}, {"weights": np.arange(25)}])
def test_a_ridge_fit_brings_its_options(data, options):
    assert verify(*data, larsref.ridge(*data, **options)).outcome == "right"


@pytest.mark.parametrize("seed", range(6))
def test_a_huge_split_between_an_intercept_and_its_dummies_is_wrong(seed):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(30), np.tile(np.eye(3), (10, 1)), rng.normal(size=30)])
    y = X @ [1, 1, 2, 3, 1] + rng.normal(size=30)
    least_squares, free = np.linalg.lstsq(X, y, rcond=None)[0], np.array([1, -1, -1, -1, 0])
    assert verify(X, y, [least_squares + 66 * free], "ridge", lambdas=[0]).ok
    assert verify(X, y, [least_squares + 6.6e14 * free], "ridge", lambdas=[0]).outcome == "wrong"


def test_one_digit_is_in_the_singular():
    verdict = verify([[1, 1], [1, 1.1]], [2, 2.1], [[1.1234567891, 0.8812345678]], "ridge", lambdas=[0], tolerance=0.01)
    assert "only 1 digit with" in verdict.summary


def test_the_lasso_at_a_lambda_is_not_blamed_for_what_rounding_leaves_open():
    """When X moves in its last bit, this path keeps its course, but comes to its last knots at other λ."""
    X, y = near_dependence(np.random.RandomState(3), 1e-7, sources=3)
    moved = arbiter.solve(X * (1 + 2.2e-16 * np.random.default_rng(0).choice([-1, 1], X.shape)), y, "lasso")
    beta, lambdas = ((values[:-1] + values[1:]) / 2 for values in (moved.beta, moved.lambda_))
    assert verify(X, y, beta, lambdas=lambdas).outcome == "undecided"


def test_ridge_is_unique_unless_lambda_is_0():
    X, y = [[1, 1]], [3]
    assert verify(X, y, [[1, 1], [7, -4], [0, 0]], "ridge", lambdas=[1, 0, np.inf]).outcome == "right"
    for beta, level in (([2, 0], 1), ([7, -3], 0), ([1, 1], np.inf), ([0, 0], 1e30)):
        assert verify(X, y, beta, "ridge", lambdas=[level]).outcome == "wrong"


def test_the_rounding_of_a_mean_is_no_fault_of_a_tiny_fit():
    X, y = np.arange(4.0)[:, None] - 1.5, np.array([0.1, 0.2, -0.3, 1e-3])
    beta = normal_equations(X, y, [1e15])
    verdict = verify(X, y, beta, "ridge", lambdas=[1e15], intercept=True, intercepts=[y[::-1].sum() / 4])
    assert verdict.ok or verdict.excused


# The hybrids


def refits(X, y, sets):
    beta = np.zeros((len(sets), X.shape[1]))
    for row, A in zip(beta, sets, strict=True):
        row[A] = np.linalg.lstsq(X[:, A], y)[0]
    return beta


def active_sets(X, y, method):
    beta = fit(X, y, method, False, False).beta
    return list((beta[:-1] + beta[1:]) != 0)


@pytest.mark.parametrize("method", ["lar", "lasso"])
def test_a_hybrid_refits_each_active_set(unit_diabetes, method):
    (X, y), name = unit_diabetes, f"{method}.ols"
    sets = active_sets(X, y, method)
    beta = refits(X, y, sets)
    assert verify(X, y, beta, name).outcome == "right"
    assert verify(X, y, saved(beta, 6), name).ok
    assert verify(X, y, beta[:4], name, complete=False).ok
    assert verify(X, y, larsref.lars(X, y, name, max_steps=3)).ok
    assert fault(verify(X, y, larsref.lars(X, y, method).beta, name)) == "Efron hybrid"
    assert fault(verify(X, y, beta[:4], name)) == "Notes §2.2 last step"
    skipped = verify(X, y, np.delete(beta, 3, axis=0), name)
    assert (fault(skipped), skipped.violation.step) == ("Efron 2.9", 4)
    assert fault(verify(X, y, larsref.lars(X, y, "stepwise").beta, name)) == "Efron 2.9"


def test_the_two_hybrids_differ_where_the_lasso_drops(unit_diabetes):
    lar, lasso = (larsref.lars(*unit_diabetes, name).beta for name in HYBRIDS)
    assert verify(*unit_diabetes, lar, "lasso.ols").outcome == "wrong"
    assert verify(*unit_diabetes, lasso, "lar.ols").outcome == "wrong"


@pytest.mark.parametrize("method", HYBRIDS)
def test_tied_variables_may_be_refitted_together_or_in_turn(method):
    X, y = np.eye(3), np.array([np.pi, np.pi, 1])
    for sets in ([[0, 1]], [[0], [0, 1]], [[1], [0, 1]]):
        assert verify(X, y, refits(X, y, [*sets, [0, 1, 2]]), method).ok
    for sets in ([[0]], [[0], [0, 2]], [[2], [0, 1]], [[0, 1], [0]]):
        assert verify(X, y, refits(X, y, [*sets, [0, 1, 2]]), method).outcome == "wrong"


def test_copies_may_share_a_refit_in_any_way():
    X, y = [[1, 1, 0], [0, 0, 1]], [3, 2]
    for method in HYBRIDS:
        assert verify(X, y, [[5, -2, 0], [1.5, 1.5, 2]], method).ok
        assert not verify(X, y, [[5, -2, 2]], method).ok


def test_columns_that_are_parallel_to_rounding_leave_a_hybrid_open():
    rng = np.random.default_rng(0)
    for _ in range(10):
        X, y = rng.standard_normal((8, 12)) + 10.0 ** rng.integers(0, 9, 12), rng.standard_normal(8) + 1e7
        for method in HYBRIDS:
            assert fit_and_verify(X, y, method, intercept=False).ok
            assert fit_and_verify(X, y, method, normalize=False, intercept=False).ok


def test_a_hybrid_is_undecided_where_its_path_is():
    rng = np.random.default_rng(0)
    x = np.sort(rng.random(40))
    X, y = np.exp(-((x[:, None] - np.linspace(0, 1, 15)) ** 2) / 0.3), np.sin(6 * x) + rng.normal(0, 0.1, 40)
    beta = larsref.lars(X, y, "lasso.ols").beta
    verdict = verify(X, y, beta, "lasso.ols", **STANDARD)
    assert (verdict.outcome, verdict.excused) == ("undecided", True)
    assert verify(X, y, beta[[0, 2, 1, *range(3, len(beta))]], "lasso.ols", **STANDARD).outcome == "wrong"


# Several responses


def de_jong(X, Y):
    """SIMPLS as his paper states it."""
    R, beta = np.zeros((X.shape[1], 0)), []
    for _ in range(X.shape[1]):
        P = X.T @ X @ R
        R = np.column_stack([R, np.linalg.svd(X.T @ Y - P @ np.linalg.lstsq(P, X.T @ Y)[0])[0][:, 0]])
        beta.append(R @ np.linalg.lstsq(X @ R, Y)[0])
    return np.array(beta)


def test_pls_and_simpls_are_told_apart(several):
    X, Y = (values - values.mean(axis=0) for values in several)
    models = (PLSRegression(m, scale=False, tol=1e-28, max_iter=10**4).fit(X, Y) for m in range(1, 7))
    answers = {"pls": np.array([model.coef_.T for model in models]), "simpls": de_jong(X, Y)}
    for method, other, equation in (("pls", "simpls", "Höskuldsson weights"), ("simpls", "pls", "de Jong weights")):
        assert verify(X, Y, answers[method], method, digits=10).ok
        verdict = verify(X, Y, answers[other], method)
        assert (fault(verdict), verdict.violation.step, verdict.other_method) == (equation, 2, other)
        assert f"It is the right answer for '{other}'" in verdict.summary
        assert verify(X, Y, answers[other] * 1.1, method).other_method is None


@pytest.mark.parametrize("method", ["pls", "simpls"])
def test_responses_are_fitted_together_and_unscaled(several, method):
    (X, Y), sd = several, several[1].std(axis=0)
    one_by_one = np.stack([fit(X, y, method).beta for y in Y.T], axis=-1)
    assert verify(X, Y, one_by_one, method, **STANDARD).violation.check == "same-scores"
    assert verify(X, Y, fit(X, Y / sd, method).beta * sd, method, **STANDARD).violation.check == "weights"


@pytest.mark.parametrize("method", SEVERAL)
@pytest.mark.parametrize("unit", [1, 1e-12])
def test_a_small_response_cannot_hide(several, weights, method, unit):
    X, Y = several[0], several[1] * [1, unit, 1]
    result, asked = fit(X, Y, method, weights=weights), {"weights": weights, **STANDARD}
    assert verify(X, Y, result).outcome == "right"
    assert verify(X, Y, saved(result.beta[1:], 6), method, intercepts=saved(result.intercept[1:], 6), **asked).ok
    beta, intercepts = result.beta.copy(), result.intercept.copy()
    beta[3, :, 1] *= 1.02
    intercepts[2, 1] += unit
    assert "The first fault: step 3 of y2" in verify(X, Y, beta, method, **asked).message
    assert "step 2 of y2 breaks Efron 1.1" in verify(X, Y, result.beta, method, intercepts=intercepts, **asked).message


@pytest.mark.parametrize("method", SEVERAL)
def test_equal_singular_values_leave_one_choice_for_all_responses(method):
    X = Y = np.diag([np.pi, np.pi, 1])
    for v in ([1, 0, 0], [0, 1, 0], [0.6, 0.8, 0]):
        assert verify(X, Y, [np.outer(v, v), np.diag([1, 1, 0]), np.eye(3)], method).ok
    for first in ([1, 1, 0], [0, 0, 1], [0, 0, 0]):
        rows = [np.zeros((3, 3)), np.diag(first), np.diag([1, 1, 0]), np.eye(3)]
        assert verify(X, Y, rows, method, ncomp=3).outcome == "wrong"


@pytest.mark.parametrize("method", ["pls", "simpls"])
@pytest.mark.parametrize("seed", [339, 1488, 1977])
def test_covariances_may_sink_into_rounding_and_rise_again(method, seed):
    rng = np.random.default_rng(seed)
    X, Y = rng.standard_normal((30, 8)) + 10.0 ** rng.integers(2, 9, 8), rng.standard_normal((30, 2)) + 1e7
    assert fit_and_verify(X, Y, method, intercept=False).ok


def test_responses_are_matched_by_name(several):
    X, Y = pd.DataFrame(several[0], columns=list("abcdef")), pd.DataFrame(several[1], columns=["u", "v", "w"])
    result, other_order = larsref.pls(X, Y), Y[["w", "u", "v"]]
    table = result.to_frame().assign(intercept=result.intercept.ravel())
    assert verify(X, other_order, result).ok
    assert verify(X, other_order, table.iloc[:, ::-1], "pls", **STANDARD).ok
    assert verify(X, other_order, table.loc[1], "pls", **STANDARD).ok
    assert verify(X, other_order, table.loc[1].T, "pls", **STANDARD).ok
    assert verify(X, other_order, result.beta, "pls", **STANDARD).outcome == "wrong"
    assert "step 0 of" in verify(X, Y, table.assign(intercept=0), "pls", **STANDARD).message


# Data that is too large for many digits


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("lasso", {"l2": 0.1, "penalty_factor": np.resize(FACTORS, 12)}),
        ("lasso", {"penalty_factor": np.full(12, np.inf)}),
        ("ridge", {"lambdas": [0, 1e4]}),
        *((method, {}) for method in ("lasso", *HYBRIDS, *SEVERAL)),
    ],
)
def test_large_data_with_a_copied_column(method, options):
    rng = np.random.default_rng(0)
    X, weights = rng.standard_normal((20_000, 12)), rng.integers(1, 4, 20_000)
    X[:, 5] = X[:, 1]
    Y = X @ rng.standard_normal((12, 3)) + rng.standard_normal((20_000, 3))
    y = Y if method in SEVERAL else Y[:, 0]
    result = fit(X, y, method, weights=weights, **options)
    verdict = verify(X, y, result, digits=10)
    assert verdict.ok
    assert "too large for more digits" in verdict.established
    beta = result.beta.copy()
    beta[-1] += 0.1
    assert verify(X, y, replace(result, beta=beta)).outcome == "wrong"


# Refusals


@pytest.mark.parametrize(
    ("y", "beta", "options", "message"),
    [
        ([3, 2], [1, 0], {"method": "lar", "l2": 1}, "l2 is for method='lasso' only, not for 'lar'"),
        ([3, 2], [1, 0], {"method": "pls", "penalty_factor": [1, 1]}, "penalty_factor is for method='lasso' only"),
        ([3, 2], [1, 0], {"method": "lar.ols", "t": 1}, "t is for .* not for 'lar.ols'"),
        ([3, 2], [1, 0], {"t": 1, "lambdas": [1]}, "t is for paths only"),
        ([3, 2], [1, 0], {"l2": -1}, "l2 must be a number of at least 0"),
        ([3, 2], [1, 0], {"l2": np.inf}, "l2 is inf"),
        ([3, 2], [1, 0], {"penalty_factor": [0, 1], "positive": True}, "penalty factor of 0"),
        ([3, 2], [1, 0], {"weights": [1, -1]}, "negative value -1 in row 2"),
        (np.eye(2), [1, 0], {}, "several columns is for method='pls' or 'pcr' or 'simpls' only"),
        (np.eye(2), [1, 0], {"method": "pls"}, r"shape \(models, 2 variables, 2 responses\)"),
        (np.eye(2), [[[1, 0], [np.nan, 0]]], {"method": "pls"}, "nan in row 1, column 2, response 1"),
        (np.eye(2), np.eye(2), {"method": "pls", "intercepts": [0]}, "a column for each of the 2 responses"),
    ],
)
def test_what_does_not_fit_the_method_is_refused(y, beta, options, message):
    with pytest.raises(ValueError, match=message):
        verify(np.eye(2), y, beta, **options)
