"""What happens at the two ends of a traced step: who ties, who enters, who leaves, and what ends the step."""

import math
from typing import NamedTuple

import numpy as np

from larsref.arithmetic.tolerances import SAME_PACE
from larsref.results.path import LarsPath
from larsref.results.path_trace import LarsStep, StepwiseStep


class Events(NamedTuple):
    """Each field lists variables, by index."""

    entered: list[int]
    kept_out: list[int]  # tied at the start, but they do not enter, and then fall behind
    needless: list[int]  # tied at the start, but they do not enter, and yet stay tied
    stayed: list[int]  # their coefficients have reached 0, but they do not leave
    dropped: list[int]  # they leave with a coefficient of 0
    rested: list[int]  # they leave and keep their coefficient, as in stagewise
    caught_up: list[int]  # at the end
    reached_zero: list[int]  # at the end, in the lasso


def events(path: LarsPath, k: int) -> Events:
    """The events of step k, counted from 1."""
    assert path.trace is not None
    step = path.trace[k - 1]
    before = set(path.trace[k - 2].A.tolist() if k > 1 else ())
    active, start = set(step.A.tolist()), path.beta[k - 1]
    left = sorted(before - active)
    following = path.trace[k] if k < len(path.trace) else None
    has_drop = isinstance(step, LarsStep) and step.gamma_tilde < np.inf
    outside = sorted(_tied(path, step) - active - before)
    return Events(
        entered=sorted(active - before),
        kept_out=[j for j in outside if not _keeps_pace(step, j)],
        needless=[j for j in outside if _keeps_pace(step, j)],
        stayed=[j for j in sorted(active & before) if not start[j] and path.beta[k - 2][j]],
        dropped=[j for j in left if not start[j]],
        rested=[j for j in left if start[j]],
        caught_up=_caught_up(path, step, following),
        reached_zero=[j for j in sorted(active) if has_drop and start[j] and not step.beta[j]],
    )


def _tied(path: LarsPath, step: LarsStep | StepwiseStep) -> set[int]:
    """The arithmetic has made every tie exact."""
    return set(np.flatnonzero((step.c if path.positive else abs(step.c)) == step.C).tolist())


def _keeps_pace(step: LarsStep | StepwiseStep, j: int) -> bool:
    """Whether s_j a_j = k_A, for a tied variable outside A. In stepwise it is outside only if it is in the span."""
    if not isinstance(step, LarsStep):
        return True
    return math.isclose(np.sign(step.c[j]) * step.a[j], step.k_A, rel_tol=SAME_PACE)


def _caught_up(path: LarsPath, step: LarsStep | StepwiseStep, following: LarsStep | StepwiseStep | None) -> list[int]:
    if not isinstance(step, LarsStep):
        return []
    if following is None:
        return [int(step.candidates.argmin())] if step.gamma == step.gamma_hat else []
    # One that has been tied all along, with the same sign, has not caught up.
    along = {j for j in _tied(path, step) if step.c[j] * following.c[j] > 0}
    return sorted(_tied(path, following) - along)
