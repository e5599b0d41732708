"""All the errors of an answer in one list, each as a relative distance from a right answer."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array
from larscheck.verdicts.measure import Measures
from larscheck.verdicts.residuals import LEVELS, ROUNDING


class Kind(IntEnum):
    BETA = 0  # of β at one of the gaps
    FIT = 1  # of the fit there
    END = 2  # of the last fit from least squares, which is the same whichever way a tie was settled
    DEFINITION = 3  # a bound, from how well the whole answer meets the definition
    INTERCEPT = 4


class Errors(NamedTuple):
    """Each array has an entry for each error."""

    kind: Array
    size: Array
    printed: Array  # how much of it the last printed digits can explain
    step: Array  # the answer's row there or, between two, the later one
    true_step: Array
    gap: Array  # which of the gaps it was measured at, or -1

    @property
    def worst(self) -> float:
        return float(self.size.max())

    def are(self, *kinds: Kind) -> Array:
        return np.isin(self.kind, kinds)


def errors_from_truth(found: Measures) -> Errors:
    gaps, truth = found.gaps, found.truth
    places = gaps.on_given.next_row, gaps.on_truth.next_row, np.arange(len(gaps.scale))
    # In float64, an answer cannot be shown to have more digits than what it is compared with.
    least = 0 if truth.digits else found.movement()[gaps.on_truth.next_row]
    # Nor can its fit be surer than the last bit of a large β leaves it.
    fit_error = np.maximum(gaps.fit_error, EPSILON["float64"] / 4 * gaps.size)
    parts = [
        _of_kind(Kind.BETA, np.maximum(gaps.beta_error, least), gaps.on_given.of(found.printed) / gaps.scale, *places),
        _of_kind(Kind.FIT, fit_error, gaps.on_given.of(found.printed_in_fit), *places),
    ]
    # Where β is not unique, the right fit is not enough: the tied columns must also share it rightly.
    if not found.unique and found.residuals.level > ROUNDING:
        parts.append(_by_definition(found, amplification=1))
    return _joined(parts + _shared(found))


def errors_on_another_branch(found: Measures) -> Errors:
    """If a tie leaves a choice, the answer may have chosen otherwise than the truth. The definition then bounds it."""
    e = found.e.at(found.residuals.level / THRESHOLD)
    amplification = found.truth.problem.definition.amplification(e) * e.sizes.max() / found.ruler.size
    amplification *= max(len(found.e.used), 1) ** 0.5  # each variable may be as far off as the worst
    return _joined([_by_definition(found, amplification), *_shared(found)])


def _by_definition(found: Measures, amplification: float) -> Errors:
    # Levels are powers of ten, so that of a rounded answer may be ten times its rounding.
    printed = min(10 * (found.gaps.on_given.of(found.printed) / found.gaps.scale).max(), LEVELS[-1])
    return _of_kind(Kind.DEFINITION, found.residuals.level * amplification, printed * amplification, *_end(found))


def _shared(found: Measures) -> list[Errors]:
    """The errors that count on every branch."""
    parts, truth, intercepts = [], found.truth, found.answer.intercepts
    if intercepts is not None:
        rows = np.arange(len(found.e.beta) - len(intercepts), len(found.e.beta))
        true_rows = found.gaps.on_truth.next_row[rows]
        parts.append(_of_kind(Kind.INTERCEPT, *found.intercept_errors(intercepts), rows, true_rows, -1))
    if truth.branches and truth.ends_at_least_squares and found.answer.steps is None:
        error = found.ruler.fit_errors(found.e.beta[-1:], found.true.beta[-1:])
        parts.append(_of_kind(Kind.END, np.nan_to_num(error, nan=np.inf), found.printed_in_fit[-1], *_end(found)))
    return parts


def _end(found: Measures) -> tuple[int, int, int]:
    return len(found.e.beta) - 1, len(found.true.beta) - 1, -1


def _of_kind(kind: Kind, *fields: Array | float) -> Errors:
    return Errors(*np.broadcast_arrays(np.array([kind]), *fields))


def _joined(parts: list[Errors]) -> Errors:
    return Errors(*map(np.concatenate, zip(*parts, strict=True)))
