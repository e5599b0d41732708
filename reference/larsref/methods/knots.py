"""Gather steps into a path, and stop it at t or max_steps."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from larsref import limits
from larsref.arithmetic.drift import PrecisionLost
from larsref.arithmetic.numbers import Array, Number, epsilon, norm, precision, to_float, zeros
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import LOST, TIE, fit_size
from larsref.inputs import Data
from larsref.results.fit import Stop, common_fields
from larsref.results.path import Action, LarsPath
from larsref.results.path_trace import LarsStep, StepwiseStep, record
from larsref.text.criteria import FullModel, fit_full_model, noise_variance
from larsref.text.lar import Point
from larsref.text.loop import Step
from larsref.text.stop import cut_short


class Knot(NamedTuple):
    """The end of a step. β is kept by its support, so that a wide path is not held twice over."""

    support: Array
    values: Array
    C: Number
    rss: Number
    size: int
    changes: dict[int, int]
    arc_length: float
    trace: LarsStep | StepwiseStep | None


class Knots:
    def __init__(self, problem: Problem, names: tuple[str, ...], positive: bool, trace: bool) -> None:
        self.problem, self.names, self.positive, self.traced = problem, names, positive, trace
        self.first_C: Number = 0
        self.knots: list[Knot] = []
        self.last: Point | None = None

    def gather(self, steps: Iterator[Step], method: str, t: Number | None, max_steps: int | None) -> Stop:
        try:
            return self._gather(steps, method, t, max_steps)
        except PrecisionLost:
            if self.last is None or not self._is_rounding(self.last):
                raise
            return Stop.ROUNDING

    def _is_rounding(self, here: Point) -> bool:
        """Whether the correlations are already lost in the rounding of β, so that nothing is left to follow."""
        problem = self.problem
        noise = LOST * problem.eps * fit_size(problem.y_length, problem.lengths, here.beta)
        return bool(((here.c if self.positive else abs(here.c)) <= noise * problem.lengths).all())

    def _gather(self, steps: Iterator[Step], method: str, t: Number | None, max_steps: int | None) -> Stop:
        first = None
        for step in steps:
            self.first_C = self.first_C or step.start.C
            passes, reaches = (False, False) if t is None else _against_bound(step, t)
            end = cut_short(step, t, method).end if passes and t else step.end
            if self.problem.swamps(end.beta):
                return Stop.ROUNDING
            if first and not step.changes:  # nothing came of the tie, so the last step goes on
                self.knots.pop()
            elif t == 0 or len(self.knots) == max_steps:
                return Stop.NORM if t == 0 else Stop.MAX_STEPS
            else:
                first = step
            self._add(
                Step(first.start, end, first.A, first.changes, first.line), keeps_leavers=method == "forward.stagewise"
            )
            if passes or (reaches and end.C > 0):
                return Stop.NORM
        return Stop.NON_NEGATIVE if self.positive else Stop.LEAST_SQUARES

    def path(self, data: Data, method: str, stop: Stop, digits: int | None) -> LarsPath:
        problem, knots = self.problem, self.knots
        beta = zeros((len(self.names), len(knots) + 1), problem.X).T
        for row, knot in zip(beta[1:], knots, strict=True):
            row[knot.support] = knot.values
        rss, sizes = [problem.y @ problem.y, *(k.rss for k in knots)], [0, *(k.size for k in knots)]
        full_model: FullModel | partial[FullModel]
        if stop is Stop.LEAST_SQUARES and sizes[-1] == problem.max_rank:
            full_model = noise_variance(problem, problem.max_rank, rss[-1], beta[-1])
        else:  # it takes a factorisation of its own, so it waits until someone asks for Cp
            full_model = partial(_full_model, problem, digits)
        return LarsPath(
            **common_fields(data, problem, beta, rss),
            method=method,
            stop=stop,
            trace=tuple(k.trace for k in knots if k.trace) if self.traced else None,
            lambda_=to_float([self.first_C, *(k.C for k in knots)]),
            df=np.array(sizes) + problem.intercept,
            actions=tuple([self._action(k.changes) for k in knots]),
            arc_length=np.array([k.arc_length for k in knots]),
            _full_model=full_model,
        )

    def _add(self, step: Step, keeps_leavers: bool) -> None:
        """Stagewise keeps the coefficients of variables that have left; in the other methods they are 0."""
        end = self.last = step.end
        if len(self.knots) * len(end.beta) > limits.MAX_CELLS:
            raise ValueError(
                f"the path has more than {limits.MAX_CELLS:,} coefficients, which is the limit; "
                f"pass max_steps={len(self.knots)} or less, or t"
            )
        support = end.beta.nonzero()[0] if keeps_leavers else step.A
        arc_length = float(norm(step.start.r - end.r))
        trace = record(step, arc_length) if self.traced else None
        figures = end.C, end.r.dot(end.r), len(step.A), step.changes, arc_length
        self.knots.append(Knot(support, end.beta[support], *figures, trace))

    def _action(self, changes: dict[int, int]) -> Action:
        moved = sorted(changes)
        entered = tuple([self.names[j] for j in moved if changes[j] > 0])
        return Action(entered, tuple([self.names[j] for j in moved if changes[j] < 0]))


def _against_bound(step: Step, t: Number) -> tuple[bool, bool]:
    """Whether the step's end is past the norm t, and whether it has reached it, each beyond rounding."""
    reached = abs(step.end.beta).sum()
    rounding = TIE * epsilon(step.end.beta) * reached
    return reached - rounding > t, reached + rounding >= t


def _full_model(problem: Problem, digits: int | None) -> FullModel:
    with precision(digits):
        return fit_full_model(problem)
