"""Forward stepwise regression, of Notes §2.1. It is also known as orthogonal matching pursuit."""

from collections.abc import Iterator

from larsref.marks import equation
from larsref.text.exact import PathArithmetic
from larsref.text.lar import correlations, empty_model, greatest_correlation, least_squares_on, most_correlated
from larsref.text.symbols import Array, Point, Refit


@equation("Notes §2.1 stepwise")
def stepwise_steps(X: Array, y: Array, arithmetic: PathArithmetic = PathArithmetic()) -> Iterator[Refit]:
    """A ← A ∪ {j : |c_j| = Ĉ}, then ŷ ← ỹ_A.

    Add the variable most correlated with the residual, and go all the way to least squares. This is not
    selection by the fall in RSS. It ends within rank(X) steps.
    """
    X_A = arithmetic.active_set(X)
    here = arithmetic.correct_fit(empty_model(X, y))
    while here.C > 0:
        for j, s_j in most_correlated(here.c, here.C, X_A.inactive).items():
            X_A.add(j, s_j)
        beta, r = least_squares_on(X_A, here)
        c = correlations(X, r)
        end = arithmetic.correct_fit(Point(beta, r, c, greatest_correlation(c)))
        yield Refit(here, X_A.A, end)
        here = end
