"""Decide the active set at a knot, however many variables tie there.

The sources assume one change at a time. In general the next direction solves one small problem over the
tied variables E: minimise ‖X_E d − r/Ĉ‖, with s_j d_j ≥ 0 for some of them. Those are none for LAR, the
ones with β_j = 0 for the lasso, and all for stagewise. The active set is where d is free to move.
"""

import numpy as np

from larsref.arithmetic.active import ActiveColumns
from larsref.arithmetic.numbers import Array, epsilon
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import TIE
from larsref.marks import equation
from larsref.text.lar import Point

Signs = dict[int, int]  # s_j by j


@equation("Efron 3.12")
def settle(X_A: ActiveColumns, tied: Signs, here: Point, noise: Array, problem: Problem, method: str) -> Signs:
    """min ‖X_E d − r/Ĉ‖ over the tied set E, with s_j d_j ≥ 0 where the method asks it.

    Brings tied variables into X_A, and returns those that stay out or are put out. For stagewise this is
    the projection of u_A on the cone of the columns s_j x_j. With one entrant and nothing to put out, it is
    A ← A ∪ {ĵ}. The method is Lawson and Hanson's for non-negative least squares.
    """
    if method == "lar":
        return {j: s_j for j, s_j in tied.items() if not X_A.add(j, s_j)}

    def would_overtake(j: int) -> bool:  # s_j c_j(γ̄) > 0: its correlation falls more slowly than Ĉ
        return bool(here.C * (1 - waiting[j] * problem.X[:, j].dot(X_A.X_G_inv_1)) > noise[j])

    waiting, tried, changed = dict(tied), set(), True
    while waiting and changed:
        changed = False
        for j in list(waiting):
            # In exact arithmetic no attempt comes twice. Rounding must not make one.
            if would_overtake(j) and (attempt := (j, X_A.A.tobytes())) not in tried:
                tried.add(attempt)
                feasible = X_A.G_inv_1
                if X_A.add(j, waiting[j]):
                    del waiting[j]
                    changed = True
                    # A lone lasso entrant that would overtake is sure to move with its sign.
                    if method != "lasso" or len(tied) > 1 or X_A.G_inv_1[-1] <= 0:
                        bound = here.beta == 0 if method == "lasso" else problem.lengths > 0
                        waiting |= _put_out(X_A, np.append(feasible, 0), bound, problem.lengths)
    return waiting


def _put_out(X_A: ActiveColumns, feasible: Array, bound: Array, lengths: Array) -> Signs:
    """Move from feasible weights towards G⁻¹1, and remove each bound variable whose weight reaches 0."""
    out: Signs = {}
    while True:
        w = X_A.G_inv_1
        shares = w * lengths[X_A.A]
        blocked = (bound[X_A.A] & (shares <= TIE * epsilon(w) * abs(shares).sum())).nonzero()[0]
        if not len(blocked):
            return out
        reached = [feasible[i] / (feasible[i] - w[i]) if w[i] < 0 else 1 for i in blocked]
        first = blocked[np.argmin(reached)]
        feasible = np.delete(np.maximum(feasible + min(reached) * (w - feasible), 0), first)
        j = int(X_A.A[first])
        out[j] = int(X_A.s[first])
        X_A.remove(j)
