"""adjCV, selectNcomp, the jackknife and cv.glmnet, on the folds that R draws."""

import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose

import larsref

SEEDS = range(1, 21)
SCRIPT = """
library(pls)
keep <- function(values, ...) write(sprintf("%.17g", as.numeric(values)), paste(...))
keep_model <- function(model, ...) {
  segments <- model$validation$segments
  keep(rep(seq_along(segments), lengths(segments))[order(unlist(segments))], ..., "folds")
  keep(RMSEP(model, "adjCV")$val, ..., "adjCV")
  keep(model$validation$pred, ..., "pred")
  keep(sqrt(var.jack(model, ncomp = 3)), ..., "jackknife")
}
keep(cbind(gasoline$octane, gasoline$NIR), "gasoline")
keep(cbind(oliveoil$chemical, oliveoil$sensory), "oliveoil")
for (scale in c(FALSE, TRUE)) {
  for (seed in 1:20) {
    set.seed(seed)
    model <- plsr(octane ~ NIR, 10, data = gasoline, scale = scale, validation = "CV", jackknife = TRUE)
    keep_model(model, scale, seed)
    keep(selectNcomp(model, "onesigma"), scale, seed, "onesigma")
  }
  olive <- pcr(sensory ~ chemical, 4, data = oliveoil, scale = scale, validation = "CV", segments = 5, jackknife = TRUE)
  keep_model(olive, scale, "olive")
}
keep(RMSEP(plsr(octane ~ NIR, 10, data = gasoline[1:50, ]), newdata = gasoline[51:60, ])$val, "test")

glmnet::glmnet.control(thresh = 1e-22, maxit = 1e7)
keep(as.matrix(mtcars), "mtcars")
lasso <- glmnet::cv.glmnet(as.matrix(mtcars[-1]), mtcars$mpg, lambda = c(2, 0.5, 0.1), foldid = rep(1:3, c(16, 10, 6)))
keep(lasso$cvm, "glmnet")
"""


@pytest.fixture(scope="module")
def from_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    subprocess.run(["Rscript", "-"], input=SCRIPT, cwd=folder, capture_output=True, text=True, check=True)

    def read(*words, shape=-1):
        name = " ".join(str(word).upper() if isinstance(word, bool) else str(word) for word in words)
        return np.loadtxt(folder / name).reshape(shape, order="F")

    return read


@pytest.fixture
def gasoline(from_r):
    table = from_r("gasoline", shape=(60, -1))
    return table[:, 1:], table[:, 0]


@pytest.mark.parametrize("scale", [False, True])
def test_gasoline_for_twenty_seeds(from_r, gasoline, scale):
    choices = []
    for seed in SEEDS:
        result = larsref.cv(*gasoline, "pls", ncomp=10, scale=scale, folds=from_r(scale, seed, "folds"))
        assert_allclose(result.adjusted_rmsep, from_r(scale, seed, "adjCV"))
        assert_allclose(result.predictions[:, 1:], from_r(scale, seed, "pred", shape=(60, 10)))
        assert_allclose(result.scaled_jackknife_se[3], from_r(scale, seed, "jackknife"))
        assert result.one_sigma == from_r(scale, seed, "onesigma")[0]
        choices.append(result.one_sigma != result.one_se)
    assert any(choices)  # so the test can tell the two rules apart


@pytest.mark.parametrize("scale", [False, True])
def test_several_responses_in_folds_of_unequal_size(from_r, scale):
    oil = from_r("oliveoil", shape=(16, 11))
    result = larsref.cv(oil[:, :5], oil[:, 5:], "pcr", ncomp=4, scale=scale, folds=from_r(scale, "olive", "folds"))
    assert_allclose(result.adjusted_rmsep.T, from_r(scale, "olive", "adjCV", shape=(6, 5)))
    assert_allclose(result.predictions[:, 1:].swapaxes(1, 2), from_r(scale, "olive", "pred", shape=(16, 6, 4)))
    assert_allclose(result.scaled_jackknife_se[3], from_r(scale, "olive", "jackknife", shape=(5, 6)))


def test_rs_jackknife_has_each_fold_in_its_own_scale_so_no_change_of_units_gives_ours(from_r, gasoline):
    X, y = gasoline
    labels, theirs = from_r(True, 1, "folds"), from_r(True, 1, "jackknife")
    fits = [larsref.pls(X[labels != fold], y[labels != fold], 3) for fold in range(1, 11)]
    result = larsref.cv(X, y, "pls", ncomp=3, folds=labels)

    def jackknife(rows):
        return (9 * np.var(rows, axis=0)) ** 0.5

    assert_allclose(jackknife([fit.beta[3] * fit.x_scale for fit in fits]), theirs)
    assert_allclose(jackknife([fit.beta[3] for fit in fits]), result.jackknife_se[3])
    assert abs(result.jackknife_se[3] * result.fit.x_scale / theirs - 1).max() > 0.1


def test_the_error_on_a_test_set(from_r, gasoline):
    X, y = gasoline
    assert_allclose(larsref.pls(X[:50], y[:50], 10, scale=False).rmsep(X[50:], y[50:]), from_r("test"))


def test_lambda_is_shared_as_in_glmnet(from_r):
    cars, labels = from_r("mtcars", shape=(32, -1)), np.repeat([1, 2, 3], [16, 10, 6])
    result = larsref.cv(cars[:, 1:], cars[:, 0], folds=labels, s=np.array([2, 0.5, 0.1]) * 32**0.5, mode="lambda")
    assert_allclose(result.rmsep**2, from_r("glmnet"))
