"""larsref.lars: check the input, take the steps, and gather them into a path."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from larsref import limits
from larsref.inputs import Data, check_choice, check_data, check_flags, check_not_negative, check_whole
from larsref.lars.criteria import FullModel, fit_full_model, noise_variance
from larsref.lars.drift import PrecisionLost
from larsref.lars.loop import Step, begin, least_angle_steps
from larsref.lars.path import Action, LarsPath
from larsref.lars.stepwise import stepwise_steps
from larsref.lars.stop import cut_short
from larsref.lars.trace import record
from larsref.numerics.arithmetic import Array, Number, multiprecise, norm, precision, to_float
from larsref.numerics.tolerances import RESCUE_DIGITS
from larsref.results import Stop, common_fields
from larsref.standardise import Problem, standardise

METHODS = ("lasso", "lar", "forward.stagewise", "stepwise")


def lars(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    normalize: bool = True,
    intercept: bool = True,
    positive: bool = False,
    t: float | None = None,
    max_steps: int | None = None,
    digits: int | None = None,
    trace: bool = False,
) -> LarsPath:
    """Fit a whole path of coefficients, from the empty model to least squares.

    Args:
        X: n × p predictors, as an array, a list of rows or a DataFrame. It is never changed.
        y: n responses.
        method: "lasso", "lar", "forward.stagewise" or "stepwise", as R's `type`.
        normalize: scale each column to length 1 first. Coefficients come back in the original units.
        intercept: centre X and y first.
        positive: keep the lasso's coefficients at or above 0, and end at non-negative least squares.
        t: stop where the scaled ‖β‖₁ first reaches t (Efron 5.17).
        max_steps: stop after this many steps. Without it no path is cut short.
        digits: compute with this many decimal digits, taking Fraction and Decimal input exactly,
            and round the result to float64.
        trace: keep each step's quantities in `path.trace`.

    Raises:
        ValueError: for bad data or options, naming the cause and the place.
    """
    check_choice("method", method, METHODS)
    check_flags(normalize=normalize, intercept=intercept, positive=positive, trace=trace)
    if positive and method != "lasso":
        raise ValueError(f"positive=True is defined for method='lasso' only, not for {method!r}")
    if t is not None:
        check_not_negative("t", t, single=True)
    if max_steps is not None:
        check_whole("max_steps", max_steps, 0)
    data = check_data(X, y, digits)

    # A trace shows u_A in the caller's rows, and a few steps do not repay a rotation.
    rotate = not trace and (max_steps is None or 30 * max_steps > len(data.names))

    def solve(digits: int | None, exact: bool) -> LarsPath:
        # The quotients of Notes 2.5 and Efron 3.4 may be 0/0 for variables that are not candidates.
        with precision(digits), np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            problem = standardise(data, bool(intercept), 1 if normalize else None, digits, rotate, exact)
            bound = t if t is None else float(t) if digits is None else multiprecise(np.array([t]))[0]
            steps = (
                stepwise_steps(problem)
                if method == "stepwise"
                else least_angle_steps(problem, method, positive)
            )
            knots = _Knots(problem, data.names, positive, trace)
            return knots.path(data, method, knots.gather(steps, method, bound, max_steps), digits)

    with suppress(PrecisionLost):
        return solve(digits, exact=True)
    if limits.arbiter_takes(*data.X.shape):
        return solve(RESCUE_DIGITS, exact=False)
    raise ValueError(
        "X is too close to singular to follow this path to its end: stop sooner with t or max_steps, "
        "remove nearly identical columns or, if their means are large, fit an intercept"
    )


class _Knots:
    """The rows of a path, as its steps come in."""

    def __init__(self, problem: Problem, names: tuple[str, ...], positive: bool, trace: bool) -> None:
        self.problem, self.names, self.positive = problem, names, positive
        origin = begin(problem, positive)[0]
        self.rows: list[tuple[Array, Number, Number, int]] = [(origin.beta, origin.C, origin.r @ origin.r, 0)]
        self.actions: list[Action] = []
        self.arc_lengths: list[float] = []
        self.trace: list[Any] | None = [] if trace else None

    def gather(self, steps: Iterator[Step], method: str, t: Number | None, max_steps: int | None) -> Stop:
        if t == 0 and self.rows[0][1] > 0:
            return Stop.NORM
        active: set[int] = set()
        first = None
        for step in steps:
            before, active = active, set(step.A.tolist())
            if first and active == before:  # no change came of the tie, so the last step goes on
                self._forget_last()
            elif len(self.actions) == max_steps:
                return Stop.MAX_STEPS
            else:
                first = step
                self.actions.append(Action(self._named(active - before), self._named(before - active)))
            reached = t is not None and abs(step.end.beta).sum() > t
            end = cut_short(step, t, method).end if reached else step.end
            self._add(Step(first.start, end, first.A, first.line))
            if reached or (t is not None and end.C > 0 and abs(end.beta).sum() == t):
                return Stop.NORM
        return Stop.NON_NEGATIVE if self.positive else Stop.LEAST_SQUARES

    def path(self, data: Data, method: str, stop: Stop, digits: int | None) -> LarsPath:
        problem = self.problem
        betas, lambdas, rss, sizes = zip(*self.rows, strict=True)
        full_model: FullModel | partial[FullModel]
        if stop is Stop.LEAST_SQUARES and sizes[-1] == problem.max_rank:
            full_model = noise_variance(problem, problem.max_rank, rss[-1], betas[-1])
        else:  # it takes a factorisation of its own, so it waits until someone asks for Cp
            full_model = partial(_full_model, problem, digits)
        return LarsPath(
            **common_fields(data, problem, np.array(betas), rss),
            method=method,
            stop=stop,
            trace=None if self.trace is None else tuple(self.trace),
            lambda_=to_float(lambdas),
            df=np.array(sizes) + problem.intercept,
            actions=tuple(self.actions),
            arc_length=np.array(self.arc_lengths),
            _full_model=full_model,
        )

    def _named(self, variables: set[int]) -> tuple[str, ...]:
        return tuple([self.names[j] for j in sorted(variables)])

    def _add(self, step: Step) -> None:
        end = step.end
        if len(self.rows) * len(end.beta) > limits.MAX_CELLS:
            raise ValueError(
                f"the path has more than {limits.MAX_CELLS:,} coefficients, which is the limit; "
                f"pass max_steps={len(self.rows) - 1} or less, or t"
            )
        self.rows.append((end.beta, end.C, end.r @ end.r, len(step.A)))
        self.arc_lengths.append(float(norm(step.start.r - end.r)))
        if self.trace is not None:
            self.trace.append(record(step, self.arc_lengths[-1]))

    def _forget_last(self) -> None:
        for column in (self.rows, self.arc_lengths, self.trace or []):
            del column[-1:]


def _full_model(problem: Problem, digits: int | None) -> FullModel:
    with precision(digits):
        return fit_full_model(problem)
