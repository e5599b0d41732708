"""The choice of the active set among tied variables, against non-negative least squares."""

import numpy as np
import pytest
from exact import fractions
from numpy.testing import assert_allclose
from scipy.optimize import nnls

from larsref.text.exact import ActiveSet
from larsref.text.ties import bring_in, choose_active

P = 10
ALL_BOUND = np.full(P, True)


class Watched(ActiveSet):
    """Follows the weights as `bring_in` says that they move, and notes the least of them at each removal."""

    def __init__(self, X):
        super().__init__(X)
        self.weights, self.least = self.G_inv_1, []

    def add(self, j, s_j):
        self.weights = np.append(self.weights, 0)
        super().add(j, s_j)

    def remove(self, j):
        (i,) = np.flatnonzero(self.A == j)
        move = self.G_inv_1 - self.weights
        weights = self.weights - self.weights[i] / move[i] * move  # the point on the way at which w_j is 0
        self.least.append(weights.min())
        self.weights = np.delete(weights, i)
        super().remove(j)


def designs(count):
    """Columns that get shorter, so that each one that enters may push out several of those before it."""
    rng = np.random.default_rng(0)
    return [(rng.standard_normal((P, P)) + 0.3) * np.linspace(3, 1, P) for _ in range(count)]


def test_the_active_set_is_that_of_non_negative_least_squares():
    for X in designs(60):
        X_A = ActiveSet(X)
        choose_active(X_A, dict.fromkeys(range(P), 1), ALL_BOUND)
        d = np.zeros(P)
        d[X_A.A] = X_A.G_inv_1
        residual = np.linalg.solve(X.T, np.ones(P))  # every correlation with it is 1
        assert_allclose(d, nnls(X, residual)[0], atol=1e-9)


@pytest.mark.parametrize("at_once", [1, 2, 3])
def test_the_first_weight_to_reach_0_leaves(at_once):
    """So no weight is ever below 0. Lawson and Hanson's proof that the method ends needs that."""
    least = []
    for X in designs(150):
        X_A = Watched(X)
        for group in np.array_split(range(P), P // at_once):
            X_A.weights = X_A.G_inv_1
            bring_in(X_A, dict.fromkeys(group.tolist(), 1), ALL_BOUND)
        least += X_A.least
    assert len(least) > 100
    assert min(least) > -1e-12


@pytest.mark.parametrize(("bound", "active"), [(True, [0]), (False, [0, 1])])
def test_a_tied_variable_of_weight_0_stays_out_if_it_is_bound(bound, active):
    X_A = ActiveSet(fractions([[1, 1], [0, 1]]))  # G⁻¹1 = (1, 0)
    choose_active(X_A, {0: 1, 1: 1}, np.full(2, bound))
    assert X_A.A.tolist() == active
    assert X_A.inactive.tolist() == [False, bound]
