"""The data that a report covers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

import larsref
from larscheck.cases.hard_inputs import hard_input
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array, Evidence, gather
from larscheck.implementations import r
from larsref.inputs import Data

MOST_COMPONENTS = 64
FROM_R = {
    "diabetes$x": "The diabetes data of Efron et al., standardised, from R's lars.",
    "diabetes$x2": "The same with squares and interactions, from R's lars.",
    "mtcars": "mpg on the other columns, from R.",
    "longley": "Employed on the other columns, from R. Strongly collinear.",
    "gasoline": "Octane on near-infrared spectra, from R's pls. More columns than rows.",
}
# The report's name for each, the comparison to make, what it shows, and its name among the hard inputs.
HARD = [
    ("three-way tie", "lasso", "Three variables tie and only two may enter.", "tie_must_not_enter"),
    ("double drop", "lasso", "Two coefficients reach 0 at once.", "double_drop"),
    ("duplicate column", "lasso", "The first column comes twice.", "duplicate_df"),
    ("tiny y", "lasso", "Ordinary data, with y in units of 1e-11.", "tiny_y"),
    ("stagewise tie", "forward.stagewise", "A tie at a knot.", "stagewise_wrong"),
    ("zero weight", "forward.stagewise", "A tied variable gets weight 0.", "stagewise_hang"),
    ("orthogonal X", "pls oscorespls", "One component is exact.", "pls_orthogonal_exact"),
    ("rank 2 of 3", "pcr", "More components than rank.", "rank_2_of_3"),
]


@dataclass(frozen=True)
class Dataset:
    """Hard inputs are centred but not scaled, and only their fits are compared."""

    name: str
    about: str
    X: Array
    y: Array
    names: tuple[str, ...]
    labels: tuple[str, ...] = tuple(COUNTERPARTS)  # of the comparisons to make
    hard: bool = False

    @property
    def options(self) -> dict[str, Any]:
        return {"normalize": not self.hard, "intercept": True}

    @property
    def ncomp(self) -> int:
        return min(len(self.y) - 1, len(self.names), MOST_COMPONENTS)

    @property
    def named(self) -> Data:
        return Data(self.X, self.y, self.names, named=False)

    @property
    def new_rows(self) -> Array:
        """Points between the first rows, to predict."""
        rows: Array = (self.X[:-1] + self.X[1:])[:8] / 2
        return rows

    def evidence(self, beta: Array) -> Evidence:
        return gather(self.X, self.y, beta, EPSILON["float64"], **self.options)

    @cached_property
    def singular_values(self) -> Array:
        """Of the standardised X, down to its rank."""
        d: Array = np.linalg.svd(self.evidence(np.zeros((1, len(self.names)))).X, compute_uv=False)
        return d[: np.count_nonzero(d > THRESHOLD * EPSILON["float64"] * d[0])]

    @cached_property
    def digits_needed(self) -> float:
        """What is left after a Gram matrix, as R uses, has squared the condition number κ. At least 3."""
        d = self.singular_values
        kappa = d[0] / d[-1] if len(d) else 1
        return round(max(3.0, -float(np.log10(THRESHOLD * EPSILON["float64"] * kappa**2))), 1)


def from_frame(name: str, about: str, X: Any, y: Any) -> Dataset:
    return Dataset(name, about, X.to_numpy(dtype=float), y.to_numpy(dtype=float), tuple(X.columns))


def from_r(name: str) -> Dataset:
    data = r.call("dataset", name=name).value
    return Dataset(name, FROM_R[name], data["X"], data["y"], tuple(data["names"]))


def shipped() -> list[Dataset]:
    sets = [from_frame("diabetes, raw", "The copy that ships with larsref.", *larsref.datasets.diabetes())]
    for name, label, about, source in HARD:
        X, y = hard_input(source)
        names = tuple(f"x{j + 1}" for j in range(X.shape[1]))
        sets.append(Dataset(name, about, X, y, names, (label,), hard=True))
    return sets


def everything() -> list[Dataset]:
    x, x2, *others = map(from_r, FROM_R)
    raw, *hard = shipped()
    return [x, x2, raw, *others, *hard]
