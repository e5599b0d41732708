"""No right answer is accused, and no wrong one passes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import solvers
from sklearn.linear_model import Lasso
from support import METHODS, case, fit

import larsref
from larscheck import verify
from larscheck.implementations import r

STANDARD = {"normalize": True, "intercept": True}
PATHS = ("lar", "lasso", "forward.stagewise", "stepwise")
SIX = (*PATHS, "pls", "pcr")


def saved(values, digits):
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))(values)


def from_r(name):
    data = r.call("dataset", name=name).value
    return data["X"], data["y"]


@pytest.fixture(scope="module")
def quartic():
    year = np.arange(1980, 2021.0)
    return year[:, None] ** np.arange(1, 5), np.sin((year - 2000) / 8) + np.cos((year - 2000) / 5)


# Right answers


@pytest.mark.parametrize("method", METHODS)
def test_a_result_of_larsref_is_taken_as_it_is(diabetes, method):
    verdict = verify(*diabetes, fit(*diabetes, method))
    assert (verdict.outcome, verdict.ok, verdict.violation) == ("right", True, None)
    assert "60 digits" in verdict.established


@pytest.mark.parametrize("options", [{"t": 1000}, {"max_steps": 3}, {"t": 3000, "max_steps": 3}, {"intercept": False}])
def test_a_result_brings_its_options(diabetes, options):
    assert verify(*diabetes, larsref.lars(*diabetes, **options)).outcome == "right"


@pytest.mark.parametrize("method", SIX)
@pytest.mark.parametrize("digits", [4, 6, 7, 10])
def test_a_file_is_judged_to_the_digits_that_it_prints(diabetes, method, digits):
    result = fit(*diabetes, method)
    verdict = verify(*diabetes, saved(result.beta, digits), method, **STANDARD)
    assert (verdict.outcome, verdict.ok) == ("right to d digits", True)
    assert digits - 1 <= verdict.digits <= digits + 1
    assert "all that it prints" in verdict.summary


def test_decimals_count_as_printed_digits_too(diabetes):
    beta = larsref.lars(*diabetes).beta
    assert verify(*diabetes, beta.round(3), **STANDARD).ok
    assert verify(*diabetes, beta.round(1), **STANDARD).outcome == "undecided"
    assert verify(*diabetes, (beta * 1.01).round(3), **STANDARD).outcome == "wrong"


def test_a_coefficient_that_is_rounded_to_0_is_not_wrong():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((20, 3)) * [1, 1, 1e5]
    y = X @ [1, 2, 1e-5] + rng.standard_normal(20)
    assert verify(X, y, larsref.lars(X, y).beta.round(3), **STANDARD).outcome == "undecided"
    X, y = [[3, 0], [2, 3], [3, 0], [3, 2]], [0, 0, 0, 1]
    assert verify(X, y, fit(X, y, "lasso", False, False).beta.round(2)).outcome == "undecided"


def test_coefficients_are_matched_by_name():
    X, y, at = pd.DataFrame(np.eye(3), columns=["a", "b", "c d"]), [3, 2, 1], {"lambdas": [1]}
    assert verify(X, y, pd.Series({"b": 1, "a": 2, "c d": 0}), **at).ok
    assert verify(X, y, pd.Series({"b": 2, "a": 1, "c d": 0}), **at).outcome == "wrong"
    assert verify(X, y, pd.Series({"a": 2, "b": 1, "c.d": 0}), **at).ok
    assert verify(X, y, pd.Series({"b": 1, "a": 2, "c.d": 0}), **at).ok
    with pytest.raises(ValueError, match="none is named 'c d'"):
        verify(X, y, pd.Series({"b": 2, "a": 1, "e": 0}), **at)
    assert "b has 3" in verify(X.to_numpy(), y, pd.Series({"a": 2, "b": 3, "c": 0}), **at).summary


@pytest.mark.parametrize(("beta", "lambda_"), [(0.00303, 2.997), (0.00033, 2.9997), (0, 2.99997)])
def test_a_small_model_is_measured_against_itself(beta, lambda_):
    assert not verify(np.eye(2), [3, 2], [beta, 0], lambdas=[lambda_]).ok
    assert verify(np.eye(2), [3, 2], [3 - lambda_, 0], lambdas=[lambda_]).ok


@pytest.mark.parametrize("scale", [1e-170, 1e160])
def test_data_beyond_the_limits_is_refused(scale):
    with pytest.raises(ValueError, match="X column 'x1' is too large or too small"):
        verify(np.eye(2) * scale, [3, 2], [[0, 0]])


def test_the_fault_names_the_variable():
    assert verify([[1, 0], [0, 0]], [3, 2], [[0, 7], [3, 7]]).violation.name == "x2"
    assert verify(np.eye(2), [3, 2], [[1.5, 0], [3, 2]]).violation.name == "x2"


def test_right_digits_that_do_not_hold_the_fit_are_undecided(quartic):
    verdict = verify(*quartic, saved(larsref.lars(*quartic).beta, 7), **STANDARD)
    assert (verdict.outcome, verdict.ok) == ("undecided", False)
    assert "its fit shares" in verdict.summary
    assert verify(*quartic, saved(larsref.lars(*quartic).beta, 12), **STANDARD).ok


def test_the_caller_may_demand_more_or_fewer_digits(diabetes):
    beta = larsref.lars(*diabetes).beta
    assert verify(*diabetes, beta * (1 + 1e-7), **STANDARD).ok
    strict = verify(*diabetes, beta * (1 + 1e-7), **STANDARD, digits=9)
    assert (strict.outcome, strict.ok, strict.excused) == ("right to d digits", False, False)
    assert not verify(*diabetes, saved(beta, 7), **STANDARD, digits=9).ok
    assert verify(*diabetes, beta * 1.0002, **STANDARD).outcome == "right to d digits"
    assert [verify(*diabetes, beta * 1.0002, **STANDARD, digits=d).ok for d in (None, 3)] == [False, True]


def test_rs_oscorespls_is_right_on_mtcars():
    X, y = from_r("mtcars")
    beta = r.call("pls_beta", X=X, y=y, algorithm="oscorespls", ncomp=10, scale=False, center=True).value
    assert verify(X, y, beta, "pls", intercept=True, digits=9).ok


def test_an_algorithm_that_squares_the_condition_number_only_loses_digits():
    x = np.linspace(0, 1, 100)
    X, y = x[:, None] ** np.arange(1, 8), np.sin(9 * x)
    verdict = verify(X, y, solvers.pcr_by_eigenvectors(X, y, 7), "pcr")
    assert verdict.outcome == "right to d digits"
    assert 5 < verdict.digits < 11


def test_digits_that_the_data_fixes_are_not_called_undecided():
    x = np.linspace(0, 1, 100)
    X, y = x[:, None] ** np.arange(1, 10), np.sin(9 * x)
    beta = larsref.lars(X, y, "lar", normalize=False, intercept=False).beta.copy()
    beta[-1] += 1e-4 * np.linalg.norm(beta[-1]) * np.linalg.svd(X)[2][-1]
    verdict = verify(X, y, beta, "lar")
    assert (verdict.outcome, verdict.ok) == ("right to d digits", False)


@pytest.mark.parametrize("method", SIX)
def test_a_column_saved_as_the_mean_of_others_is_dependent(method):
    X, y = case("mean_column")
    result = fit(X, y, method)
    assert verify(X, y, result, digits=10).ok
    assert verify(X, y, saved(result.beta, 7), method, **STANDARD).ok
    assert verify(X, y, result.beta * 1.01, method, **STANDARD).outcome == "wrong"


def test_it_is_also_right_to_take_such_values_as_exact():
    X, y = case("mean_column")
    exact = larsref.pls(X, y, digits=60)
    assert abs(exact.beta[-1]).max() > 1e9
    assert verify(X, y, exact).outcome != "wrong"


@pytest.mark.parametrize("digits", [7, 17])
def test_either_way_to_settle_a_tie_is_right(digits):
    X, y = np.array([[1.0, 0, 0], [0, 1, 0], [0, 0, 0.5], [0, 0, 0]]), np.array([np.pi, np.pi, 1, 1])
    for first in ([np.pi, 0, 0], [0, np.pi, 0]):
        rows = saved([first, [np.pi, np.pi, 0], [np.pi, np.pi, 2]], digits)
        assert verify(X, y, rows, "stepwise").ok
        assert verify(X, y, rows, "pcr").ok
        assert verify(X, y, rows * 1.01, "stepwise").outcome == "wrong"
        assert verify(X, y, rows[[2, 1, 2]], "pcr").outcome == "wrong"


@pytest.mark.parametrize("shape", [(7, 20), (30, 6)])
def test_columns_that_are_parallel_to_rounding_may_share_beta_in_any_way(shape):
    rng = np.random.default_rng(0)
    for _ in range(4):
        X, y = rng.standard_normal(shape) + 10.0 ** rng.integers(0, 9, shape[1]), rng.standard_normal(shape[0]) + 1e8
        verdict = verify(X, y, larsref.lars(X, y, intercept=False))
        assert verdict.ok or verdict.excused


def test_the_rounding_of_a_long_copy_may_outweigh_a_short_column():
    rng = np.random.default_rng(107)
    n, p = rng.integers(8, 14), rng.integers(4, 10)
    X = rng.standard_normal((n, p))
    X, y = np.column_stack([X, X[:, -1]]) * 10.0 ** rng.integers(-30, 30, p + 1), rng.standard_normal(n)
    assert verify(X, y, larsref.pls(X, y, scale=False, intercept=False)).outcome != "wrong"


def test_at_lambda_0_any_least_squares_fit_solves_the_lasso():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((5, 9)), rng.standard_normal(5)
    assert verify(X, y, np.linalg.lstsq(X, y)[0], lambdas=[0]).ok
    assert verify(X, y, np.linalg.lstsq(X, y)[0], lambdas=[0.01]).outcome == "wrong"


# Wrong answers


def test_a_small_residual_does_not_make_an_answer_right(quartic):
    components, path = larsref.pls(*quartic).beta, larsref.lars(*quartic).beta
    for verdict in (
        verify(*quartic, components[[0, 1, 2, 3, 3]], "pls", **STANDARD),
        verify(*quartic, path[5], lambdas=[0], **STANDARD),
        verify(*quartic, path[:6], **STANDARD),
    ):
        assert verdict.outcome == "wrong"
        assert "R² is 0.854 and not 0.995" in verdict.summary


@pytest.mark.parametrize("method", PATHS)
def test_coefficients_that_cancel_fit_nothing(method):
    assert verify([[1, 1], [2, 2], [0, 0]], [1, 2, 9], [5e12, -5e12], method).outcome == "wrong"


@pytest.mark.parametrize("size", [1e3, 1e8, 1e12])
def test_the_right_fit_with_too_large_a_norm_is_no_lasso(size):
    X, y = [[1, 1], [2, 2], [0, 0]], [1, 2, 9]
    assert verify(X, y, [0.8 - 1 / 3, 1 / 3], lambdas=[1]).ok
    assert verify(X, y, [0.8 + size / 3, -size / 3], lambdas=[1]).outcome == "wrong"


@pytest.mark.parametrize("method", PATHS)
def test_each_row_and_their_order_count(diabetes, method):
    beta = fit(*diabetes, method).beta
    k = np.arange(len(beta))
    for wrong in (beta[k != 4], beta[[0, 1, 3, 2, *k[4:]]], beta * np.where(k == 3, 1.01, 1)[:, None], beta[:-2]):
        assert verify(*diabetes, wrong, method, **STANDARD).outcome == "wrong"


def test_a_row_between_two_refits_is_no_step_of_stepwise(diabetes):
    for method, is_right in (("lar", True), ("stepwise", False)):
        beta = fit(*diabetes, method).beta
        assert verify(*diabetes, np.insert(beta, 2, (beta[1] + beta[2]) / 2, axis=0), method, **STANDARD).ok == is_right


@pytest.mark.parametrize("stop", list(larsref.Stop))
def test_a_results_own_word_on_its_end_is_not_taken(stop):
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((30, 80)), rng.standard_normal(30)
    cut = larsref.lars(X, y, "lar", max_steps=20)
    verdict = verify(X, y, replace(cut, stop=stop, options=replace(cut.options, max_steps=None)))
    assert (verdict.outcome, verdict.violation.step) == ("wrong", 20)


def test_a_path_may_not_wander_on_after_an_exact_fit():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((5, 9)), rng.standard_normal(5)
    beta = larsref.lars(X, y, normalize=False, intercept=False).beta
    verdict = verify(X, y, np.vstack([beta, np.linalg.lstsq(X, y)[0]]))
    assert (verdict.outcome, verdict.violation.check) == ("wrong", "past-the-end")


@pytest.mark.parametrize("method", SIX)
@pytest.mark.parametrize("repeated", [False, True])
def test_a_part_that_x_maps_to_0_is_free_only_among_tied_columns(method, repeated):
    rng = np.random.default_rng(1)
    X = rng.standard_normal((6, 15))
    X[:, -1] = X[:, 0] if repeated else X[:, -1]
    y = X[:, :2] @ [3, 1] + rng.standard_normal(6) / 10
    beta = fit(X, y, method, False, False).beta.copy()
    beta[-1] += 0.02 * np.linalg.norm(beta[-1]) * np.linalg.svd(X)[2][-2]
    assert not verify(X, y, beta, method).ok


def test_order_counts_in_a_short_print_too(diabetes):
    beta = saved(larsref.lars(*diabetes).beta, 3)
    for k in range(1, len(beta) - 1):
        swapped = beta[[*range(k), k + 1, k, *range(k + 2, len(beta))]]
        assert not verify(*diabetes, swapped, **STANDARD).ok


def test_an_intercept_that_is_given_is_checked(diabetes):
    path = larsref.lars(*diabetes)
    table = path.to_frame()
    assert verify(*diabetes, table.assign(**{"(Intercept)": path.intercept}), **STANDARD).ok
    assert verify(*diabetes, saved(path.beta[1:], 6), intercepts=saved(path.intercept[1:], 6), **STANDARD).ok
    for verdict in (
        verify(*diabetes, table.assign(**{"(Intercept)": 999}), **STANDARD),
        verify(*diabetes, path.beta, intercepts=path.intercept * 1.01, **STANDARD),
        verify(*diabetes, replace(path, intercept=path.intercept + 1)),
        verify(np.eye(2), [3, 2], [[1, 0], [3, 2]], intercepts=[0, 1]),
    ):
        assert (verdict.outcome, verdict.violation.check) == ("wrong", "intercept")


# Declarations


@pytest.mark.parametrize("declared", [{"dtype": "float32"}, {"tolerance": 0.01}, {"tolerance": 1e-6}])
def test_a_declaration_never_makes_an_answer_pass(quartic, declared):
    X, y = from_r("longley")
    assert not verify(X, y, larsref.lars(X, y).beta, "lar", **STANDARD, **declared).ok
    assert not verify(X, y, larsref.lars(X, y).beta * 1.0001, **STANDARD, **declared).ok
    assert not verify(*quartic, larsref.lars(*quartic).beta[:6], **STANDARD, **declared).ok


def test_where_float32_does_not_fix_the_answer_it_is_undecided(quartic):
    verdict = verify(*quartic, larsref.lars(*quartic).beta[:6], **STANDARD, dtype="float32")
    assert (verdict.outcome, verdict.excused, verdict.violation) == ("undecided", True, None)


def test_a_tolerance_may_be_a_duality_gap(unit_diabetes):
    X, y = unit_diabetes
    model = Lasso(alpha=0.01, tol=1e-3, fit_intercept=False).fit(X, y)
    at = {"lambdas": [0.01 * len(y)]}
    gap = model.dual_gap_ * len(y) / (y @ y)
    assert verify(X, y, model.coef_, **at, tolerance=1.01 * gap).outcome == "undecided"
    assert verify(X, y, model.coef_, **at, tolerance=gap / 100).outcome == "wrong"
    assert verify(X, y, model.set_params(tol=1e-10, max_iter=10**5).fit(X, y).coef_, **at).ok


def test_a_duality_gap_is_enough_where_a_correlation_is_off():
    """A stray coefficient on a column with c_j = 0 breaks the KKT conditions by λ, but costs next to nothing."""
    verdict = verify(np.eye(2), [3, 0], [2, 0.0041234567890123456], lambdas=[1], tolerance=1e-3)
    assert (verdict.outcome, verdict.excused) == ("undecided", True)
    assert verify(np.eye(2), [3, 0], [2, 0.0041234567890123456], lambdas=[1], tolerance=1e-4).outcome == "wrong"


@pytest.mark.parametrize("method", ["lar", "pls"])
def test_where_the_data_fixes_only_the_start_only_that_can_be_wrong(method):
    rng = np.random.default_rng(0)
    x = rng.random(40)
    X, y = np.exp(-20 * (x[:, None] - np.linspace(0, 1, 30)) ** 2), np.sin(6 * x) + rng.standard_normal(40) / 10
    result = fit(X, y, method)
    verdict = verify(X, y, result)
    assert (verdict.outcome, verdict.excused) == ("undecided", True)
    assert "It is right up to step" in verdict.summary
    spoilt = result.beta * np.where(np.arange(len(result.beta)) == 3, 1.02, 1)[:, None]
    assert verify(X, y, spoilt, method, **STANDARD).outcome == "wrong"


# Messages


def test_a_message_has_the_size_then_the_place_then_the_rows_around_it(diabetes):
    verdict = verify(*diabetes, larsref.lars(*diabetes, "lar").to_frame(), "lasso", **STANDARD)
    summary, fault, heading, *rows, _ = verdict.lines
    assert summary.startswith("Wrong. At its worst")
    assert "%" in summary
    assert "step 10, variable hdl, breaks Efron 3.1" in fault
    assert "hdl" in heading
    assert [row.split()[2] for row in rows] == ["9", "10", "11", "9", "10"]


@pytest.mark.parametrize("power", range(6, 12))
def test_a_difference_is_never_shown_as_two_equal_numbers(diabetes, power):
    beta = larsref.pls(*diabetes).beta.copy()
    beta[7] *= 1 + 3 * 10.0**-power
    verdict = verify(*diabetes, beta, "pls", **STANDARD, digits=12)
    assert verdict.violation.step == 7
    given, true = verdict.summary.split(" has ")[1].rstrip(".").split(" and not ")
    assert given != true
    numbers = [row.split()[3:] for row in verdict.rows[1:]]
    assert numbers[:3] != numbers[3:]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"digits": 2}, "digits must be from 3 to 15"),
        ({"intercepts": [1]}, "2 rows for 1 intercepts"),
        ({"intercepts": [0, np.nan]}, "intercept is nan in row 2"),
        ({"intercepts": "ab"}, "intercepts must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        verify(np.eye(2), [3, 2], [[1, 0], [3, 2]], **options)


def test_a_predictor_may_be_named_like_an_intercept():
    X = pd.DataFrame({"const": [1.0, 1, 1], "x": [0.0, 1, 3]})
    assert verify(X, [1, 2, 2], larsref.lars(X, [1, 2, 2], intercept=False).to_frame(), normalize=True).ok


def test_a_weak_direction_that_a_coarse_check_cannot_see_does_not_make_an_answer_wrong():
    # The last bit of X moves the last row by 0.1% or more, so float64 cannot do much better than larsref does.
    X, y = [[1e7, 10, 9999999], [10000001, 10, 1e7], [1e7, 10, 1e7], [1e7, 9, 1e7]], [0, 2, 1, 1]
    verdict = verify(X, y, larsref.pls(X, y, intercept=False))
    assert verdict.ok or verdict.excused
