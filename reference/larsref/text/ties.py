"""Which variables are active after a knot, however many tie there.

The sources assume one change at a time: the variable that has caught up enters or, in the lasso, the one whose
coefficient has reached 0 leaves. When several change at once, some of those that tie must stay out.

In general the next direction solves one small problem over the tied variables. A variable is *bound* if its
coefficient may move only in the direction of s_j. The active set is right when two things hold:

- every bound variable inside it has a weight w_j above 0;
- no tied variable outside it would overtake the active ones.

With one change at a time, mending whichever of these fails is just what the sources do.
"""

import numpy as np

from larsref.marks import equation
from larsref.text.exact import ActiveSet
from larsref.text.symbols import Array, Signs


@equation("Efron 3.12")
def choose_active(X_A: ActiveSet, tied: Signs, bound: Array) -> None:
    """min ‖X_E d − r/Ĉ‖ over the tied set E, with s_j d_j ≥ 0 for the bound variables.

    The active set is where d is free to move. For stagewise this is the projection of u_A on the cone of the
    columns s_j x_j. The method is Lawson and Hanson's for non-negative least squares.
    """
    waiting = bring_in(X_A, tied, bound)
    while (j := first_to_overtake(X_A, waiting)) is not None:
        waiting |= bring_in(X_A, {j: waiting.pop(j)}, bound)


def bring_in(X_A: ActiveSet, entrants: Signs, bound: Array) -> Signs:
    """Add the entrants, then take out bound variables until each that is left has a weight above 0.

    The weights move in a straight line from the old G⁻¹1 towards the new one, and the first to reach 0 on the
    way leaves. Say that they go from (2, 1, 0) towards the goal (−2, −3, 9). The first would reach 0 at a share of
    1/2 of the way, and the second at 1/4. So the second leaves, and the rest go on from (1, 9/4) to a new goal.

    Returns the variables that were taken out, and the entrants that lay in the span of the others.
    """
    weights = X_A.G_inv_1
    for j, s_j in entrants.items():
        X_A.add(j, s_j)  # A ← A ∪ {ĵ}
    out = {j: s_j for j, s_j in entrants.items() if X_A.inactive[j]}
    while blocked := (bound[X_A.A] & (X_A.G_inv_1 <= 0)).nonzero()[0].tolist():
        goal = X_A.G_inv_1
        weights = np.concatenate([weights, 0 * goal[len(weights) :]])  # an entrant starts from 0
        share, i = min((weights[i] / (weights[i] - goal[i]) if weights[i] > 0 else 0, i) for i in blocked)
        j = int(X_A.A[i])
        weights = (weights + share * (goal - weights))[X_A.A != j]
        out[j] = int(X_A.s[i])
        X_A.remove(j)  # A ← A − {j̃}, as in Efron 3.6
    return out


def first_to_overtake(X_A: ActiveSet, waiting: Signs) -> int | None:
    for j in sorted(waiting):
        if X_A.overtakes(j, waiting[j]):
            return j
    return None
