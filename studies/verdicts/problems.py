"""The problems that are posed on one data set."""

from dataclasses import replace
from itertools import cycle, product

import numpy as np
from numpy.random import Generator

import larsref
from studies.verdicts.model import Array, Problem

PATHS = ("lasso", "lar", "forward.stagewise", "stepwise")
COMPONENTS = ("pls", "pcr")
MOST_COMPONENTS = 15
LONGEST_PATH = 120  # only the start of a longer path is asked for, since comparing two takes steps² time


def pose(X: Array, y: Array, rng: Generator) -> list[Problem]:
    """Every method, and the lasso's options. The four ways to centre and scale take turns, in a seeded order."""
    ways = cycle(rng.permutation(list(product([True, False], repeat=2))).tolist())

    def plain(method: str) -> Problem:
        return Problem(X, y, method, *next(ways))

    ncomp = min(len(X) - 1, X.shape[1], MOST_COMPONENTS)
    components = [replace(plain(method), ncomp=ncomp) for method in (*COMPONENTS, "pls")]
    paths = [_within_reach(plain(method)) for method in PATHS]
    # The start of a path is well determined even where its end is not.
    start = replace(plain("lar"), steps=min(ncomp - 1, 6))
    options = [replace(plain("lasso"), positive=True), _bounded(plain("lasso")), _at_points(plain("lasso"))]
    return [*components, *paths, start, *options]


def _within_reach(problem: Problem) -> Problem:
    return problem if len(problem.fit().beta) <= LONGEST_PATH else replace(problem, steps=LONGEST_PATH // 2)


def _bounded(problem: Problem) -> Problem:
    """With a bound t that falls inside a step, a third of the way along the path."""
    path = _lasso(problem)
    step = path.steps // 3
    return replace(problem, t=float(path.norm[step : step + 2].mean()))


def _at_points(problem: Problem) -> Problem:
    """On a grid like glmnet's, whose first λ gives the empty model."""
    return replace(problem, lambdas=_lasso(problem).lambda_[0] * np.geomspace(1.5, 1e-3, 8))


def _lasso(problem: Problem) -> larsref.LarsPath:
    return larsref.lars(problem.X, problem.y, normalize=problem.normalize, intercept=problem.intercept)
