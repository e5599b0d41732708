"""Who enters, leaves and catches up at each step, as `explain` tells it."""

import numpy as np
import pytest
from support import case, fit

from larsref.results.events import Events, events


def story(X, y, method, **options):
    """The events of each step that concern some variable."""
    path = fit(X, y, method, trace=True, **options)
    steps = [events(path, k)._asdict() for k in range(1, path.steps + 1)]
    return [{event: step[event] for event in Events._fields if step[event] != []} for step in steps]


def on_unit_columns(y, method, **options):
    """With X = I the correlations start as y, and the active ones fall together while the others stand still."""
    return story(np.eye(len(y)), y, method, intercept=False, **options)


def test_the_lasso_on_the_diabetes_data_is_efrons(diabetes):
    order = [j - 1 for j in (3, 9, 4, 7, 2, 10, 5, 8, 6, 1)]
    assert story(*diabetes, "lasso") == [
        *({"entered": [order[k]], "caught_up": [order[k + 1]]} for k in range(9)),
        {"entered": [0], "reached_zero": [6]},
        {"dropped": [6], "caught_up": [6]},  # again, with the opposite sign
        {"entered": [6]},
    ]


def test_stagewise_rests_variables_3_and_7_as_in_efron(diabetes):
    assert story(*diabetes, "forward.stagewise")[7] == {"entered": [7], "rested": [2, 6], "caught_up": [6]}


def test_of_two_coefficients_that_reach_0_one_may_stay():
    third, fourth = story(*case("double_drop"), "lasso", normalize=False)[2:4]
    assert third == {"entered": [0], "reached_zero": [1, 2]}
    assert fourth == {"stayed": [2], "dropped": [1], "caught_up": [1]}


def test_a_tied_variable_that_falls_behind_is_kept_out():
    first, second = story(*case("tie_must_not_enter"), "lasso", normalize=False)
    assert (first, second) == ({"entered": [1, 2], "kept_out": [0], "caught_up": [0]}, {"entered": [0]})


@pytest.mark.parametrize("sign", [1, -1])
def test_a_copy_of_an_active_column_is_needless_and_never_catches_up(sign):
    X, y = case("duplicate_column")
    expected = [{"entered": [0], "needless": [2], "caught_up": [1]}, {"entered": [1], "needless": [2]}]
    assert story(X, sign * y, "lasso", normalize=False) == expected
    assert story(X, sign * y, "stepwise", normalize=False) == [{"entered": [0], "needless": [2]}, {"entered": [1]}]


def test_variables_catch_up_together_with_either_sign():
    assert on_unit_columns([3, 2, -2], "lasso") == [{"entered": [0], "caught_up": [1, 2]}, {"entered": [1, 2]}]


def test_a_negative_correlation_does_not_tie_in_the_positive_lasso():
    assert on_unit_columns([3, 2, -2], "positive") == [{"entered": [0], "caught_up": [1]}, {"entered": [1]}]


def test_the_last_step_of_a_path_that_was_cut_short():
    assert on_unit_columns([3, 1, 2], "lasso", max_steps=1) == [{"entered": [0], "caught_up": [2]}]
    assert on_unit_columns([3, 1, 2], "lasso", t=0.5) == [{"entered": [0]}]


def test_a_variable_of_weight_0_rests():
    X, y = case("stagewise_hang")
    assert story(X, y, "forward.stagewise", normalize=False) == [
        {"entered": [2], "caught_up": [0, 1]},
        {"entered": [0, 1], "rested": [2]},
    ]


def test_reaching_0_is_no_event_in_lar():
    X, y = [[1, 0, 1], [0, 1, 1], [0, 0, 1]], [1, 1, 0]  # y = x1 + x2, but x3 enters first
    expected = [{"entered": [2], "caught_up": [0, 1]}, {"entered": [0, 1]}]
    assert story(X, y, "lar", normalize=False, intercept=False) == expected


def test_a_tied_variable_whose_correlation_falls_to_0_does_not_catch_up():
    first, _ = story([[2, 2, 0], [2, 1, -1]], [2, 0], "lasso", normalize=False, intercept=False)
    assert first == {"entered": [1], "kept_out": [0], "caught_up": [2]}
