"""The options of a glmnet fit. It stores none of them, so they come from its call or else from its coefficients."""

from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.saved.data import Data
from larscheck.saved.plan import Rows
from larscheck.saved.r_calls import Unknown, argument, required
from larscheck.saved.rvalue import Malformed, RValue, literal
from larscheck.verdicts.arguments import MOST_TOLERANCE

DEFAULT_THRESH = 1e-7


class Penalty(NamedTuple):
    alpha: float
    standardize: bool
    inferred: list[str]  # the arguments that the call gives as variables


def is_positive(call: RValue) -> bool:
    """Whether the coefficients were kept at 0 or above. larsref has no other limits."""
    lower, upper = required(call, "lower.limits"), required(call, "upper.limits")
    positive = lower is not None and not lower.any()
    for name, limits in (("lower.limits", None if positive else lower), ("upper.limits", upper)):
        if limits is not None and np.isfinite(limits).any():
            raise ValueError(f"it was fitted with {name}. The only limit that can be repeated is lower.limits = 0")
    return positive


def tolerance(call: RValue, beta: Array) -> float:
    """How far glmnet may leave a correlation from where it belongs, relative to ‖x_j‖‖y‖.

    It stops after a round in which no variable moves the fit by more than √thresh of ‖y‖. Each move disturbs the
    correlations of the variables before it by at most that much.
    """
    given = argument(call, "control")["thresh"] or argument(call, "thresh")
    values = literal(given) if given else None
    thresh = DEFAULT_THRESH if values is None else float(values.min())
    return min(max(int(beta.any(axis=0).sum()), 1) * thresh**0.5, MOST_TOLERANCE)


def penalty_factors(call: RValue, data: Data, has_intercept: bool) -> Array | None:
    """As ?glmnet says: those left out count as 1, and then all are divided by their mean."""
    p = data.X.shape[1]
    given, excluded = required(call, "penalty.factor"), required(call, "exclude")
    factors = np.ones(p) if given is None else given
    if len(factors) != p:
        raise Malformed(call["penalty.factor"].place)
    is_out = np.isinf(factors) | np.isin(np.arange(p) + 1, [] if excluded is None else excluded)
    factors = np.where(is_out, 1, factors)
    if not has_intercept:  # glmnet leaves out a constant column even then
        is_out |= data.column_sd() == 0
    factors = np.where(is_out, np.inf, factors / factors.mean())
    return None if (factors == 1).all() else factors


def find_penalty(call: RValue, data: Data, rows: Rows, lambdas: Array, factors: Array | None) -> Penalty:
    given = {name: argument(call, name) for name in ("alpha", "standardize")}
    known = {name: literal(value) if value else np.ones(1) for name, value in given.items()}
    alpha, standardize = (None if value is None else float(value.item()) for value in known.values())
    inferred = [name for name, value in known.items() if value is None]
    if alpha is not None and standardize is not None:
        return Penalty(min(max(alpha, 0), 1), bool(standardize), inferred)

    trials = []
    for scaled in (True, False) if standardize is None else (bool(standardize),):
        balance = _Balance.of(data, rows, lambdas, factors, scaled)
        if not balance.gap.size:
            raise Unknown(inferred[0])
        share = balance.shortest_alpha() if alpha is None else alpha
        trials.append((balance.error(share), Penalty(share, scaled, inferred)))
    error, penalty = min(trials, key=lambda trial: trial[0])
    if error > tolerance(call, rows.beta):
        raise Unknown(inferred[0])
    return penalty


class _Balance(NamedTuple):
    """At each coefficient that is not 0, the correlation balances the penalty. That is linear in alpha:

    x_jᵀr/n = λ f_j (alpha · s_j sign β_j + (1 − alpha) · s_j² β_j/s_y),  or  gap = alpha · slope.
    """

    gap: Array
    slope: Array

    @classmethod
    def of(cls, data: Data, rows: Rows, lambdas: Array, factors: Array | None, standardize: bool) -> "_Balance":
        X, y = data.arrays
        if rows.intercept.any():
            X, y = X - data.mean(X), y - data.mean(y)
        s_y, s = data.mean(y**2) ** 0.5, data.column_sd() if standardize else 1
        correlations = (data.w * (y - rows.beta @ X.T)) @ X / data.w.sum()
        level = lambdas[:, None] * (1 if factors is None else np.where(factors < np.inf, factors, 0))
        lasso, ridge = level * s * np.sign(rows.beta), level * s**2 * rows.beta / s_y
        k, j = rows.beta.nonzero()
        unit = data.mean(X**2)[j] ** 0.5 * s_y
        return cls((correlations - ridge)[k, j] / unit, (lasso - ridge)[k, j] / unit)

    def error(self, alpha: float) -> float:
        return float(np.mean((self.gap - alpha * self.slope) ** 2) ** 0.5)

    def shortest_alpha(self) -> float:
        """The one with the fewest decimals that balances about as well as any."""
        best = float(np.clip(self.gap @ self.slope / (self.slope @ self.slope or 1), 0, 1))
        rounded = (round(best, decimals) for decimals in range(16))
        return next((alpha for alpha in rounded if self.error(alpha) <= 2 * self.error(best)), best)
