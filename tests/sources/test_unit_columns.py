"""The text on X = I, in fractions. The correlations start as y, and each path can be written down at sight."""

from fractions import Fraction

import numpy as np
import pytest
from exact import fractions

from larsref.text import lar
from larsref.text.standardise import centre
from larsref.text.stepwise import stepwise_steps
from larsref.text.stop import until_norm

X = fractions(np.eye(4, dtype=int))
Y = fractions([3, -2, 1, -5])


def knots(steps):
    return [(step.start.C, step.end.beta.tolist()) for step in steps]


def test_the_lasso_is_soft_thresholding():
    expected = [(5, [0, 0, 0, -2]), (3, [1, 0, 0, -3]), (2, [2, -1, 0, -4]), (1, [3, -2, 1, -5])]
    assert knots(lar.least_angle_steps(X, Y, lar.LASSO)) == expected


@pytest.mark.parametrize("last", [-5, -3, -1])  # beyond Ĉ, at Ĉ at the start, and at Ĉ at the knot
def test_the_positive_lasso_ignores_negative_correlations(last):
    steps = list(lar.least_angle_steps(X, fractions([3, -2, 1, last]), lar.POSITIVE_LASSO))
    assert knots(steps) == [(3, [2, 0, 0, 0]), (1, [3, 0, 1, 0])]


def test_stepwise_is_hard_thresholding():
    expected = [(5, [0, 0, 0, -5]), (3, [3, 0, 0, -5]), (2, [3, -2, 0, -5]), (1, [3, -2, 1, -5])]
    assert knots(stepwise_steps(X, Y)) == expected


def test_a_bound_at_a_knot_ends_the_path_there():
    assert knots(until_norm(lar.least_angle_steps(X, Y, lar.LASSO), 4)) == [(5, [0, 0, 0, -2]), (3, [1, 0, 0, -3])]


def test_the_equations_read_absolute_correlations_unless_told_otherwise():
    assert lar.greatest_correlation(Y) == lar.empty_model(X, Y).C == 5
    assert lar.most_correlated(Y, 5, np.full(4, True)) == {3: -1}
    assert lar.entry_time(3, Y[1:3], 1, 0 * Y[1:3]) == 1


def test_the_empty_model_has_no_negative_zero():
    assert not np.signbit(lar.empty_model(X.astype(float), Y.astype(float)).beta).any()


def test_nothing_is_left_to_catch_up_in_the_last_step():
    *_, last = lar.least_angle_steps(X, Y, lar.LAR)
    assert last.gamma_hat == np.inf


def test_one_row_is_enough():
    assert knots(lar.least_angle_steps(X[:1, :1], Y[:1], lar.LAR)) == [(3, [3])]


def test_centring_keeps_fractions_exact():
    centred, mean = centre(Y[:3])
    assert (mean, centred.sum()) == (Fraction(2, 3), 0)
