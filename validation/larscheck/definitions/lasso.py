"""The lasso path.

At each λ, a right β minimises ½‖y − Xβ‖² + λ‖β‖₁. With the correlations c = Xᵀ(y − Xβ), that is so exactly when
c_j = λ sign(β_j) wherever β_j ≠ 0, and |c_j| ≤ λ elsewhere. These are the KKT conditions. So the path is that
of LAR, except that a coefficient may not cross 0: its variable leaves instead. With `positive`, β ≥ 0 as well.

The fit Xβ at each λ is unique. β is unique too if the tied columns are linearly independent. Otherwise they may
share their coefficients in any way that keeps the signs.
"""

import numpy as np

from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import THRESHOLD, Array, Evidence, Outcome, Property
from larscheck.definitions.paths import PathDefinition, count_changes
from larscheck.definitions.segments import Segments, check_segments
from larsref import LarsPath

LASSO_SIGNS = Property("lasso-signs", "Efron 3.1", "a lasso coefficient has the sign of its correlation")
KKT = Property("kkt", "Stop L(λ)", "c_j = λ sign(β_j) where β_j ≠ 0, and |c_j| ≤ λ elsewhere")


class Lasso(PathDefinition):
    name = "lasso"
    options = ("t", "positive", "lambdas")
    r_names = (name,)
    counterparts = (Counterpart(name, "path", name, plotted=True), Counterpart("L1 stop", "stop", name))
    cv_mode = "fraction"
    norm_can_fall = False
    whole = KKT

    def check_steps(self, e: Evidence, cut_short: bool) -> list[Outcome]:
        path = Segments(e, not_zero)
        return [*check_segments(path), lasso_signs(path)]

    def check_at_lambdas(self, e: Evidence, lambdas: Array) -> list[Outcome]:
        return [solves_lasso(e, lambdas)]

    def duality_gaps(self, e: Evidence, lambdas: Array) -> Array:
        """The objective less that of the dual, at the residual shrunk until no |c_j| is above λ."""
        r = e.y - e.beta @ e.X.T
        C = (e.c if e.positive else abs(e.c)).max(axis=1)
        dual = r * np.where(C > lambdas, lambdas / C, 1)[:, None]
        objective = (r * r).sum(axis=1) / 2 + lambdas * abs(e.beta).sum(axis=1)
        gaps: Array = objective - dual @ e.y + (dual * dual).sum(axis=1) / 2
        return np.where(e.positive & (e.beta < 0).any(axis=1), np.inf, gaps)

    def branches(self, e: Evidence, t: float | None) -> bool:
        """Even where β is not unique, its norm is."""
        return False

    def changes_singly(self, path: LarsPath, at_top: Array) -> bool:
        """A drop is a change too. A coefficient that touches 0 and stays active is a tie."""
        entered, left = count_changes(path)
        active = path.df[:-1]
        touches = (np.count_nonzero(path.beta[:-1], axis=1) != active - left).any()
        return bool((entered + left == 1).all() and (at_top == active + entered).all() and not touches)


LASSO = Lasso()


def not_zero(path: Segments) -> Array:
    """A variable is active in a segment if it has a coefficient at either end."""
    return (path.size(path.beta[:-1]) > THRESHOLD) | (path.size(path.beta[1:]) > THRESHOLD)


def lasso_signs(path: Segments) -> Outcome:
    """With the shared checks of segments, these are the KKT conditions at every λ."""
    before, after = np.maximum(path.s * path.beta[:-1], 0), path.s * path.beta[1:]
    wrong = np.minimum(np.minimum(path.s * path.beta[:-1], after), 0)
    ratios = path.size(wrong)
    if not path.e.positive:  # the sign is free where the correlation is 0
        crossing = np.where(after < 0, before / (before - after), 0)
        c_there = path.c[:-1] + crossing * np.diff(path.c, axis=0)
        ratios = np.minimum(ratios, abs(c_there) / path.unit)
    return LASSO_SIGNS.judge(ratios, 0, path.s * wrong, 1, path.e.used)


def solves_lasso(e: Evidence, lambdas: Array) -> Outcome:
    """Row k is the lasso solution at lambdas[k]."""
    level = lambdas[:, None]
    signs = np.sign(e.beta) * (abs(e.beta) * e.lengths > THRESHOLD * e.fit_unit)
    allowed = np.where(signs, signs * level, np.clip(e.c, -np.inf if e.positive else -level, level))
    ratios = abs(e.c - allowed) / e.c_unit
    if e.positive:
        ratios = np.maximum(ratios, -e.beta * e.lengths / e.fit_unit)
    return KKT.judge(ratios, allowed, e.c, 0, np.arange(len(e.lengths)))
