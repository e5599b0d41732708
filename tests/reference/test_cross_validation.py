"""The grids, options and errors of larsref.cv."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import case, fit

import larsref

X, Y = case("base_6x3")
FOLDS = [[0], [1, 2], [3], [4], [5]]  # of unequal size


def held_out_errors(predict):
    """The squared errors of each fold, from a function of the training data and the new rows."""
    return [(Y[rows, None] - predict(np.delete(X, rows, 0), np.delete(Y, rows), X[rows])) ** 2 for rows in FOLDS]


def test_error_averages_the_folds_and_rmsep_pools_the_rows():
    result = larsref.cv(X, Y, "pcr", folds=FOLDS, s=[0, 1, 2])
    squares = held_out_errors(lambda X, y, new: larsref.pcr(X, y).predict(new, [0, 1, 2]))
    assert_allclose(result.error, np.mean([fold.mean(axis=0) for fold in squares], axis=0))
    assert_allclose(result.rmsep, np.vstack(squares).mean(axis=0) ** 0.5)


def test_the_standard_error_does_not_overflow():
    result = replace(larsref.cv(X, Y, "pls", folds=2, s=[0, 1]), fold_errors=np.array([[0, 1e200], [0, 3e200]]))
    assert_allclose(result.se, [0, 1e200])


@pytest.mark.parametrize("method", larsref.methods.ALL)
def test_folds_are_fitted_with_the_defaults_of_the_methods_own_function(method):
    own = getattr(larsref, method.replace("simpls", "pls"), larsref.lars)(X, Y)
    assert larsref.methods.find(method).options() == own.options


@pytest.mark.parametrize("method", ["lasso", "forward.stagewise"])
def test_the_grid_of_fractions_is_that_of_r(method):
    result = larsref.cv(X, Y, method, folds=2, mode="fraction")
    assert result.mode == "fraction"
    assert_allclose(result.s, np.arange(100) / 99)


@pytest.mark.parametrize("method", ["lar", "stepwise"])
def test_the_default_grid_is_every_step_as_in_r(method):
    result = larsref.cv(X, Y, method, folds=2)
    assert (result.mode, result.s.tolist()) == ("step", [0, 1, 2, 3])


@pytest.mark.parametrize(
    ("name", "options", "most"), [("base_6x3", {}, 3), ("wide_4x6", {}, 2), ("base_6x3", {"ncomp": 1}, 1)]
)
def test_the_default_grid_is_every_number_of_components_that_a_fold_can_have(name, options, most):
    result = larsref.cv(*case(name), "pls", folds="loo", **options)
    assert (result.mode, result.s.tolist()) == ("ncomp", list(range(most + 1)))


def test_the_grid_of_ridge_is_s_or_lambdas_or_that_of_a_fit_to_all_rows_and_on_to_0():
    for options in ({"s": [9, 2]}, {"lambdas": [9, 2]}):
        result = larsref.cv(X, Y, "ridge", folds=2, **options)
        assert (result.mode, result.s.tolist()) == ("lambda", [9, 2])
    s = larsref.cv(X, Y, "ridge", folds=2).s
    assert_array_equal(s[:50], larsref.ridge(X, Y).lambda_)
    assert s[-1] == 0


def test_a_fold_with_too_few_components_predicts_from_its_last():
    error = larsref.cv(X, Y, "pls", folds="loo", s=[3, 5]).error
    assert error[0] == error[1]


@pytest.mark.parametrize(("s", "mode"), [(3, "step"), (1e6, "norm"), (0, "lambda"), (1, "fraction")])
def test_a_fold_whose_path_ends_before_s_predicts_from_its_end(s, mode):
    squares = held_out_errors(lambda X, y, new: fit(X, y, "lasso", max_steps=1).predict(new, [1]))
    result = larsref.cv(X, Y, folds=FOLDS, s=s, mode=mode, max_steps=1)
    assert_allclose(result.fold_errors, [fold.mean(axis=0) for fold in squares])


def test_a_grid_may_lie_between_steps():
    squares = held_out_errors(lambda X, y, new: fit(X, y, "lar").predict(new, [0, 1]).mean(axis=1, keepdims=True))
    result = larsref.cv(X, Y, "lar", folds=FOLDS, s=[0.5], mode="step")
    assert_allclose(result.fold_errors, [fold.mean(axis=0) for fold in squares])


def test_the_callers_grid_is_left_alone():
    s = np.array([1, 2])
    result = larsref.cv(X, Y, "lar", folds=2, s=s)
    s[0] = 0
    assert result.s.tolist() == [1, 2]


def test_a_choice_can_be_given_back_to_the_option_that_it_measures():
    def best(method, **options):
        return larsref.cv(X, Y, method, folds="loo", **options).best

    t, steps, ncomp, lambda_ = best("lasso", mode="norm"), best("lar"), best("pls"), best("ridge")
    assert_allclose(larsref.lars(X, Y, t=t).norm[-1], t)
    assert larsref.lars(X, Y, "lar", max_steps=steps).steps == steps
    assert_allclose(larsref.pls(X, Y, ncomp).beta[-1], larsref.pls(X, Y).coef(ncomp))
    assert larsref.ridge(X, Y, lambda_).lambda_.tolist() == [lambda_]
    assert larsref.cv(X, Y, folds=2, s=[t], mode="norm").s.tolist() == [t]
