"""All the errors of an answer in one list, each as a relative distance from a right answer."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.verdicts.measure import Measures


class Kind(IntEnum):
    DISTANCE = 0  # of a point from the truth. These come first, in the order of the gaps.
    END = 1  # of the last fit from least squares, which is the same whichever way a tie was settled
    DEFINITION = 2  # a bound, from how well the whole answer meets the definition
    INTERCEPT = 3


class Errors(NamedTuple):
    """Each array has an entry for each error."""

    kind: Array
    size: Array
    printed: Array  # how much of it the last printed digits can explain
    step: Array
    true_step: Array

    @property
    def worst(self) -> float:
        return float(self.size.max())

    @property
    def is_intercept(self) -> Array:
        return np.asarray(self.kind == Kind.INTERCEPT)

    @property
    def could_be_another_branch(self) -> Array:
        return np.isin(self.kind, (Kind.DISTANCE, Kind.DEFINITION))


def errors_from_truth(found: Measures) -> Errors:
    gaps, truth = found.gaps, found.truth
    sizes = gaps.error
    if truth.digits is None:  # an answer cannot be shown to have more digits than what it is compared with
        sizes = np.maximum(sizes, truth.movement()[gaps.true_step])
    distances = _of_kind(Kind.DISTANCE, sizes, gaps.printed, gaps.step, gaps.true_step)
    return _with_the_rest(found, distances, found.split_error, amplification=1)


def errors_on_another_branch(found: Measures) -> Errors:
    """If a tie leaves a choice, the answer may have chosen otherwise than the truth. The definition then bounds it."""
    amplification = found.branch_amplification
    return _with_the_rest(found, None, found.residuals.level * amplification, amplification)


def _with_the_rest(found: Measures, distances: Errors | None, bound: float, amplification: float) -> Errors:
    gaps, last, true_last = found.gaps, len(found.e.beta) - 1, len(found.truth.evidence.beta) - 1
    # Levels are powers of ten, so that of a rounded answer may be ten times its rounding.
    printed = 10 * gaps.printed.max() * amplification
    parts = [distances] if distances else []
    parts.append(_of_kind(Kind.DEFINITION, bound, printed, last, true_last))
    if found.answer.intercepts is not None:
        rows = np.arange(last + 1)
        parts.append(_of_kind(Kind.INTERCEPT, found.intercept_errors, 0, rows, gaps.true_step[rows]))
    if found.truth.branches and found.truth.ends_at_least_squares:
        parts.append(_of_kind(Kind.END, found.end_error, 0, last, true_last))
    return Errors(*map(np.concatenate, zip(*parts, strict=True)))


def _of_kind(kind: Kind, *fields: Array | float) -> Errors:
    return Errors(*np.broadcast_arrays(np.array([kind]), *fields))
