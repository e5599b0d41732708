"""`larscheck.verify` finds which model it was given, and names no convention for numbers that are merely wrong."""

import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.preprocessing import StandardScaler

import larscheck
import larsref
from larscheck.identify.calls import calls
from larscheck.identify.model import LARSREF, SKLEARN, Model
from larscheck.identify.units import Sample

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(1, [1, 2, 3, 4, 5], (25, 5)) + rng.normal(size=(25, 1)), columns=list("abcde"))
y = X @ [3, -1, 0.5, 0.3, 0.2] + rng.normal(size=25)
PATH = larsref.lars(X, y)
MODEL = PATH.coef(4.5, "step")


def verify(beta, method=None, **options):
    return larscheck.verify(X, y, beta, method, **{"normalize": True, "intercept": True} | options)


def test_one_model_in_any_shape_gives_its_lambda():
    series = pd.Series(PATH.coef(2.5, "lambda"), X.columns)
    for beta in (series.to_numpy(), series.to_numpy()[:, None], series[::-1], series.to_frame(), series.to_frame().T):
        found = verify(beta)
        assert found.ok
        assert found.models[0].lambda_ == pytest.approx(2.5, rel=1e-12)


def test_a_path_may_be_transposed():
    assert verify(PATH.to_frame().T, grid=False).ok
    assert verify(PATH.beta.T, grid=False).ok


@pytest.mark.parametrize("beta", [np.delete(PATH.beta, 2, axis=0), PATH.to_frame().drop(2), PATH.beta[:-1]])
def test_a_path_with_a_knot_missing_is_no_grid_unless_that_is_said(beta):
    found = verify(beta)
    assert (found.outcome, "Pass grid=True" in repr(found)) == ("wrong", True)
    assert verify(beta, grid=True).ok


def test_a_path_that_misses_t_or_a_knot_before_it_is_no_grid(diabetes):
    rows, options = larsref.lars(*diabetes).coef([0, 900, 1000], "norm"), {"normalize": True, "intercept": True}
    assert larscheck.verify(*diabetes, rows, **options).ok
    assert [larscheck.verify(*diabetes, rows, t=t, **options).outcome for t in (1000, 1500)] == ["wrong", "wrong"]
    with pytest.raises(ValueError, match="does not go with a grid"):
        larscheck.verify(*diabetes, rows, t=1500, grid=True, **options)


def test_rows_with_one_variable_are_no_grid_unless_that_is_said(diabetes):
    rows, options = larsref.lars(*diabetes).coef([0, 40, 20], "norm"), {"normalize": True, "intercept": True}
    assert larscheck.verify(*diabetes, rows, **options).outcome == "wrong"
    assert larscheck.verify(*diabetes, rows, grid=True, **options).ok


def test_a_component_that_is_skipped_fails():
    beta = larsref.pls(X, y).beta[[1, 2, 4]]
    assert not verify(beta, "pls").ok
    assert [model.ncomp for model in verify(beta, "pls", grid=True).models] == [1, 2, 4]


@pytest.mark.parametrize("method", ["lasso", "lar", "pls", "ridge"])
@pytest.mark.parametrize("beta", [PATH.beta[0], PATH.beta[-1], PATH.beta[-1] * (1 - 1e-7)])
def test_what_every_method_gives_is_undecided(method, beta):
    found = verify(beta, method)
    assert (found.outcome, found.ok) == ("undecided", False)


def test_one_variable_is_said_to_check_little():
    assert "neither was the size of its coefficient" in repr(verify(PATH.coef(0.5, "step")))


def test_a_lambda_in_other_units_fails_and_is_told():
    found = verify(PATH.coef(2.5, "lambda"), lambdas=[2.5 / 25**0.5])
    assert (found.outcome, "in the units of glmnet" in repr(found)) == ("wrong", True)


@pytest.mark.parametrize(
    ("beta", "options"),
    [
        (larsref.lars(X, y, normalize=False).coef(3.5, "step"), {"normalize": False}),
        (larsref.lars(X, y, intercept=False).beta, {"intercept": False}),
        (larsref.lars(X, y, "stepwise").beta[3], {"method": "stepwise"}),
        (larsref.lars(X, y, positive=True).beta, {"positive": True}),
        (larsref.lars(X, y, l2=0.25).beta, {"l2": 0.25}),
        (larsref.ridge(X, y, [3, 30], scale=False).beta, {"method": "ridge", "normalize": False}),
        (larsref.pcr(X, y, 2).coef(), {"method": "pcr"}),
        (MODEL * X.std(ddof=0), {"per_scaled_column": "sd"}),
        (PATH.beta * PATH.x_scale, {"per_scaled_column": "length"}),
    ],
)
def test_another_convention_is_named(beta, options):
    found = verify(beta)
    assert (found.ok, found.options) == (False, options)
    assert verify(beta, **options).ok


def test_the_intercept_of_standardised_columns_is_the_mean():
    fit = Lasso(0.1, tol=1e-14).fit(StandardScaler().fit_transform(X), y)
    assert verify(fit.coef_, intercepts=[fit.intercept_], per_scaled_column="sd").ok
    assert not verify(fit.coef_, intercepts=[fit.intercept_ + 1], per_scaled_column="sd").ok


def test_conventions_that_give_the_same_numbers_are_listed():
    orthonormal = np.linalg.qr(X - X.mean())[0]
    found = larscheck.verify(orthonormal, y, larsref.pls(orthonormal, y, 1).coef() / 2, "ridge", intercept=True)
    assert found.ok
    assert Model("ridge", normalize=True) in found.also


@pytest.mark.parametrize(
    "beta",
    [
        MODEL * 0.9,
        MODEL * 1.02,
        MODEL * [1, 1.05, 1, 1, 1],
        MODEL[::-1],
        PATH.beta * 0.99,
        PATH.beta[-1] * [1.01, 0.99, 1, 1.02, 1],
        larsref.pls(X, y, 2).coef() * 0.9,
        [0, 0, 0, 0, -7],
        [1e300, -1e300, 0, 1e-300, 0],
    ],
)
def test_no_convention_is_named_for_wrong_numbers(beta):
    found = verify(beta)
    assert (found.outcome, found.convention) == ("wrong", None)


@pytest.mark.parametrize("weights", [None, 1 + np.arange(25) % 3])
def test_each_call_gives_the_model(weights, tmp_path):
    plain = Model(lambda_=2.0)
    models = [
        plain,
        replace(plain, normalize=False, intercept=False),
        replace(plain, positive=True),
        replace(plain, l2=0.3),
        replace(plain, l2=30, normalize=False),
        replace(plain, method="ridge"),
        replace(plain, method="ridge", normalize=False, intercept=False),
        Model("lar", step=2.5),
        Model("pls", ncomp=2),
        Model("pcr", normalize=False, ncomp=2),
    ]
    names = {"X": X.to_numpy(), "y": y.to_numpy(), "w": weights, "np": np, "larsref": larsref}
    names |= {each.__name__: each for each in (Lasso, ElasticNet, Ridge, StandardScaler)}
    in_r, expected = [], []
    for model in models:
        written = calls(model, Sample.of(y, weights))
        ours = eval(written.pop(LARSREF), names)
        if SKLEARN in written:
            assert_allclose(eval(written.pop(SKLEARN), names), ours, rtol=1e-5)
        in_r += [f"cat(tail(as.vector({call}), 5), '')" for call in written.values()]
        expected += [ours] * len(written)
    X.assign(y=y, w=1 if weights is None else weights).to_csv(tmp_path / "data.csv", index=False)
    start = "library(lars); library(pls); library(glmnet); d <- read.csv('data.csv'); X <- as.matrix(d[1:5]); attach(d)"
    (tmp_path / "calls.R").write_text("\n".join([start, *in_r]))
    printed = subprocess.run(["Rscript", "calls.R"], cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    assert_allclose(np.array(printed.split(), dtype=float).reshape(-1, 5), expected, rtol=1e-5)
