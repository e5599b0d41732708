"""How far apart two answers are, in what is unique.

Both β and the fit Xβ count, and the distance is the greater of the two. Each is relative: the fit to the largest
true fit, and β, with each β_j times ‖x_j‖, to the true row or to that fit if it is larger.

A path is a line through its knots. So a point is compared with the nearest point of the other line, and neither
the number of knots nor a λ that was computed from a rounded β matters.
"""

from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence

EPS = EPSILON["float64"]
PAIRS_AT_ONCE = 128  # of a point and a segment; more would take much memory, and fewer much time
LONG_LINE, AT_A_KNOT = 200, 1e-11  # in knots, and as a share of the largest fit


class Places(NamedTuple):
    """Points on a line through some rows. Each lies a share of the way from one row to the next."""

    row: Array
    share: Array

    @classmethod
    def at_rows(cls, count: int) -> "Places":
        return cls(np.arange(count), np.zeros(count))

    @classmethod
    def at_steps(cls, steps: Array) -> "Places":
        return cls(np.floor(steps).astype(int), steps % 1)

    def of(self, table: Array) -> Array:
        """The values at these places, from a table with a value or a row of values for each row."""
        share = self.share.reshape(-1, *[1] * (table.ndim - 1))
        values: Array = (1 - share) * table[self.row] + share * table[self.next_row]
        return values

    @property
    def next_row(self) -> Array:
        """The row at which each place's step ends."""
        rows: Array = self.row + (self.share > 0)
        return rows

    @property
    def position(self) -> Array:
        positions: Array = self.row + self.share
        return positions

    def chosen(self, which: Array | list[int]) -> "Places":
        return Places(self.row[which], self.share[which])


class Ruler(NamedTuple):
    """Measures rows of standardised β."""

    X: Array
    size: float  # the length of the largest true fit or, if that is only rounding, of y
    weights: Array  # ‖x_j‖ over the size
    free: Array  # orthonormal directions that do not count, since β is not unique in them
    by_fit: bool = False  # points are near if their fits are, whatever β is

    @classmethod
    def of(cls, truth: Evidence, free: Array) -> "Ruler":
        rows = truth.beta[-1:] if truth.l2 is None else truth.beta  # with no ridge term, a fit grows as it goes
        largest = float(lengths(rows @ truth.X.T).max())
        # A ridge term shrinks the rounding as it does the fit.
        shrinking = np.nan_to_num(truth.lengths / truth.reach).max() if truth.l2 is not None else 1
        is_real = largest > THRESHOLD * EPS * truth.y_length * shrinking
        size = largest if is_real else float(truth.y_length) or 1.0
        # A column that does not vary must have β_j = 0, so it needs a weight too.
        spare = np.where(truth.lengths > 0, truth.lengths, truth.lengths.max() or 1)
        return cls(truth.X, size, np.where(truth.bare_lengths > 0, truth.bare_lengths, spare) / size, free)

    def only(self, columns: Array) -> "Ruler":
        """The same ruler, for rows that hold only these columns."""
        if columns.all():
            return self
        return self._replace(X=self.X[:, columns], weights=self.weights[columns], free=self.free[:, columns])

    def coordinates(self, rows: Array) -> Array:
        if self.by_fit:
            return np.asarray(rows @ self.X.T / self.size)
        scaled: Array = rows * self.weights
        return scaled - scaled @ self.free.T @ self.free if len(self.free) else scaled

    def sizes(self, rows: Array) -> Array:
        return lengths(self.coordinates(rows))

    def beta_errors(self, rows: Array, true_rows: Array) -> Array:
        errors: Array = self.sizes(rows - true_rows) / np.maximum(self.sizes(true_rows), 1)
        return errors

    def fit_errors(self, rows: Array, others: Array) -> Array:
        errors = abs(rows - others) @ self.weights  # an upper bound, which will do where it is only rounding
        matter = ~(errors <= THRESHOLD * EPS / 10)
        errors[matter] = lengths((rows - others)[matter] @ self.X.T) / self.size
        return np.asarray(errors)

    def nearest(self, rows: Array, line: Array) -> Places:
        """For each row, the nearest point on the line through the rows of `line`."""
        return _nearest(self.coordinates(rows), self.coordinates(line))


def lengths(rows: Array) -> Array:
    """The length of each row, even if its squares would overflow."""
    top = abs(rows).max(axis=1, initial=0)
    found: Array = top * np.linalg.norm(rows / np.where(top > 0, top, 1)[:, None], axis=1)
    return found


def _nearest(points: Array, knots: Array) -> Places:
    if len(knots) < 2 or not len(points):
        return Places(np.zeros(len(points), dtype=int), np.zeros(len(points)))
    starts, moves = knots[:-1], np.diff(knots, axis=0)
    squares = (moves * moves).sum(axis=1)
    candidates = _beside_own_knot(points, knots)
    (others,) = (~candidates.any(axis=1)).nonzero()
    candidates[others] = _candidates(points[others], starts, moves, squares)

    i, k = candidates.nonzero()  # the pairs of a point and a segment
    shares, distances = np.zeros(len(i)), np.zeros(len(i))
    for first in range(0, len(i), PAIRS_AT_ONCE):
        some = slice(first, first + PAIRS_AT_ONCE)
        offsets, along = points[i[some]] - starts[k[some]], moves[k[some]]
        shares[some] = _shares((offsets * along).sum(axis=1), squares[k[some]])
        distances[some] = ((offsets - shares[some, None] * along) ** 2).sum(axis=1)
    by_distance = np.lexsort((np.nan_to_num(distances, nan=np.inf), i))
    best = by_distance[np.searchsorted(i, np.arange(len(points)))]  # the first pair of each point
    return Places(k[best], shares[best])


def _beside_own_knot(points: Array, knots: Array) -> Array:
    """For each point that is all but at a knot of a long line, the two segments that meet there.

    That spares a right answer the search of every segment for every point. Its knot is the one of the same norm.
    """
    beside = np.zeros((len(points), len(knots) + 1), dtype=bool)  # with a spare segment at each end
    if len(knots) > LONG_LINE:
        own = abs(abs(points).sum(axis=1)[:, None] - abs(knots).sum(axis=1)).argmin(axis=1)
        (close,) = (lengths(points - knots[own]) <= AT_A_KNOT).nonzero()
        beside[close, own[close]] = beside[close, own[close] + 1] = True
    return beside[:, 1:-1]


def _candidates(points: Array, starts: Array, moves: Array, squares: Array) -> Array:
    """The segments that may be nearest to each point. Matrix products find them quickly, but to half the digits."""
    sizes = (points * points).sum(axis=1)[:, None] + (starts * starts).sum(axis=1)
    along = points @ moves.T - (starts * moves).sum(axis=1)
    shares = _shares(along, squares)
    distances = sizes - 2 * points @ starts.T - shares * (2 * along - shares * squares)
    doubt = THRESHOLD * EPS * sizes
    candidates: Array = ~(distances - doubt > (distances + doubt).min(axis=1, keepdims=True))
    return candidates


def _shares(along: Array, squares: Array) -> Array:
    shares: Array = np.clip(np.nan_to_num(along / np.where(squares > 0, squares, 1)), 0, 1)
    return shares
