"""The registry of methods."""

import numpy as np
import pytest
from support import case

import larsref
from larscheck.cases.corpus import Case
from larscheck.definitions.registry import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_every_definition_is_a_method_of_larsref(method):
    result = larsref.cv(*case("base_6x3"), method, folds=2)
    assert result.method == method
    assert np.isfinite(result.error).all()


def test_the_schema_of_a_case_lists_the_methods():
    assert Case.model_json_schema()["properties"]["method"]["enum"] == list(METHODS)
