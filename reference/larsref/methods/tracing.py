"""A step's working as the floats that a trace keeps."""

import numpy as np

from larsref.arithmetic.numbers import to_float
from larsref.arithmetic.tolerances import AT_THE_END
from larsref.results.path_trace import LarsStep, StepwiseStep
from larsref.text.lar import distance_to_least_squares
from larsref.text.symbols import Array, Number, Refit, Step, Variant


def trace_of(step: Step | Refit, variant: Variant) -> LarsStep | StepwiseStep:
    c, C, beta = to_float(step.start.c), float(step.start.C), to_float(step.end.beta)
    if not isinstance(step, Step):
        return StepwiseStep(c, C, step.A, beta)
    line = step.line
    gamma_bar = distance_to_least_squares(step.start.C, line.k_A)

    def if_in_time(gamma: Number) -> float:
        """What would happen only past least squares does not happen."""
        return float(gamma) if gamma == step.gamma or gamma < gamma_bar else np.inf

    gamma_hat = if_in_time(step.gamma_hat)
    return LarsStep(
        c=c,
        C=C,
        A=line.A,
        s=line.s.astype(int),
        k_A=float(line.k_A),
        w_A=to_float(line.w_A),
        u_A=to_float(line.u_A),
        a=to_float(step.a),
        candidates=_candidates(step, gamma_bar, variant) if gamma_hat < np.inf else np.full(len(c), np.inf),
        gamma_hat=gamma_hat,
        gamma_tilde=if_in_time(step.gamma_tilde),
        gamma_bar=float(gamma_bar),
        gamma=float(step.gamma),
        beta=beta,
    )


def _candidates(step: Step, gamma_bar: Number, variant: Variant) -> Array:
    """When each inactive variable would catch up if it were the only one, or ∞ if not before least squares."""
    times = np.full(len(step.a), np.inf)
    for s in (1,) if variant.positive else (1, -1):
        top, bottom = step.start.C - s * step.start.c, step.line.k_A - s * step.a
        (j,) = ((top > 0) & (top < (1 - AT_THE_END) * gamma_bar * bottom)).nonzero()
        times[j] = np.minimum(times[j], to_float(top[j] / bottom[j]))
    times[step.A] = np.inf
    return times
