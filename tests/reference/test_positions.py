"""Points on a path between its knots, and how far a path reaches."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import case

import larsref
from larsref.results import positions

X, Y = case("base_6x3")


def test_the_span_of_a_whole_path():
    path = larsref.lars(X, Y)
    spans = {"step": (0, 3), "fraction": (0, 1), "norm": (0, np.inf), "lambda": (0, np.inf)}
    assert {mode: path.span(mode) for mode in positions.MODES} == spans


def test_a_path_that_was_stopped_at_t_reaches_t_and_no_further():
    for t in np.linspace(0.1, 6, 20):  # several, since the stored norm may be rounded either way
        path = larsref.lars(X, Y, t=t)
        assert_allclose(path.coef(t, "norm"), path.beta[-1])
        assert_allclose(path.span("norm"), (0, t), rtol=1e-12)


def test_predictions_read_s_in_the_mode_given():
    path = larsref.lars(X, Y)
    assert_allclose(path.predict(X, 1, "fraction"), path.intercept[3] + X @ path.beta[3])


def test_fraction_1_is_the_end_though_the_norm_was_reached_before():
    X, y = [[0, 2, 3], [1, 1, 1], [2, 1, 1], [3, 3, 1]], [3, 2, 2, 3]
    path = larsref.lars(X, y, "stepwise", normalize=False)
    assert path.norm[-1] < path.norm[-2]
    assert_allclose(path.coef(1, "fraction"), path.beta[-1])


def test_the_norm_bends_where_a_coefficient_crosses_0():
    # In step 3 the first coefficient goes from 1 to −3, and the second from 2 to 10. A quarter of the way along they
    # are 0 and 4. So the norm goes from 3 to 4, and then to 13.
    beta = np.array([[0.0, 0], [0, 1], [1, 2], [-3, 10]])
    found = positions.at_norm(beta, np.ones(2), abs(beta).sum(axis=1), np.array([0, 2, 3.5, 4, 10, 13, 14]))
    assert_allclose(found, [0, 1.5, 2.125, 2.25, 2.75, 3, 3])
    assert_allclose(positions.bends(beta), [0, 1, 2, 2.25, 3])


@pytest.mark.parametrize(("s", "position"), [(9, 0), (6, 0.5), (4, 1), (3, 2.75), (0, 4)])
def test_a_lambda_that_is_met_twice_is_read_at_the_first(s, position):
    assert_allclose(positions.at_lambda(np.array([8.0, 4, 6, 2, 0]), np.array([s])), [position])


@pytest.mark.parametrize("mode", positions.MODES)
def test_a_path_of_no_steps_has_its_one_point(mode):
    assert larsref.lars(*case("y_constant")).coef(0, mode).tolist() == [0, 0, 0]
