"""Find the true model that is nearest to each row. This only proposes, in float64, and the judge decides."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from larscheck import arbiter
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.verdicts.distance import Places, Ruler, lengths
from larscheck.verdicts.problem import Problem
from larscheck.verdicts.reach import SPARE_STEPS
from larscheck.verdicts.residuals import ROUNDING

DECADES = 16  # this far beyond the squared singular values, ridge's λ no longer changes a float64
NEWTON_STEPS, NUDGE = 6, 1e-5  # the nudge is about ∛ε, which is best for a central difference


class Location(NamedTuple):
    """Each array has an entry for each row. A distance is relative to the largest row."""

    steps: Array
    lambdas: Array | None  # if the method has a λ
    distance: Array  # from the nearest true model
    to_knot: Array  # from the nearest true row
    to_start: Array
    to_end: Array


class Guide:
    """larsref's answer to a problem, on which rows can be looked up."""

    def __init__(self, problem: Problem, fit: Any) -> None:
        self.problem, self.fit, definition = problem, fit, problem.definition
        if definition.needs_lambdas:
            problem = replace(problem, lambdas=fit.lambda_)
        self.e = problem.evidence(problem.X, problem.y, EPSILON["float64"]).with_rows(fit.beta)
        self.rulers = [Ruler.of(each, definition.free_directions(each)) for each in self.e.responses]

    @classmethod
    def of(cls, problem: Problem, rows: Array | None = None) -> "Guide":
        """With l2 every variable enters in the end, so that path is followed only a little beyond the `rows`."""
        if problem.l2 and rows is not None:
            problem = replace(problem, max_steps=2 * int(np.count_nonzero(rows.any(axis=0))) + SPARE_STEPS)
        return cls(problem, arbiter.solve(problem.X, problem.y, problem.method, digits=None, **problem.options))

    def locate(self, rows: Array) -> Location:
        if self.problem.definition.needs_lambdas:
            return self._on_ridge(rows)
        given, true = self._points(rows), self._points(self.fit.beta)
        apart = np.array([lengths(true - point) for point in given]) / _size(given)
        # Of knots that are equally near, as where PLS has converged, the first is meant.
        knots = (apart <= apart.min(axis=1, keepdims=True) + ROUNDING).argmax(axis=1)
        steps, distance = knots.astype(float), apart.min(axis=1)
        if self.problem.definition.is_continuous:
            places = self.rulers[0].nearest(self.e.with_rows(rows).beta, self.e.beta)
            to_line = lengths(given - places.of(true)) / _size(given)
            is_between = 2 * to_line + ROUNDING / 10 < distance
            steps, distance = np.where(is_between, places.position, steps), np.where(is_between, to_line, distance)
        lambdas = Places.at_steps(steps).of(self.fit.lambda_) if "lambdas" in self.problem.definition.options else None
        return Location(steps, lambdas, distance, apart.min(axis=1), apart[:, 0], apart[:, -1])

    def _points(self, rows: Array) -> Array:
        """The rows as the judge measures them, with the responses side by side."""
        sides = zip(self.rulers, self.e.with_rows(rows).responses, strict=True)
        return np.hstack([ruler.coordinates(each.beta) for ruler, each in sides])

    def _on_ridge(self, rows: Array) -> Location:
        """Ridge has no knots. The nearest λ of a grid is refined by Gauss and Newton's method, in log λ."""

        def at(logs: Array) -> Array:
            return self._points(self.fit.coef(10.0**logs))

        given, span = self._points(rows), np.log10(self.fit.lambda_[self.fit.lambda_ > 0])
        grid = np.arange(span.min() - DECADES, span.max() + DECADES, 0.25)
        on_grid = at(grid)
        logs = grid[[lengths(on_grid - point).argmin() for point in given]]
        for _ in range(NEWTON_STEPS):
            slope = (at(logs + NUDGE) - at(logs - NUDGE)) / (2 * NUDGE)
            move = ((given - at(logs)) * slope).sum(axis=1) / (slope * slope).sum(axis=1)
            logs = logs + np.clip(np.nan_to_num(move), -0.25, 0.25)
        distance, to_start, to_end = (lengths(given - each) / _size(given) for each in (at(logs), 0, on_grid[0]))
        lambdas = np.where(to_end <= ROUNDING, 0, np.where(given.any(axis=1), 10.0**logs, np.inf))
        return Location(np.zeros(len(rows)), lambdas, distance, np.full(len(rows), np.inf), to_start, to_end)


def _size(points: Array) -> float:
    return float(lengths(points).max()) or 1.0
