"""The chosen model, the held-out predictions and the test set."""

import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import larsref


@pytest.mark.parametrize("method", larsref.methods.ALL)
def test_the_chosen_model_and_the_test_error_are_those_of_the_fit_to_all_rows(diabetes, method):
    X, y = diabetes
    result = larsref.cv(X[:300], y[:300], method, folds=3, test=(X[300:].iloc[:, ::-1], y[300:]))
    assert_allclose(result.coef(), result.fit.coef(result.best), atol=1e-12)
    assert_allclose(result.predict(X), X @ result.coef() + result.intercept())
    errors = result.predict(X[300:], result.s) - y[300:].to_numpy()[:, None]
    assert_allclose(result.summary().test_rmsep, (errors**2).mean(axis=0) ** 0.5)
    assert_allclose(result.rmsep, ((result.predictions - result.y[:, None]) ** 2).mean(axis=0) ** 0.5)
    assert_array_equal(result.error, larsref.cv(X[:300], y[:300], method, folds=3).error)


def test_several_responses_are_a_last_axis_and_are_matched_by_name(diabetes):
    X, Y = diabetes[0].iloc[:, :4], diabetes[0].iloc[:, 4:7]
    result = larsref.cv(X, Y, "pls", test=(X, Y.iloc[:, ::-1]))
    assert (result.predictions.shape, result.predictions_at().shape) == ((442, 5, 3), (442, 3))
    assert_allclose(result.predict(X), X @ result.coef() + result.intercept())
    assert_allclose(result.test_rmsep**2, result.fit.rss / 442)
    assert_allclose(result.fit.rmsep(X, Y), result.test_rmsep)
    assert result.one_sigma is None
    with pytest.raises(ValueError, match="y_new lacks the column 'tc'"):
        result.fit.rmsep(X, Y.rename(columns={"tc": "other"}))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda X, y: X, "the pair"),
        (lambda X, y: (X, y[:5].to_numpy()), r"y_test must have the shape \(442,\)"),
        (lambda X, y: (X, y[::-1]), "different orders"),
        (lambda X, y: (X, y.where(y.index != 2)), "y_test.* row 3"),
        (lambda X, y: (X.drop(columns="bmi"), y), "X_test lacks the column 'bmi'"),
        (lambda X, y: (X[:0], y[:0]), "X_test has no rows"),
    ],
)
def test_a_faulty_test_set_is_refused_before_any_fold(diabetes, make, message):
    with pytest.raises(ValueError, match=message):
        larsref.cv(*diabetes, test=make(*diabetes), progress=lambda *_: pytest.fail("a fold was fitted"))


def test_only_points_of_the_grid_have_held_out_predictions(diabetes):
    result = larsref.cv(*diabetes, "pls", ncomp=2, weights=np.arange(442) != 7)
    assert np.isnan(result.predictions).any(axis=1).nonzero()[0].tolist() == [7]
    with pytest.raises(ValueError, match="s = 3 is not in the grid"):
        result.predictions_at(3)
    with pytest.raises(ValueError, match="chosen in mode 'step'"):
        result.coef(larsref.cv(*diabetes, "lar").best)


def test_the_result_can_be_saved_and_does_not_depend_on_the_callers_arrays(diabetes):
    X, y = (np.array(values, dtype=float) for values in diabetes)
    result = larsref.cv(X, y, folds=2)
    before = pickle.loads(pickle.dumps(result))
    X[:], y[:] = 0, 0
    assert_array_equal(result.predictions, before.predictions)
    assert_array_equal(result.y, before.y)


def test_memory_on_tall_data_does_not_grow_with_the_grid():
    X = np.random.default_rng(0).normal(size=(20_000, 4))
    peaks = []
    for points in (10, 1000):
        tracemalloc.start()
        larsref.cv(X, X[:, 0] ** 3, s=np.linspace(0, 1, points)).predictions_at()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 2 * X.nbytes  # all the predictions would be 250 times X
