"""Forward stepwise regression, as R's lars defines it."""

from collections.abc import Iterator

from larsref.arithmetic.active import ActiveColumns
from larsref.arithmetic.problem import Problem
from larsref.arithmetic.tolerances import REFRESH_FALL
from larsref.marks import equation
from larsref.text.lar import Point, correlations, least_squares_on
from larsref.text.loop import Step, begin, leaders


@equation("Notes §2.1 stepwise")
def stepwise_steps(problem: Problem) -> Iterator[Step]:
    """A ← A ∪ {j : |c_j| = Ĉ}, then ŷ ← ỹ_A.

    Add the variable most correlated with the residual, and go all the way to least squares. This is not
    selection by the fall in RSS. It ends within rank(X) steps.
    """
    X_A = ActiveColumns(problem)
    here, tied, drift = begin(problem, positive=False)
    while tied:
        start = here
        for j, s_j in tied.items():
            X_A.add(j, s_j)
        beta, r = least_squares_on(X_A, here.beta, here.r)
        c = correlations(problem.X, r) * (X_A.barrier == 0)
        C, tied = leaders(c * (not X_A.is_full), drift.c_noise, positive=False)
        if not X_A.is_full and C * REFRESH_FALL < drift.C:  # the noise has fallen too, and may hide less
            drift.measure(Point(beta, r, c, abs(c).max()), X_A)
            C, tied = leaders(c, drift.c_noise, positive=False)
        here = Point(beta, r, c, C)
        yield Step(start, here, X_A.A, X_A.take_changes(), None)
