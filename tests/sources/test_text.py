"""The text alone, on fractions, with no arithmetic under it."""

import re
from fractions import Fraction

import numpy as np
import pytest
from exact import exact_knots, fractions, solve
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from support import ROOT, case

import larsref
from larscheck.cases import strategies
from larsref.text import lar
from larsref.text.pcr import coefficients, principal_component_regression
from larsref.text.pls import partial_least_squares
from larsref.text.stepwise import stepwise_steps
from larsref.text.stop import until_norm

VARIANTS = {"lar": lar.LAR, "lasso": lar.LASSO, "forward.stagewise": lar.STAGEWISE}


def centred(name):
    X, y = map(fractions, case(name))
    return X - X.sum(axis=0) / len(y), y - y.sum() / len(y)


def test_a_lasso_path_has_exact_knots():
    steps = list(lar.least_angle_steps(*centred("base_6x3"), lar.LASSO))
    assert [str(step.end.C) for step in steps] == ["295/63", "146/105", "0"]
    assert [[str(b) for b in step.end.beta] for step in steps] == [
        ["20/21", "0", "0"],
        ["87/70", "0", "61/140"],
        ["1183/878", "-73/878", "1103/1756"],
    ]


@pytest.mark.parametrize("method", VARIANTS)
@given(strategies.small_integers())
def test_tied_paths_equal_those_found_by_brute_force(method, design):
    """Where β is not unique the two may have other knots, so each knot of one must lie on the other's fit."""
    X, y = map(fractions, design)
    ours = [(abs(y @ X).max(), 0 * y)]
    ours += [(step.end.C, X @ step.end.beta) for step in lar.least_angle_steps(X, y, VARIANTS[method])]
    theirs = [(C, X @ beta) for C, beta in exact_knots(X, y, method)]

    def fit_at(knots, C):
        k = next(k for k, knot in enumerate(knots) if knot[0] <= C)
        (C_0, before), (C_1, after) = knots[max(k - 1, 0)], knots[k]
        return list(after if C == C_1 else before + (C_0 - C) / (C_0 - C_1) * (after - before))

    for C, _ in ours + theirs:
        assert fit_at(ours, C) == fit_at(theirs, C)


@given(strategies.small_integers())
def test_the_positive_lasso_and_stepwise_end_exactly(design):
    X, y = map(fractions, design)
    for step in lar.least_angle_steps(X, y, lar.POSITIVE_LASSO):
        beta, c = step.end.beta, (y - X @ step.end.beta) @ X
        assert min(beta) >= 0
        assert max(c) <= step.end.C
        assert all(c[beta > 0] == step.end.C)
    refits = [step.end.beta for step in stepwise_steps(X, y)]
    assert not ((y - X @ refits[-1] if refits else y) @ X).any()


@pytest.mark.parametrize("method", VARIANTS)
@given(st.fractions(Fraction(1, 100), 6, max_denominator=100))
def test_the_stop_has_exactly_norm_t(method, t):
    X, y = centred("lar_sign_change")  # its norm ends at 6, and a LAR coefficient crosses 0 on the way
    *_, last = until_norm(lar.least_angle_steps(X, y, VARIANTS[method]), t)
    assert abs(last.end.beta).sum() == t
    assert abs((y - X @ last.end.beta) @ X).max() == last.end.C


@given(strategies.small_integers())
def test_pls_is_exactly_least_squares_on_the_krylov_space(design):
    X, y = map(fractions, design)
    found = partial_least_squares(X, y, M=X.shape[1] + 1)
    rows, basis = coefficients(found.R, found.theta), [y @ X]
    for beta in rows[1:]:
        K = np.array(basis).T
        assert list(beta) == list(K @ solve((X @ K).T @ (X @ K), y @ X @ K))
        basis.append(X @ basis[-1] @ X)
    assert not ((y - X @ rows[-1]) @ X).any()


def test_pcr_runs_as_it_stands():
    X, y = (part.astype(float) for part in centred("pls_duplicate_column"))
    found = principal_component_regression(X, y, 4)
    assert_allclose(coefficients(found.R, found.theta), larsref.pcr(X, y, 3, scale=False).beta, atol=1e-13)


def test_the_text_has_no_tolerance():
    for file in (ROOT / "reference/larsref/text").glob("*.py"):
        found = re.findall(r"ε|\beps|noise\b|toleran|isclose|finfo|\de-\d", file.read_text(encoding="utf-8"), re.I)
        assert found == [], file.name
