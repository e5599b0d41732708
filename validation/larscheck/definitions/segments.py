"""The definitions of the LAR, lasso and stagewise paths.

Along a segment each c_j is linear and max|c_j| is convex. So if the variables that must be at the top are
there at both ends, with one sign, they are there at every point between: checking the ends of each segment
checks the whole path.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property, highest

TIED_ON_ENTRY = Property("tied-on-entry", "Efron 2.9", "a variable moves only once its |c_j| has reached Ĉ")
EQUAL = Property("equal-correlations", "Notes 2.1", "the active correlations stay equal")
NONE_EXCEEDS = Property("none-exceeds", "Notes 2.5", "a step ends before any |c_j| passes the active ones")
FALLING = Property("falling", "Notes 2.3", "Ĉ falls")
LASSO_SIGNS = Property("lasso-signs", "Efron 3.1", "a lasso coefficient has the sign of its correlation")
STAGEWISE_SIGNS = Property("stagewise-signs", "Efron 3.12", "a coefficient moves with its correlation's sign")
TIES_ENTER = Property("ties-enter", "Efron 2.9", "in LAR every variable that ties with Ĉ stays tied")


@dataclass(frozen=True)
class Segments:
    """The segments of a path. Its matrices have a row for each segment and a column for each variable used."""

    e: Evidence
    method: str

    @cached_property
    def beta(self) -> Array:
        return self.e.beta[:, self.e.used]

    @cached_property
    def c(self) -> Array:
        return self.e.c[:, self.e.used]

    @cached_property
    def unit(self) -> Array:
        unit: Array = self.e.c_unit[1:, self.e.used]
        return unit

    def size(self, beta: Array) -> Array:
        """The effect of each coefficient on the fit, in units of rounding."""
        size: Array = abs(beta) * self.e.lengths[self.e.used] / self.e.fit_unit[1:]
        return size

    @cached_property
    def active(self) -> Array:
        """The variables that must be at the top throughout each segment."""
        if self.method == "forward.stagewise":
            return self.size(np.diff(self.beta, axis=0)) > THRESHOLD
        at_end = self.size(self.beta[1:]) > THRESHOLD
        if self.method == "lar":
            return np.logical_or.accumulate(at_end, axis=0)
        return at_end | (self.size(self.beta[:-1]) > THRESHOLD)

    @cached_property
    def s(self) -> Array:
        return np.where((self.c[:-1] >= 0) | self.e.positive, 1, -1)

    @cached_property
    def level(self) -> tuple[Array, Array]:
        """The active correlation at the end of each segment, and its unit. NaN if nothing is active."""
        if not self.active.size:
            return (np.full((len(self.active), 1), np.nan),) * 2
        level, unit = highest(np.where(self.active, self.s * self.c[1:], -np.inf), self.unit)
        return np.where(np.isfinite(level), level, np.nan), unit


def tied_on_entry(path: Segments) -> Outcome:
    C, C_unit = path.e.top
    start = path.s * path.c[:-1]
    ratios = path.active * (C[:-1] - start) / (path.unit + C_unit[:-1])
    return TIED_ON_ENTRY.judge(ratios, C[:-1], start, 1, path.e.used)


def equal_correlations(path: Segments) -> Outcome:
    level, level_unit = path.level
    end = path.s * path.c[1:]
    return EQUAL.judge(path.active * (level - end) / (path.unit + level_unit), level, end, 1, path.e.used)


def none_exceeds(path: Segments) -> Outcome:
    (level, level_unit), (C, C_unit) = path.level, path.e.top
    return NONE_EXCEEDS.judge((C[1:] - level) / (level_unit + C_unit[1:]), level, C[1:], 1)


def falling(path: Segments) -> Outcome:
    start, end = path.s * path.c[:-1], path.s * path.c[1:]
    return FALLING.judge(path.active * (end - start) / (2 * path.unit), start, end, 1, path.e.used)


def lasso_signs(path: Segments) -> Outcome:
    """With the checks above, these are the KKT conditions at every λ."""
    before, after = np.maximum(path.s * path.beta[:-1], 0), path.s * path.beta[1:]
    wrong = np.minimum(np.minimum(path.s * path.beta[:-1], after), 0)
    ratios = path.size(wrong)
    if not path.e.positive:  # the sign is free where the correlation is 0
        crossing = np.where(after < 0, before / (before - after), 0)
        c_there = path.c[:-1] + crossing * np.diff(path.c, axis=0)
        ratios = np.minimum(ratios, abs(c_there) / path.unit)
    return LASSO_SIGNS.judge(ratios, 0, path.s * wrong, 1, path.e.used)


def stagewise_signs(path: Segments) -> Outcome:
    wrong = np.minimum(path.s * np.diff(path.beta, axis=0), 0)
    ratios = np.minimum(path.size(wrong), abs(path.c[:-1]) / path.unit)
    return STAGEWISE_SIGNS.judge(ratios, 0, path.s * wrong, 1, path.e.used)


def ties_enter(path: Segments) -> Outcome:
    """Only a tie that holds to the last bits, on a Ĉ known to nine digits, cannot be a near miss."""
    e = path.e
    C, C_unit = e.top
    gaps, units = C - abs(e.c), e.c_unit + C_unit
    tied = ((abs(e.c).max(axis=1, keepdims=True) - abs(e.c))[:-1] <= 2 * units[:-1]) & (C[:-1] > 1e9 * units[:-1])
    return TIES_ENTER.judge(tied * gaps[1:] / units[1:], C[1:], abs(e.c[1:]), 1, np.arange(len(e.lengths)))


def check_path(e: Evidence, method: str) -> list[Outcome]:
    own = {"lar": ties_enter, "lasso": lasso_signs, "forward.stagewise": stagewise_signs}[method]
    path = Segments(e, method)
    return [check(path) for check in (tied_on_entry, equal_correlations, none_exceeds, falling, own)]
