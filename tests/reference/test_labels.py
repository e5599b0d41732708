"""Rows are never paired by position against their pandas labels."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import larscheck
import larsref
from larsref.estimators import LarsRegressor, PLSRegressor

TAKE_X_AND_Y = [
    *(larsref.lars, larsref.pls, larsref.pcr, larsref.ridge, larsref.cv, LarsRegressor().fit, PLSRegressor().fit),
    lambda X, y: larscheck.verify(X, y, np.zeros(10)),
]


@pytest.mark.parametrize("call", TAKE_X_AND_Y)
def test_a_response_with_other_labels_is_refused(diabetes, call):
    X, y = diabetes
    with pytest.raises(ValueError, match=r"different row labels: row 4 .* is 4 in one and 3 in the other"):
        call(X.drop(3), y.drop(50))
    with pytest.raises(ValueError, match="different orders"):
        call(X, y[::-1].to_frame())
    with pytest.raises(ValueError, match="different row labels"):
        call(X[5:], y[5:].reset_index(drop=True))
    with pytest.raises(ValueError, match="different row labels"):
        call(X.drop(3).reset_index(drop=True), y.drop(50))


@pytest.mark.parametrize(
    "index",
    [
        np.arange(442) // 2,
        [np.nan, *range(441)],
        pd.MultiIndex.from_product([["a", "b"], range(221)]),
        pd.date_range("2020", periods=442),
    ],
)
def test_labels_that_line_up_are_taken(diabetes, index):
    X, y = diabetes
    assert_array_equal(larsref.lars(X.set_axis(index), y.set_axis(index)).beta, larsref.lars(X, y).beta)
    assert_array_equal(larsref.lars(X.set_axis(index), y.to_numpy()).beta, larsref.lars(X, y).beta)


def test_a_pipeline_that_makes_up_labels_needs_a_plain_y(diabetes):
    X, y = diabetes
    model = make_pipeline(StandardScaler().set_output(transform="pandas"), LarsRegressor())
    with pytest.raises(ValueError, match=r"y\.to_numpy\(\)"):
        model.fit(X.to_numpy()[5:], y[5:])
    assert_allclose(cross_val_score(model, X.to_numpy(), y.to_numpy()), cross_val_score(model, X, y))


def test_fold_labels_follow_the_rows(diabetes):
    X, y = diabetes
    folds = pd.Series(np.arange(442) // 150)
    expected = larsref.cv(X, y, "pls", folds=folds.to_numpy()).error
    for same in (folds, folds.to_frame(), folds.astype("category"), folds.map({0: "a", 1: 1, 2: 2.5})):
        assert_allclose(larsref.cv(X, y, "pls", folds=same).error, expected)
    for inputs in (X, X.to_numpy()):
        with pytest.raises(ValueError, match="folds have the same row labels in different orders"):
            larsref.cv(inputs, y, folds=folds[::-1])
    with pytest.raises(ValueError, match="folds holds row labels"):
        larsref.cv(X[::-1], y[::-1], folds=list(folds.groupby(folds).groups.values()))


@pytest.mark.parametrize(
    "folds",
    [
        [1, 2, None, 1, 2, 1],
        [1, 2, np.nan, 1, 2, 1],
        ["a", "b", np.nan, "a", "b", "a"],
        pd.Series([1, 2, None, 1, 2, 1], dtype="Int64"),
        pd.Series(["a", "b", None, "a", "b", "a"], dtype="category"),
        pd.Series(pd.to_datetime(["2020", "2021", None, "2020", "2021", "2020"])),
        np.ma.masked_equal([1, 2, 0, 1, 2, 1], 0),
    ],
)
def test_a_missing_fold_label_is_refused_by_row(folds):
    with pytest.raises(ValueError, match="missing label in row 3"):
        larsref.cv(np.eye(6), np.arange(6), folds=folds)


def test_one_labelled_row_to_predict_is_matched_by_name(diabetes):
    X, y = diabetes
    with pytest.raises(ValueError, match="lacks the column 'bmi'"):
        larsref.pls(X, y).predict(X.iloc[0].rename({"bmi": "BMI"}))
