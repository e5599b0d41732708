"""Compare one quantity of R's with larsref's. They match if they share the digits that the data allow."""

from typing import Any

import numpy as np

from larscheck.conformance.datasets import Dataset
from larscheck.conformance.model import Quantity
from larscheck.definitions.digits import digits
from larscheck.implementations.r import Reply


def compared(data: Dataset, name: str, found: float) -> Quantity:
    """A quantity on which the two sides were `found` to share this many digits."""
    return Quantity(name=name, digits=found, matches=found >= data.digits_needed)


def match(data: Dataset, name: str, theirs: Any, ours: Any, scale: float | None = None) -> Quantity:
    return compared(data, name, digits(np.asarray(theirs, dtype=float), np.asarray(ours, dtype=float), scale))


def unanswered(names: list[str], reply: Reply) -> list[Quantity]:
    return [Quantity(name=name, note=f"R gives no result: {reply.error}") for name in names]
