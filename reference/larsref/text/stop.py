"""The stop where ‖β‖₁ first reaches a bound t, in the order of Stop.

Stop (1) and (2), the move and its greatest length, are `update` and `step_length` in lar.py.
"""

from collections.abc import Iterator

import numpy as np

from larsref.marks import equation
from larsref.text.exact import PathArithmetic
from larsref.text.lar import update
from larsref.text.symbols import Array, Number, Point, Refit, Step


@equation("Stop (4)")
def distance_to_norm(w_A: Array, t: Number, t_0: Number) -> Number:
    """t = t₀ + γ₁ 1ᵀw_A = t₀ + γ₁/A_A, so γ₁ = A_A (t − t₀).

    While sign(β_j) = s_j, the norm grows from t₀ at the rate 1ᵀw_A. A_A is the Notes' k_A.
    """
    A_A = 1 / w_A.sum()
    return A_A * (t - t_0)


@equation("Stop (5)", "Stop (3)", "Efron 5.17")
def stop_at_norm(step: Step, t: Number) -> Step:
    """β = β⁽ᵏ⁾ + A_A (t − t₀) S_A w_A.

    The part of a step that ends at norm t. It needs sign(β_j) = s_j throughout, as in the lasso.
    """
    t_0 = abs(step.start.beta).sum()
    gamma_1 = distance_to_norm(step.line.w_A, t, t_0)
    return step._replace(gamma=gamma_1, end=update(step.start, step.line, step.a, gamma_1))


@equation("Stop (5) by pieces")
def share_to_norm(beta_0: Array, beta_1: Array, t: Number) -> Number:
    """The least τ in [0, 1] with ‖β₀ + τ(β₁ − β₀)‖₁ = t.

    Off the lasso a coefficient may cross 0 within a step, and Stop (5) fails. The norm is still linear
    between crossings, so the step is split there. It needs ‖β₀‖₁ < t, and gives 1 if t is not reached.
    """
    crosses = np.sign(beta_0) * np.sign(beta_1) < 0
    before, t_0 = 0, abs(beta_0).sum()
    for cut in [*sorted(beta_0[crosses] / (beta_0 - beta_1)[crosses]), 1]:
        t_1 = abs((1 - cut) * beta_0 + cut * beta_1).sum()
        if t_1 >= t:
            return before + (cut - before) * (t - t_0) / (t_1 - t_0)
        before, t_0 = cut, t_1
    return 1


def keeps_signs(step: Step) -> bool:
    """Whether no active coefficient is against its sign s_j, at either end of the step."""
    return all((step.line.s * point.beta[step.A] >= 0).all() for point in (step.start, step.end))


def cut_short(step: Step | Refit, t: Number) -> Step | Refit:
    """The part of any step that ends at norm t."""
    if isinstance(step, Step) and keeps_signs(step):
        return stop_at_norm(step, t)
    share = share_to_norm(step.start.beta, step.end.beta, t)
    end = Point(*(old + share * (new - old) for old, new in zip(step.start, step.end, strict=True)))
    return step._replace(gamma=share * step.gamma, end=end) if isinstance(step, Step) else step._replace(end=end)


def until_norm(
    steps: Iterator[Step | Refit], t: Number, arithmetic: PathArithmetic = PathArithmetic()
) -> Iterator[Step | Refit]:
    """The steps of a path, up to the first point at which ‖β‖₁ = t > 0. The whole path, if there is none."""
    for step in steps:
        norm = abs(step.end.beta).sum()
        if arithmetic.equal(norm, t):
            yield step
            return
        if norm > t:
            yield cut_short(step, t)
            return
        yield step
