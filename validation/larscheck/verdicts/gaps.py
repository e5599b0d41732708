"""Lay an answer beside the truth, and list every place at which the two are compared."""

from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.verdicts.distance import Places, Ruler, lengths

ON_THE_PATH = 1e-3  # only a row this near to the other path shows how far along it we have come


class Gaps(NamedTuple):
    """Each array has an entry for each place."""

    step: Array  # the answer's row there or, between two, the later one
    true_step: Array  # the same for the truth
    true_position: Array  # as a row and a fraction
    given: Array  # standardised β
    true: Array
    error: Array  # that of β or of the fit, whichever is greater
    fit_error: Array  # beyond what the last printed digits explain
    printed: Array  # how much of the error the last printed digits can explain


def find_gaps(
    ruler: Ruler, given: Array, uncertainty: Array, is_path: bool, complete: bool, at: Places | None = None
) -> Gaps:
    """`uncertainty` is that of each entry of `given`. Row k stands at `at[k]` of the truth, if that is known."""
    true, rows = ruler.truth.beta, Places.at_rows(len(given))
    if at is not None or not is_path:
        return _gaps(ruler, given, uncertainty, rows, rows if at is None else at)

    on_truth = _in_order(ruler, given, true)
    # A right path also passes through every true knot, as far as it was to go.
    knots = Places.at_rows(len(true) if complete else int(on_truth.position.max()) + 1)
    on_given = _in_order(ruler, knots.of(true), given)
    return _gaps(ruler, given, uncertainty, _joined(rows, on_given), _joined(on_truth, knots))


def places_at_lambdas(true_lambdas: Array, lambdas: Array) -> Places:
    """Where the true path has each λ. Above the first λ that is the empty model."""
    true_lambdas = np.minimum.accumulate(true_lambdas)
    row = np.maximum(np.searchsorted(-true_lambdas, -lambdas) - 1, 0)
    fall = true_lambdas[row] - np.append(true_lambdas, true_lambdas[-1])[row + 1]
    return Places(row, np.where(fall > 0, np.clip((true_lambdas[row] - lambdas) / fall, 0, 1), 0))


def _gaps(ruler: Ruler, given: Array, uncertainty: Array, on_given: Places, on_truth: Places) -> Gaps:
    here, there = on_given.of(given), on_truth.of(ruler.truth.beta)
    printed = on_given.of(lengths(uncertainty * ruler.weights))
    # An error of length 1 in k scaled coefficients moves the fit by at most √k.
    printed_in_fit = printed * np.count_nonzero(here - there, axis=1) ** 0.5
    fit_error = ruler.fit_errors(here, there) - printed_in_fit
    return Gaps(
        step=on_given.next_row,
        true_step=on_truth.next_row,
        true_position=on_truth.position,
        given=here,
        true=there,
        error=np.nan_to_num(np.maximum(ruler.beta_errors(here, there), fit_error), nan=np.inf),
        fit_error=fit_error,
        printed=printed / ruler.scales(there),
    )


def _in_order(ruler: Ruler, rows: Array, line: Array) -> Places:
    """For each row, the nearest point on a line or, if that is behind an earlier row's, the furthest so far."""
    places = ruler.nearest(rows, line)
    there, k = places.of(line), np.arange(len(rows))
    sure = np.where(ruler.beta_errors(rows, there) <= ON_THE_PATH, places.position, 0)
    furthest = np.maximum.accumulate(sure)
    leader = np.maximum.accumulate(np.where(sure == furthest, k, 0))
    return places.chosen(np.where(places.position < furthest, leader, k))


def _joined(first: Places, then: Places) -> Places:
    return Places(*map(np.concatenate, zip(first, then, strict=True)))
