"""The figures and tables that describe a fit, each from its definition."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import METHODS, case, fit

import larsref

X, Y = case("base_6x3")


def any_fit(X, y, method, **options):
    return larsref.ridge(X, y, [9, 2], **options) if method == "ridge" else fit(X, y, method, **options)


def assert_table(table, index_name, index, columns):
    assert (table.index.name, list(table.index)) == (index_name, list(index))
    assert table.to_dict("list") == {name: list(values) for name, values in columns.items()}


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("method", [*METHODS, "ridge"])
def test_rss_and_r2_are_those_of_the_coefficients(method, intercept):
    result = any_fit(X, Y, method, intercept=intercept)
    rss = ((Y[:, None] - result.intercept - X @ result.beta.T) ** 2).sum(axis=0)
    assert_allclose(result.rss, rss)
    assert_allclose(result.r2, 1 - rss / ((Y - intercept * Y.mean()) ** 2).sum(), atol=1e-14)
    assert_array_equal(result.precise_beta, result.beta)


@pytest.mark.parametrize("method", ["lasso", "pls", "ridge"])
def test_r2_of_a_constant_response_is_nan(method):
    result = any_fit(*case("y_constant"), method)
    assert np.isnan(result.r2).tolist() == [True] * len(result.beta)


@pytest.mark.parametrize("method", METHODS[:5])
def test_arc_length_is_how_far_the_fit_moves(diabetes, method):
    X, y = diabetes
    path = fit(X, y, method)
    assert_allclose(path.arc_length, np.linalg.norm(np.diff(path.predict(X)), axis=0))
    assert path.positive is (method == "positive")


def test_entry_is_the_first_step_with_each_variable(diabetes):
    # Efron's order for these data is 3, 9, 4, 7, 2, 10, 5, 8, 6, 1. In the lasso, variable 7 enters again at step 12.
    assert larsref.lars(*diabetes).entry.tolist() == [10, 5, 1, 3, 7, 9, 4, 8, 2, 6]
    assert larsref.lars(*diabetes, max_steps=2).entry.tolist() == [0, 0, 1, 0, 0, 0, 0, 0, 2, 0]


def test_each_criterion_chooses_its_own_least(diabetes):
    path = larsref.lars(*diabetes, "stepwise")
    for criterion in ("cp", "aic", "bic"):
        assert path.best_step(criterion) == np.argmin(getattr(path, criterion))
    assert path.headline().endswith(f"Cp is least at step {path.best_step()}.")


def test_the_summary_of_a_path():
    path = larsref.lars(X, Y)
    columns = {"action": ["", "+x1", "+x3", "+x2"], "lambda": path.lambda_, "norm": path.norm, "df": [1, 2, 3, 4]}
    assert_table(path.summary(), "step", range(4), columns | {"rss": path.rss, "r2": path.r2, "cp": path.cp})
    assert_allclose(path.summary(sigma2=0.5)["cp"], path.rss / 0.5 - 6 + 2 * path.df)


def test_the_summary_of_components():
    result = larsref.pcr(X, Y)
    table = result.summary()
    variances = np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]
    assert_allclose(table.pop("x_variance"), [0, *variances.cumsum() / 3])
    assert_table(table, "ncomp", range(4), {"rss": result.rss, "r2": result.r2})


def test_the_summary_of_ridge():
    result = larsref.ridge(X, Y, [9, 2])
    assert_table(result.summary(), "lambda", [9, 2], {"df": result.df, "rss": result.rss, "r2": result.r2})


def test_the_summary_of_cross_validation():
    result = larsref.cv(X, Y, folds=3, s=[0.25, 0.5])
    for table in (result.summary(), result.to_frame()):
        assert_table(table, "fraction", [0.25, 0.5], {"error": result.error, "se": result.se, "rmsep": result.rmsep})


@pytest.mark.parametrize(
    ("method", "index_name", "index"),
    [("lasso", "step", range(4)), ("pls", "ncomp", range(4)), ("ridge", "lambda", [9, 2])],
)
def test_to_frame_has_the_coefficients(method, index_name, index):
    result = any_fit(X, Y, method)
    assert_table(result.to_frame(), index_name, index, dict(zip(["x1", "x2", "x3"], result.beta.T, strict=True)))


def test_the_coefficients_that_a_path_hands_out_are_the_callers_own():
    path = larsref.lars(X, Y)
    path.coef()[:] = 7
    assert not path.beta[0].any()


@pytest.mark.parametrize("method", ["pls", "pcr"])
def test_scores_of_new_rows_are_matched_by_name(method):
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    result = fit(frame, Y, method)
    assert_allclose(result.transform(frame[["c", "a", "b"]]), result.scores, atol=1e-13)


@pytest.mark.parametrize("method", ["pls", "pcr"])
@pytest.mark.parametrize(("intercept", "ncomp"), [(True, 3), (False, 4)])
def test_wide_data_has_a_component_for_each_row_less_the_intercept(method, intercept, ncomp):
    assert fit(*case("wide_4x6"), method, intercept=intercept).ncomp == ncomp


def test_sigma2_is_that_of_least_squares_though_the_last_step_is_cut_short():
    path = larsref.lars(X, Y, t=larsref.lars(X, Y).norm[-2:].mean())
    (rss,) = np.linalg.lstsq(np.column_stack([np.ones(6), X]), Y)[1]
    assert (path.df[-1], path.rank) == (4, 3)
    assert_allclose(path.sigma2, rss / (6 - 4))
