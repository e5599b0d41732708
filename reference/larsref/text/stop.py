"""Stop where ‖β‖₁ reaches t."""

import numpy as np

from larsref.arithmetic.numbers import Array, Number
from larsref.marks import equation
from larsref.text.lar import Direction, Point, update
from larsref.text.loop import Step


@equation("Stop (4)")
def distance_to_norm(k_A: Number, t: Number, t_0: Number) -> Number:
    """t = t₀ + γ₁/A_A, so γ₁ = A_A (t − t₀).

    While sign(β_j) = s_j, the norm grows from t₀ at the rate 1ᵀw_A = 1/A_A. A_A is the Notes' k_A.
    """
    return k_A * (t - t_0)


@equation("Stop (5)", "Stop (3)", "Efron 5.17")
def stop_at_norm(start: Point, direction: Direction, a: Array, t: Number) -> Point:
    """β = β⁽ᵏ⁾ + A_A (t − t₀) S_A w_A.

    The lasso solution of norm t, within the step that passes t. The active set is that of the step.
    """
    t_0 = abs(start.beta).sum()
    return update(start, direction, a, distance_to_norm(direction.k_A, t, t_0))


@equation("Stop (5) by pieces")
def share_to_norm(beta_0: Array, beta_1: Array, t: Number) -> Number:
    """The least τ in [0, 1] with ‖β₀ + τ(β₁ − β₀)‖₁ = t.

    Off the lasso a coefficient may cross 0 within a step, and Stop (5) fails. The norm is still linear
    between crossings, so the step is split there. It needs ‖β₀‖₁ < t ≤ ‖β₁‖₁.
    """
    crosses = np.sign(beta_0) * np.sign(beta_1) < 0
    before, t_0 = 0, abs(beta_0).sum()
    for cut in [*sorted(beta_0[crosses] / (beta_0 - beta_1)[crosses]), 1]:
        t_1 = abs((1 - cut) * beta_0 + cut * beta_1).sum()
        if t_1 >= t:
            return before + (cut - before) * (t - t_0) / (t_1 - t_0)
        before, t_0 = cut, t_1
    return 1  # t is the final norm, but for rounding


def cut_short(step: Step, t: Number, method: str) -> Step:
    """The part of a step that ends at norm t."""
    if method == "lasso" and step.line:
        direction, a, _ = step.line
        return step._replace(end=stop_at_norm(step.start, direction, a, t))
    share = share_to_norm(step.start.beta, step.end.beta, t)
    end = Point(*(old + share * (new - old) for old, new in zip(step.start, step.end, strict=True)))
    return step._replace(end=end)
