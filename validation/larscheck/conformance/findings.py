"""Weigh the two sides. The definition is the judge, and R is a witness: no list of its faults excuses a case."""

from typing import Any

import numpy as np

from larscheck.conformance.datasets import Dataset
from larscheck.conformance.model import Comparison, Finding, Quantity, Side
from larscheck.definitions.conditioning import may_stop_for_rounding
from larscheck.definitions.evidence import Array, Outcome
from larscheck.definitions.verify import Verdict
from larscheck.implementations.r import Reply
from larsref import Stop


def check_stop(fit: Any, X: Array) -> list[Outcome]:
    """The check of larsref's reason for stopping, if it blames rounding. Other fits need none."""
    if fit.stop != Stop.ROUNDING:
        return []
    return [may_stop_for_rounding(X, getattr(fit, "components", len(fit.beta) - 1))]


def side(verdict: Verdict, correct_digits: float | None, reply: Reply | None = None) -> Side:
    return Side(
        meets_definition=verdict.ok,
        error_ratio=float(f"{verdict.ratio:.3g}"),
        correct_digits=correct_digits,
        evidence=str(verdict.violations[0]) if verdict.violations else None,
        warnings=list(reply.warnings) if reply else [],
    )


def no_result(reply: Reply, beta: Array | None) -> Side | None:
    """R's side if it gave nothing to judge."""
    if beta is not None and np.isfinite(beta).all():
        return None
    evidence = reply.error or "its coefficients are not all finite"
    return Side(meets_definition=None, evidence=evidence, warnings=list(reply.warnings))


def conclude(data: Dataset, label: str, ours: Side, theirs: Side, quantities: list[Quantity]) -> Comparison:
    return Comparison(
        dataset=data.name,
        method=label,
        finding=_finding(ours, theirs, quantities, data.digits_needed),
        larsref=ours,
        r=theirs,
        digits_needed=data.digits_needed,
        quantities=quantities,
    )


def _finding(ours: Side, theirs: Side, quantities: list[Quantity], digits_needed: float) -> Finding:
    if not ours.meets_definition:
        return "larsref is wrong"
    if theirs.meets_definition is None:
        return "R fails"
    if all(q.matches is not False for q in quantities):
        return "agree"
    # On an ill-conditioned design, errors in the correlations that rounding explains are large in β.
    right, other = ours.correct_digits or 0, theirs.correct_digits or 0
    less_accurate = other < digits_needed and right >= other + 2
    if not theirs.meets_definition:
        return "R is less accurate" if less_accurate and other >= 3 else "R is wrong"
    return "R is less accurate" if less_accurate else "disagree"
