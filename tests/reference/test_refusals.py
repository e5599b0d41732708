"""Each bad option, position and size is refused under its own name. Bad data is in test_inputs.py."""

from functools import partial

import numpy as np
import pytest
from support import case

import larsref
from larsref.units import position

X, Y = case("base_6x3")
FRACTION = position(1, "fraction")  # as cross-validation returns it
UNSCALED = [partial(function, scale=False) for function in (larsref.pls, larsref.pcr, larsref.ridge)]


@pytest.mark.parametrize(
    ("function", "flag"),
    [(larsref.lars, flag) for flag in ("normalize", "intercept", "positive", "trace")]
    + [(function, flag) for function in (larsref.pls, larsref.ridge) for flag in ("scale", "intercept")],
)
def test_a_flag_is_true_or_false(function, flag):
    with pytest.raises(ValueError, match=f"^{flag} must be True or False"):
        function(X, Y, **{flag: "no"})


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (larsref.lars, {"method": "lar", "positive": True}, "positive=True is defined for method='lasso' only"),
        (larsref.lars, {"max_steps": FRACTION}, "max_steps was chosen in mode 'fraction'"),
        (larsref.pls, {"ncomp": FRACTION}, "ncomp was chosen in mode 'fraction'"),
        (larsref.pls, {"ncomp": 100_001}, "ncomp must be a whole number from 0 to 100000,"),
    ],
)
def test_a_bad_option_of_a_fit(function, options, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        function(X, Y, **options)


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("lars", {}, "method must be one of 'lasso'"),
        *((method, {"mode": "df"}, "mode must be one of") for method in ("lasso", "pls", "ridge")),
        *((method, {"s": [1, -1]}, "s must be a number") for method in ("lasso", "pls", "ridge")),
        *(("pls", {"s": s}, "s must be whole numbers of components") for s in ([1, 1.5], [1, np.inf])),
        ("lasso", {"s": [FRACTION], "mode": "norm"}, "s was chosen in mode 'fraction'"),
        ("lasso", {"s": [0.5, 1.5]}, "s = 1.5 is off the path"),
    ],
)
def test_a_bad_option_of_cross_validation(method, options, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        larsref.cv(X, Y, method, folds=2, **options)


@pytest.mark.parametrize(
    ("function", "name", "arguments", "message"),
    [
        (larsref.lars, "coef", [None, "df"], "mode must be one of"),
        (larsref.lars, "span", ["df"], "mode must be one of"),
        (larsref.lars, "coef", [-1], "s must be a number"),
        (larsref.lars, "coef", [4], "s = 4 is off the path: mode='step' runs from 0 to 3"),
        (larsref.lars, "best_step", ["rss"], "criterion must be one of"),
        *((larsref.lars, "summary", [bad], "sigma2 must be finite and above 0") for bad in (0, np.inf)),
        *((larsref.lars, "summary", [bad], "sigma2 must be a number of") for bad in (-1, [1])),
        *((larsref.pls, "coef", [bad], "ncomp must be a whole number from 0 to 3") for bad in (-1, 4, 1.5, [1, 4])),
        (larsref.pls, "coef", [FRACTION], "ncomp was chosen in mode 'fraction'"),
    ],
)
def test_a_bad_question_to_a_fit(function, name, arguments, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        getattr(function(X, Y), name)(*arguments)


def test_rows_of_coefficients_past_the_limit_on_cells(monkeypatch):
    monkeypatch.setattr(larsref.limits, "MAX_CELLS", 31)
    with pytest.raises(ValueError, match=r"^ncomp must be a whole number from 0 to 10, not 11"):
        larsref.pls(X, Y, 11)


@pytest.mark.parametrize("function", UNSCALED)
@pytest.mark.parametrize("unit", [1e-110, 1e10])
def test_unscaled_columns_of_too_different_lengths(function, unit):
    with pytest.raises(ValueError, match=r"^X column 'x2' is over 1e\+100 times as long as another"):
        function(X * [unit, unit * 1e102, 0], Y)


@pytest.mark.parametrize("function", UNSCALED)
def test_neither_long_columns_nor_one_of_zeros_are_too_different(function):
    assert function(X * [1e60, 1e60, 0], Y).beta[-1].astype(bool).tolist() == [True, True, False]


def test_the_limit_on_the_ratio_of_lengths_is_itself_allowed():
    assert larsref.pcr([[1, 0], [0, 1e100]], [1, 1], scale=False, intercept=False).components == 2
