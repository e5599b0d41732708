"""The quantities of one comparison, as they are checked one after another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larscheck.conformance.judging import R_DIGITS
from larscheck.conformance.model import Finding, Quantity
from larscheck.definitions.digits import digits
from larscheck.definitions.figures.figure import Figure, Figures

Remark = tuple[Finding | None, str]  # a finding on a quantity, and the reason for it


class Ledger:
    def __init__(self) -> None:
        self.quantities: dict[str, Quantity] = {}

    def define(self, figures: Figures, prefix: str = "") -> None:
        """Hold larsref's values to their definitions."""
        for name, figure in figures.items():
            self.enter(prefix + name, figure.fault)

    def enter(self, name: str, fault: str | None) -> None:
        finding: Finding | None = "larsref is wrong" if fault else None
        self.quantities[name] = Quantity(name=name, meets_definition=not fault, finding=finding, note=fault)

    def compare(self, name: str, shared: float, explain: Callable[[], Remark]) -> None:
        """Record the digits shared with R. If they are few, `explain` must say why."""
        quantity = self.quantities.setdefault(name, Quantity(name=name))
        quantity.digits, quantity.matches = shared, shared >= R_DIGITS
        if quantity.matches or quantity.finding:
            return
        finding, quantity.note = explain()
        if finding in (None, "R is less accurate") and shared < 1:
            finding, quantity.note = "undecided", f"the two share no digit; {quantity.note}"
        quantity.finding, quantity.matches = finding, None if finding == "undecided" else finding is None

    def skip(self, name: str, reason: str) -> None:
        quantity = self.quantities.setdefault(name, Quantity(name=name))
        quantity.note = quantity.note or f"not compared with R: {reason}"


def shared_digits(theirs: Any, ours: Any, least_size: float = 0) -> float:
    """Relative to the largest value, or to `least_size` for a quantity that may well be 0."""
    theirs, ours = np.asarray(theirs, dtype=float), np.asarray(ours, dtype=float)
    return digits(theirs, ours, max(least_size, np.nanmax(abs(ours), initial=0)))


def by_own_beta(figure: Figure) -> Remark:
    """Both sides' β are right. So if R's value follows from R's β, the two differ only by the last digits of β."""
    if fault := figure.fault:
        return "disagree", f"R's value does not follow from R's β by the same definition: {fault}"
    return None, "each side's value follows from its own β, and the data fixes it no better"
