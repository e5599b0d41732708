"""Answers with a fault put in. Most end up 1% off, but some faults do no harm on some data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from studies.verdicts.model import Answer, Array, Problem
from studies.verdicts.problems import COMPONENTS, PATHS

FACTORS = (0.5, 0.9, 0.985, 1.011, 1.02, 1.1)


def faulty_answers(problem: Problem, right: Answer, rng: Generator) -> Iterator[Answer]:
    for name, other in _other_problems(problem).items():
        yield Answer(name, other.rows(other.fit()))
    if len(right.beta) < 3:  # too short for a fault in the middle
        return
    for name, beta in (_wrong_values(problem, right.beta, rng) | _wrong_rows(problem, right.beta, rng)).items():
        yield Answer(name, beta)
    if problem.intercept and right.intercepts is not None:
        yield Answer("intercept-shifted", right.beta, right.intercepts + 0.02 * problem.y.std())
        yield Answer("intercept-is-mean", right.beta, np.full(len(right.beta), problem.y.mean()))


def _other_problems(problem: Problem) -> dict[str, Problem]:
    """Problems whose right answer may be mistaken for this one's."""
    others = {
        "wrong-centring": replace(problem, intercept=not problem.intercept),
        "wrong-scaling": replace(problem, normalize=not problem.normalize),
    }
    if problem.positive:
        return others | {"not-positive": replace(problem, positive=False)}
    if problem.t is not None:
        return others | {"wrong-bound": replace(problem, t=1.03 * problem.t)}
    if problem.lambdas is not None:
        return others | {"wrong-lambda": replace(problem, lambdas=1.03 * problem.lambdas)}
    family = PATHS if problem.method in PATHS else COMPONENTS
    return others | {f"is-{method}": replace(problem, method=method) for method in family if method != problem.method}


def _wrong_values(problem: Problem, beta: Array, rng: Generator) -> dict[str, Array]:
    X, _, lengths = replace(problem, normalize=True).standardised()
    row = rng.integers(1, len(beta))
    largest, any_used = abs(beta[row] * lengths).argmax(), rng.choice(np.flatnonzero(beta[row]))
    # The combination of columns that comes nearest to cancelling changes the fit least.
    cancelling = np.linalg.svd(X)[2][-1] / lengths * np.linalg.norm(beta[-1] * lengths)

    def changed(where: Any, factor: float = 1, plus: Array | float = 0) -> Array:
        chosen = np.zeros(beta.shape, bool)
        chosen[where] = True
        return np.where(chosen, factor * beta + plus, beta)

    return {
        "all-scaled": beta * rng.choice(FACTORS),
        "row-scaled": changed(row, rng.choice(FACTORS)),
        "coefficient-scaled": changed((row, largest), rng.choice(FACTORS)),
        "sign-flipped": changed((row, any_used), -1),
        "cancelling": changed(-1, plus=0.02 * cancelling),
        "huge-cancelling": changed(-1, plus=1e12 * cancelling),
    }


def _wrong_rows(problem: Problem, beta: Array, rng: Generator) -> dict[str, Array]:
    last = len(beta) - 1
    k = int(rng.integers(1, last))
    before, after = list(range(k)), list(range(k + 2, last + 1))
    orders = {"rows-swapped": [*before, k + 1, k, *after]}
    if problem.ncomp is None and problem.lambdas is None:
        orders |= {
            "knot-left-out": [*before, k + 1, *after],
            "ends-early": [*before, k],
            "last-step-missing": list(range(last)),
        }
    else:  # there must be a row for each component or λ
        orders |= {
            "row-repeated": [*before, k, *range(k, last)],
            "row-skipped": [*before, k + 1, *after, last],
            "last-row-stalls": [*range(last), last - 1],
        }
    return {name: beta[order] for name, order in orders.items()}
