"""Fitted estimators of scikit-learn, through larscheck.reproduce."""

import numpy as np
import pytest
from sklearn import linear_model as lm
from sklearn.base import clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import larscheck

TIGHT = {"tol": 1e-14, "max_iter": 1_000_000}
ESTIMATORS = [
    lm.Lars(n_nonzero_coefs=3),
    lm.LassoLars(5),
    lm.LassoLars(50, positive=True),
    lm.LassoLarsIC(),
    lm.Lasso(5, **TIGHT),
    lm.Lasso(50, fit_intercept=False, **TIGHT),
    lm.ElasticNet(2, l1_ratio=0.3, **TIGHT),
    lm.Ridge(3),
    lm.RidgeCV(),
    lm.OrthogonalMatchingPursuit(n_nonzero_coefs=3),
    PLSRegression(3),
    PLSRegression(2, scale=False),
    make_pipeline(StandardScaler(), lm.Lasso(2, **TIGHT)),
    make_pipeline(StandardScaler(), lm.Ridge(20)),
    make_pipeline(StandardScaler(), lm.Lars(n_nonzero_coefs=4)),
    make_pipeline(StandardScaler(), PCA(3), lm.LinearRegression()),
    make_pipeline(PCA(2, whiten=True), lm.LinearRegression()),
]


@pytest.fixture
def data(diabetes):
    return diabetes[0].iloc[:60], diabetes[1].iloc[:60]


def assert_repeats(fitted, X, y, weights=None):
    """The printed code must predict as the estimator does."""
    result = larscheck.reproduce(fitted, X, y, weights=weights)
    assert result.ok, result
    names = {"X": X, "y": y, "weights": weights}
    exec(result.code, names)
    np.testing.assert_allclose(X.to_numpy() @ names["beta"] + names["intercept"], fitted.predict(X), rtol=1e-6)
    return result


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda each: "".join(repr(each).split())[-40:])
def test_each_estimator(estimator, data):
    assert_repeats(clone(estimator).fit(*data), *data)


@pytest.mark.parametrize(
    "estimator",
    [
        lm.LassoLarsCV(cv=3),
        lm.LassoCV(alphas=[9, 3, 1], cv=KFold(3, shuffle=True, random_state=1), tol=1e-12, max_iter=1_000_000),
        lm.ElasticNetCV(alphas=[9, 3], l1_ratio=[0.5, 0.9], cv=3, **TIGHT),
    ],
)
def test_the_errors_of_the_folds(estimator, data):
    curve = assert_repeats(clone(estimator).fit(*data), *data).details.quantities[-1]
    assert (curve.name, curve.matches) == ("cross-validated error", True)


@pytest.mark.parametrize("scale", [True, False])
def test_several_responses(scale, data):
    X, Y = data[0].drop(columns="bmi"), data[0][["bmi"]].assign(y=data[1])
    assert_repeats(PLSRegression(3, scale=scale, tol=1e-28).fit(X, Y), X, Y)


def test_weights(data):
    weights = 1.0 + np.arange(60) % 3
    fitted = lm.ElasticNet(2, **TIGHT).fit(*data, sample_weight=weights)
    assert_repeats(fitted, *data, weights)
    with pytest.raises(ValueError, match="pass that as weights="):
        larscheck.reproduce(fitted, *data)
    pipeline = make_pipeline(StandardScaler(), lm.Ridge())
    for weighted in (["ridge"], ["ridge", "standardscaler"]):
        assert_repeats(pipeline.fit(*data, **{f"{step}__sample_weight": weights for step in weighted}), *data, weights)


def test_the_default_tolerance_costs_digits(data):
    result = larscheck.reproduce(make_pipeline(StandardScaler(), lm.Lasso(0.1)).fit(*data), *data)
    assert result.ok
    assert result.summary.endswith("since scikit-learn stops early.")


@pytest.mark.filterwarnings("ignore:Objective did not converge")
def test_known_causes_are_named(diabetes):
    for estimator, cause in ((lm.Lars(), "crosses 0"), (lm.Lasso(0.1, max_iter=2), "max_iter=2")):
        result = larscheck.reproduce(estimator.fit(*diabetes), *diabetes)
        assert result.status == "DIFFERENT"
        assert cause in repr(result)


def test_changed_coefficients_fail(data):
    X, y = data[0] - data[0].mean(), data[1]  # so that the intercept does not give it away
    for estimator in (lm.LassoLars(5), PLSRegression(2), lm.Lars(n_nonzero_coefs=1)):
        estimator.fit(X, y).coef_ *= 0.99
        assert not larscheck.reproduce(estimator, X, y)


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (lm.Lasso(), "has not been fitted"),
        (lm.HuberRegressor(), "HuberRegressor cannot be repeated"),
        (make_pipeline(MinMaxScaler(), lm.Lasso()), r"MinMaxScaler \+ Lasso cannot be repeated"),
        (np.zeros(10), "must be the path of an .rds file"),
    ],
)
def test_what_cannot_be_repeated_is_refused(estimator, message, data):
    with pytest.raises(ValueError, match=message):
        larscheck.reproduce(estimator, *data)


def test_other_data_is_named(data):
    X, y = data
    for estimator in (make_pipeline(StandardScaler(), lm.Ridge()), PLSRegression(2), lm.Ridge()):
        with pytest.raises(ValueError, match="not the data that was fitted"):
            larscheck.reproduce(estimator.fit(X, y), X.assign(bmi=X["bmi"] * 2), y)
