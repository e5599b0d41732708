"""The registry of methods, and the condition number by which a stop for rounding is judged."""

import numpy as np
import pytest
from hypothesis import given
from support import case

import larsref
from larscheck.cases import strategies
from larscheck.cases.corpus import Case
from larscheck.definitions.conditioning import NEARLY_SINGULAR, condition_number
from larscheck.definitions.registry import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_every_definition_is_a_method_of_larsref(method):
    result = larsref.cv(*case("base_6x3"), method, folds=2)
    assert result.method == method
    assert np.isfinite(result.error).all()


def test_the_schema_of_a_case_lists_the_methods():
    assert Case.model_json_schema()["properties"]["method"]["enum"] == list(METHODS)


@given(strategies.rank_deficient())
def test_exact_dependence_is_not_near_singularity(design):
    X, _ = design
    for moved in (X, X + 1e6 / 3, X * 10.0 ** (9 * (np.arange(X.shape[1]) % 4))):
        assert condition_number(moved) < NEARLY_SINGULAR


@pytest.mark.parametrize("gap", [1e-9, 1e-11, 1e-13])
def test_a_near_copy_is_nearly_singular(gap):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((60, 30))
    X[:, -1] = X[:, 0] + gap * X[:, -1]
    assert 1 < condition_number(X) * gap < 10
