"""The quick version of the study of verdicts, and the measure by which that study labels its answers."""

from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import larscheck
from studies.verdicts import real, solvers, trials
from studies.verdicts.__main__ import main
from studies.verdicts.distance import BETWEEN, OFF, RIGHT, measure
from studies.verdicts.model import Answer, Problem
from studies.verdicts.truth import Truth

# On orthonormal columns the lasso shrinks y by λ, so these knots are known without any solver.
ORTHOGONAL = Problem(np.eye(3), np.array([4.0, 2, 1]), "lasso", intercept=False, normalize=False)
KNOTS = np.array([[0.0, 0, 0], [2, 0, 0], [3, 1, 0], [4, 2, 1]])


def label(problem, beta, intercepts=None):
    return measure(Truth(problem), Answer("offered", np.array(beta, float), intercepts)).label


def test_no_right_answer_is_called_wrong_and_no_wrong_one_passes():
    done = list(trials.run(quick=True, reports=False))
    assert [f"{trial.name}: {trial.message}" for trial in done if trial.miss] == []

    counts = Counter((trial.family, trial.label) for trial in done)
    for family in ("real", "spectra", "kernels", "splines", "polynomials", "wide"):
        assert min(counts[family, RIGHT], counts[family, OFF]) >= 50, family
    for variant in trials.VARIANTS:
        labels = Counter(trial.label for trial in done if variant in trial.variants)
        assert min(labels[RIGHT], labels[OFF]) >= 5, variant
    makers = {(trial.name.split("/")[-1].split("+")[0], trial.label) for trial in done}
    for solver in ("larsref", "R-lars", "R-kernelpls", "R-oscorespls", "R-simpls", "R-svdpc", "textbook-float64"):
        assert (solver, RIGHT) in makers
    assert sum(label == OFF for _, label in makers) >= 25
    # A judge that never decides would have no misses either.
    right, off = ([trial for trial in done if trial.label == label] for label in (RIGHT, OFF))
    assert np.mean([trial.ok for trial in right]) > 0.8
    assert np.mean([trial.outcome == "wrong" for trial in off]) > 0.5


def test_no_report_fails_falsely():
    done = list(trials.run(only="*/*/report", quick=True))
    assert [(trial.name, trial.ok) for trial in done] == [(f"{data}/report", True) for data in trials.QUICK_REPORTS]


@pytest.mark.parametrize(
    ("outcome", "ok", "miss"), [("right", True, "1% off passed"), ("wrong", False, "right called wrong")]
)
def test_a_bad_judge_is_caught_and_its_miss_replays(monkeypatch, capsys, outcome, ok, miss):
    monkeypatch.setattr(larscheck, "verify", lambda *_, **__: SimpleNamespace(outcome=outcome, ok=ok, message=""))
    assert main(["--seed", "3", "--only", "wide/small/pcr*scaled"]) == 1
    last = capsys.readouterr().out.split("\n\n")[-3]
    assert last.startswith(f"{miss}: python -m studies.verdicts --seed 3 --only wide/small/pcr")
    assert main(last.splitlines()[0].split()[-4:]) == 1
    assert capsys.readouterr().out.split("\n\n")[:-2] == [last]


def test_a_pattern_that_matches_nothing_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--only", "nowhere"])
    assert "nothing in the study matches 'nowhere'" in capsys.readouterr().err


def test_there_are_25_real_data_sets():
    assert len({source.item for source in real.SOURCES}) >= 25


@pytest.mark.parametrize(
    ("beta", "expected"),
    [
        (KNOTS, RIGHT),
        (np.insert(KNOTS, 1, [0.5, 0, 0], axis=0), RIGHT),
        (KNOTS * 1.00009, RIGHT),
        (KNOTS * 1.001, BETWEEN),
        (KNOTS * 1.011, OFF),
        (KNOTS[[0, 1, 3]], OFF),
        (KNOTS[:-1], OFF),
        (KNOTS[[0, 2, 1, 3]], OFF),
        (KNOTS[[0, 1, 2, 1, 2, 3]], OFF),
    ],
)
def test_a_path_is_measured_as_a_curve(beta, expected):
    assert label(ORTHOGONAL, beta) == expected


def test_a_cut_path_is_measured_as_far_as_it_goes():
    cut = replace(ORTHOGONAL, steps=2)
    assert (label(cut, KNOTS[:2]), label(cut, KNOTS[[0, 2]])) == (RIGHT, OFF)


def test_only_what_is_unique_can_be_off():
    twins = replace(ORTHOGONAL, X=np.array([[1.0, 1], [2, 2], [0, 0]]), y=np.array([1.0, 2, 9]))
    assert [label(twins, [[0, 0], end]) for end in ([0.3, 0.7], [5, -4], [5e12, -5e12])] == [RIGHT, OFF, OFF]
    tied = replace(ORTHOGONAL, method="pcr", ncomp=3)
    rows = np.array([[0, 0, 0], [2, 2, 2], [3, 3, 1], [4, 2, 1]])
    assert (label(tied, rows), label(tied, rows * 1.02)) == (BETWEEN, OFF)


def test_twins_are_told_apart_by_l2_or_a_factor():
    twins = replace(ORTHOGONAL, X=np.array([[1.0, 1], [0, 0]]), y=np.array([3.0, 9]))
    ridged = replace(twins, l2=1)
    assert [label(ridged, [[0, 0], end]) for end in ([1, 1], [2, 0])] == [RIGHT, OFF]
    for factor in (2, np.inf):
        dearer = replace(twins, penalty_factor=np.array([1, factor]))
        assert [label(dearer, [[0, 0], end]) for end in ([3, 0], [0, 3])] == [RIGHT, OFF]


def test_a_row_counts_by_its_weight():
    X, y = np.array([[1.0, 1], [1, 1], [0, 7]]), np.array([4.0, 8, 5])
    twins_in_the_rest = replace(ORTHOGONAL, X=X, y=y, weights=np.array([3.0, 1, 0]))
    assert [label(twins_in_the_rest, [[0, 0], end]) for end in ([5, 0], [1, 4], [6, 0])] == [RIGHT, RIGHT, OFF]


def test_a_large_response_does_not_hide_a_small_one():
    problem = replace(ORTHOGONAL, X=np.diag([3.0, 2, 1]), y=np.full((3, 2), [6, 6e-9]), method="pcr", ncomp=2)
    rows = np.multiply.outer([[0, 0, 0], [2, 0, 0], [2, 3, 0]], [1, 1e-9])
    assert (label(problem, rows), label(problem, rows * [1, 1.02])) == (RIGHT, OFF)


def test_a_coefficient_of_a_constant_column_counts():
    problem = replace(ORTHOGONAL, X=np.c_[np.eye(3), np.zeros(3)])
    assert [label(problem, np.c_[KNOTS, [0, 0, 0, last]]) for last in (0, 1)] == [RIGHT, OFF]


def test_a_column_that_is_dependent_to_rounding_is_not_fitted():
    X, y = np.split(np.random.default_rng(0).random((9, 4)), [3], axis=1)
    problem = Problem(np.c_[X, X.mean(axis=1)], y[:, 0], "pls", intercept=True, normalize=False, ncomp=4)
    least_squares = np.linalg.lstsq(*problem.standardised()[:2], rcond=1e-10)[0]
    np.testing.assert_allclose(Truth(problem).answer.beta[-1], least_squares)


@pytest.mark.parametrize("method", ["lar", "lasso", "pls"])
def test_the_textbook_agrees_with_the_truth(diabetes, method):
    X, y = (values.to_numpy(float) for values in diabetes)
    problem = Problem(X, y, method, intercept=True, normalize=True, ncomp=10 if method == "pls" else None)
    beta = solvers.by_textbook(problem, "float64")
    intercepts = y.mean() - beta @ X.mean(axis=0)
    assert measure(Truth(problem), Answer("textbook", beta, intercepts)).possible < 1e-9
    assert label(problem, beta, intercepts + 0.02 * y.std()) == OFF


WEIGHTS = np.resize([0.5, 2, 0, 7], 442)
FACTORS = np.array([0, 1, 2, 0.5, np.inf, 1, 3, 0, 1, 1])
LAMBDAS = np.array([500, 50, 0.5])


@pytest.mark.parametrize(
    ("method", "options", "expected"),
    [
        ("lasso", {"l2": 0.3}, {"R-elasticnet", "R-lars", "textbook-float64"}),
        ("lasso", {"weights": WEIGHTS, "l2": 0.3, "penalty_factor": FACTORS}, {"R-lars", "textbook-float64"}),
        ("lasso", {"weights": WEIGHTS, "l2": 0.3, "lambdas": LAMBDAS}, {"R-glmnet", "descent1e-10"}),
        ("lasso", {"penalty_factor": FACTORS, "lambdas": LAMBDAS}, {"R-glmnet", "descent1e-10"}),
        ("lasso.ols", {"weights": WEIGHTS}, {"R-lars", "textbook-float64"}),
        ("ridge", {"weights": WEIGHTS, "lambdas": LAMBDAS}, {"ridge-cholesky-float64", "ridge-svd-float64"}),
        ("pls", {"ncomp": 5}, {"R-kernelpls", "R-oscorespls", "PLSRegression", "textbook-float64"}),
        ("simpls", {"weights": WEIGHTS, "ncomp": 5}, {"R-simpls", "textbook-float64"}),
        ("pcr", {"weights": WEIGHTS, "ncomp": 5}, {"R-svdpc"}),
    ],
)
def test_other_solvers_give_right_answers_to_the_variants(diabetes, method, options, expected):
    X, y = (values.to_numpy(float) for values in diabetes)
    if "ncomp" in options:
        X, y = X[:, 2:], np.c_[y, X[:, :2]]
    truth = Truth(Problem(X, y, method, intercept=True, normalize=True, **options))
    answers = solvers.honest_answers(truth.problem)
    assert expected <= {answer.name for answer in answers if measure(truth, answer).label == RIGHT}
