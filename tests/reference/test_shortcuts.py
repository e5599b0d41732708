"""The routes that only large data takes, against plain linear algebra."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import larsref
from larsref.arithmetic.layout import aligned
from larsref.arithmetic.triangle import Triangle, for_products


def design(n, p):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, p)) + rng.uniform(-1, 1, p)
    return X, X[:, :10].sum(axis=1) + rng.standard_normal(n)


def test_a_triangle_gives_the_products_of_its_matrix():
    X, v = design(401, 400)
    triangle = for_products(np.triu(X))
    assert isinstance(triangle, Triangle)
    assert_allclose(triangle.T.dot(v), v @ np.triu(X), atol=1e-11)


def test_one_entry_below_the_diagonal_is_not_left_out():
    X = np.triu(design(401, 400)[0])
    X[400, 399] = 1e-30
    assert for_products(X) is X


@pytest.mark.parametrize("n", [96, 97, 103])
def test_aligned_data_gains_only_rows_of_zeros(n):
    X, y = design(n, 200)
    padded_X, padded_y = aligned(X, y)
    assert_array_equal(np.column_stack([padded_X, padded_y]), np.pad(np.column_stack([X, y]), [(0, -n % 8), (0, 0)]))
    assert all(column.ctypes.data % 64 == 0 for column in padded_X.T)


@pytest.mark.parametrize("method", ["lar", "lasso", "stepwise"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(900, 390), (51, 300), (12_000, 25)])
def test_a_path_is_the_one_that_the_rows_as_given_lead_to(method, intercept, shape):
    """A trace keeps the caller's rows, so it neither rotates nor aligns them."""
    X, y = design(*shape)
    quick, plain = (larsref.lars(X, y, method, intercept=intercept, trace=trace) for trace in (False, True))
    assert quick.stop == larsref.Stop.LEAST_SQUARES
    assert quick.actions == plain.actions
    assert_allclose(quick.beta, plain.beta, atol=1e-11)
