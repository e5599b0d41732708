"""Weigh the two sides. The definition is the judge, and R is a witness: no list of its faults excuses a case."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import numpy as np

from larscheck import arbiter
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.model import Comparison, Finding, Quantity, Side
from larscheck.conformance.witness import NOT_RECORDED, Witness
from larscheck.definitions.digits import digits
from larscheck.definitions.evidence import Array
from larscheck.definitions.verify import Verdict, verify
from larscheck.implementations.r import Reply
from larsref import Stop

# n·p·min(n, p). The arbiter takes more, but a report runs it six times and should not take minutes.
ARBITER_WORK = 2_000_000


@dataclass
class Bench:
    """One dataset and its fits, each made once."""

    data: Dataset
    r: Witness
    fits: dict[str, Any] = field(default_factory=dict)
    truths: dict[str, Callable[[], Any]] = field(default_factory=dict)
    r_betas: dict[str, Array] = field(default_factory=dict)  # for the plots
    r_cp: dict[str, Array] = field(default_factory=dict)

    def fit(self, method: str) -> Any:
        if method not in self.fits:
            self.fits[method] = self._solver(method, digits=None)()
        return self.fits[method]

    def start_arbiter(self, pool: Executor) -> None:
        """Have the pool run the arbiter's fits while this process compares, unless they are quick."""
        if ARBITER_WORK / 20 < self._work <= ARBITER_WORK:
            for method in dict.fromkeys(label.split()[0] for label in self.data.methods if label != "L1 stop"):
                self.truths[method] = pool.submit(self._solver(method, arbiter.DIGITS)).result

    def truth(self, method: str) -> Any:
        """The arbiter's fit, or None if the data is too large."""
        if self._work > ARBITER_WORK:
            return None
        return self.truths.setdefault(method, cache(self._solver(method, arbiter.DIGITS)))()

    @property
    def _work(self) -> int:
        return int(self.data.X.size * min(self.data.X.shape))

    def _solver(self, method: str, digits: int | None) -> Callable[[], Any]:
        data = self.data
        return partial(arbiter.solve, data.named, None, method, digits=digits, ncomp=data.ncomp, **data.options)

    def ask(self, function: str, **arguments: Any) -> Reply:
        return self.r.call(function, **{"X": self.data.X, "y": self.data.y} | arguments)

    def compared(self, name: str, found: float) -> Quantity:
        return Quantity(name=name, digits=found, matches=found >= self.data.digits_needed)

    def match(self, name: str, theirs: Any, ours: Any, scale: float | None = None) -> Quantity:
        return self.compared(name, digits(np.asarray(theirs, dtype=float), np.asarray(ours, dtype=float), scale))

    def excuse_by_folds(
        self,
        quantities: list[Quantity],
        inputs: Array,
        labels: Array,
        method: str,
        r_beta: Callable[[Array, Array], Reply],
        normalize: bool = True,
        ncomp: int | None = None,
    ) -> list[Quantity]:
        """Cross-validation may differ if, in some fold, R is wrong or β is not unique. Ours must be right in all."""
        if all(q.matches for q in quantities):
            return quantities
        note = None
        options: dict[str, Any] = {"normalize": normalize, "intercept": True, "ncomp": ncomp}
        for label in np.unique(labels):
            X, y = inputs[labels != label], self.data.y[labels != label]
            ours, theirs = arbiter.solve(X, y, method, digits=None, **options), r_beta(X, y)
            complete = ours.stop != Stop.ROUNDING
            if theirs.error == NOT_RECORDED or not verify(X, y, ours.beta, method, complete=complete, **options):
                return quantities
            if theirs.error or not np.isfinite(theirs.value).all():
                note = note or f"in fold {label:g} R gives no result"
            elif not (verdict := verify(X, y, theirs.value, method, **options)):
                note = note or f"in fold {label:g} R's {verdict.violations[0]}"
            else:
                rows = len(theirs.value) if ncomp or theirs.value.shape == ours.beta.shape else 1
                if not self.match("β", theirs.value[-rows:] * ours.x_scale, ours.beta[-rows:] * ours.x_scale).matches:
                    note = note or f"in fold {label:g} both meet the definition, but it does not fix β"
        return [q if q.matches or not note else Quantity(name=q.name, note=note) for q in quantities]

    def conclude(self, method: str, ours: Side, theirs: Side, quantities: list[Quantity]) -> Comparison:
        return Comparison(
            dataset=self.data.name,
            method=method,
            finding=self._finding(ours, theirs, quantities),
            larsref=ours,
            r=theirs,
            digits_needed=self.data.digits_needed,
            quantities=quantities,
        )

    def _finding(self, ours: Side, theirs: Side, quantities: list[Quantity]) -> Finding:
        if not ours.meets_definition:
            return "larsref is wrong"
        if theirs.meets_definition is None:
            return "R fails"
        if all(q.matches is not False for q in quantities):
            return "agree"
        # On an ill-conditioned design, errors in the correlations that rounding explains are large in β.
        right, other = ours.correct_digits or 0, theirs.correct_digits or 0
        less_accurate = other < self.data.digits_needed and right >= other + 2
        if not theirs.meets_definition:
            return "R is less accurate" if less_accurate and other >= 3 else "R is wrong"
        return "R is less accurate" if less_accurate else "disagree"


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


def unanswered(names: list[str], reply: Reply) -> list[Quantity]:
    return [Quantity(name=name, note=f"R gives no result: {reply.error}") for name in names]
