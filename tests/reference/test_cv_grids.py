"""The default grids find the least error, and the model that they choose has about that error."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold

import larsref
from larsref import Stop
from larsref.methods.paths import PathMethod

CUT_SHORT = "at the end of a grid that was cut short"


def spectra(n, p, seed):
    """Mixtures of eight broad peaks, measured with little noise."""
    random = np.random.default_rng(seed)
    peaks = np.exp(-(((np.linspace(0, 1, p) - random.random((8, 1))) / random.uniform(0.05, 0.2, (8, 1))) ** 2))
    amounts = random.random((n, 8))
    X = amounts @ peaks + 1e-5 * random.normal(size=(n, p))
    return X, 5 * amounts @ random.normal(size=8) + 0.03 * random.normal(size=n)


def test_the_lasso_finds_the_minimum_that_rs_grid_steps_over():
    table = pd.read_csv(Path(__file__).with_name("data") / "cvgrid_tall.csv")
    X, y = table.drop(columns="sugar"), table.sugar
    least = [larsref.cv(X, y, folds="loo", mode=mode).error.min().round(3) for mode in (None, "fraction")]
    assert least == [0.996, 1.577]  # R's cv.lars, on a logarithmic grid and on its own


@pytest.mark.parametrize("shape", [(60, 15), (20, 30)])
@pytest.mark.parametrize("method", ["lasso", "forward.stagewise", "lasso.ols", "ridge"])
def test_a_far_finer_grid_gains_a_small_part_of_the_standard_error(method, shape):
    X, y = spectra(*shape, seed=1)
    default = larsref.cv(X, y, method, folds=4)
    fine = larsref.cv(X, y, method, folds=4, s=np.geomspace(1e4, 1e-12, 3000), mode="lambda")
    assert default.error.min() <= fine.error.min() + fine.se[fine.error.argmin()] / 10


def test_ridge_goes_on_to_no_shrinkage():
    random = np.random.default_rng(0)
    X = random.normal(size=(40, 5))
    y = X.sum(axis=1) + 1e-4 * random.normal(size=40)
    assert larsref.cv(X, y, "ridge").error.min() <= larsref.cv(X, y, "pls").error[-1] * (1 + 1e-9)


def test_fractions_are_not_used_where_they_name_other_models_in_the_folds():
    """The folds have about as many rows as columns, so their paths end at far greater norms than that of all rows."""
    X, y = spectra(1036, 30, seed=2)
    fine = larsref.cv(X[:36], y[:36], s=np.geomspace(1e-7, 1, 300), test=(X[36:], y[36:]))
    default = larsref.cv(X[:36], y[:36], test=(X[36:], y[36:]))
    on_new_rows = [result.summary().test_rmsep[result.best] for result in (fine, default)]
    assert default.mode == "lambda"
    assert on_new_rows[0] > 2 * on_new_rows[1]


@pytest.mark.parametrize("normalize", [True, False])
@pytest.mark.parametrize("mode", ["lambda", "norm"])
def test_a_fold_that_is_a_copy_of_the_data_has_the_model_of_all_rows(diabetes, mode, normalize):
    X, y = (np.concatenate([values[:50]] * 3) for values in diabetes)
    result = larsref.cv(X, y, folds=np.arange(150) // 50, mode=mode, normalize=normalize)
    assert_allclose(result.predictions, result.predict(X, result.s))


def test_lambda_is_shared_as_in_scikit_learn(diabetes):
    X, y = diabetes
    theirs = LassoCV(alphas=[30, 10, 1], cv=KFold(3), tol=1e-14, max_iter=100_000).fit(X, y)
    ours = larsref.cv(X, y, folds=KFold(3), s=theirs.alphas_ * len(y), mode="lambda", normalize=False)
    assert_allclose(ours.fold_errors, theirs.mse_path_.T)


@pytest.mark.parametrize(
    ("method", "options", "is_cut"),
    [
        ("pls", {"ncomp": 1}, True),
        ("pls", {"ncomp": 6}, False),
        ("lasso", {"max_steps": 2}, True),
        ("lasso", {"t": 500}, True),
        ("lasso", {"s": [0.1, 0.2]}, True),
        ("lasso", {"s": [0.1, 1]}, False),
        ("lasso.ols", {"max_steps": 2}, True),
        ("lar", {"s": [1, 10]}, False),
        ("ridge", {"lambdas": [1e4, 1e5]}, True),
        ("ridge", {"lambdas": [0, 1e5]}, False),
    ],
)
def test_the_headline_says_if_a_larger_model_may_be_better(diabetes, method, options, is_cut):
    assert (CUT_SHORT in larsref.cv(*diabetes, method, **options).headline()) == is_cut


@pytest.mark.parametrize("mode", [None, "step", "norm", "lambda"])
def test_no_model_is_chosen_beyond_where_a_fold_gave_up(diabetes, monkeypatch, mode):
    sound = PathMethod.fit

    def fit(self, data, options):
        if len(data.y) != 221:
            return sound(self, data, options)
        return replace(sound(self, data, replace(options, max_steps=2)), stop=Stop.ROUNDING)

    monkeypatch.setattr(PathMethod, "fit", fit)
    result = larsref.cv(*diabetes, folds=np.repeat([1, 2, 3], [221, 110, 111]), mode=mode)
    assert result.fold_stops.count(Stop.ROUNDING) == 1
    assert result.error.argmin() > result.reached.sum()
    assert result.best == result.s[result.reached][-1]
    assert "In 1 of the 3 folds, the method stopped where X is singular to rounding" in result.headline()
    assert result.summary().reached.tolist() == result.reached.tolist()


@pytest.mark.parametrize("method", larsref.methods.ALL)
def test_a_constant_response_has_a_grid_too(method):
    result = larsref.cv(np.eye(5), np.full(5, 2.0), method)
    assert (result.error.max(), result.intercept(), result.coef().tolist()) == (0, 2, [0] * 5)


def test_small_positions_are_printed_with_their_digits(diabetes):
    result = larsref.cv(*diabetes, s=[1.25e-8, 1], folds=2)
    assert "1.25e-08" in repr(result)
    assert "1.25e-08" in result._repr_html_()
