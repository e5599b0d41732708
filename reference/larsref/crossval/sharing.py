"""How a fold, which has fewer rows, finds the model that a position names on the path of all rows."""

from typing import Any

from larsref.results.fit import Fit
from larsref.results.grid import path_of


def fold_factor(mode: str, fold: Fit, whole: Fit) -> float:
    """What s is multiplied by in the fold. It is such that repeating every row would leave the model as it is.

    Sums over the rows, such as Xᵀr, grow with their number n, and the length of a column grows with √n. So with
    columns of length 1 both λ and the norm grow with √n. With unscaled columns λ grows with n, and the norm does
    not grow. glmnet and scikit-learn share λ in this way.
    """
    if mode not in ("lambda", "norm") or path_of(whole) is None:
        return 1
    share = total_weight(fold) / total_weight(whole)
    if whole.options.normalize:
        return float(share**0.5)
    return share if mode == "lambda" else 1


def final_norm(fold: Any, whole: Fit) -> float:
    """The norm at the end of the fold's path, of which its fractions are shares, in the units of all rows."""
    path = path_of(fold)
    assert path is not None
    return float(path.norm[-1]) / fold_factor("norm", fold, whole)


def total_weight(fit: Fit) -> float:
    return fit.n if fit.row_weights is None else float(fit.row_weights.sum())
