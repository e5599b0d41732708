"""The data that a report covers."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

import larsref
from larscheck.cases.hard_inputs import hard_input
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.given import Given
from larscheck.implementations import r

MOST_COMPONENTS, FOLDS = 64, 5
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
    """Hard inputs are centred but not scaled, and are not cross-validated."""

    name: str
    about: str
    X: Array
    y: Array
    names: tuple[str, ...]
    labels: tuple[str, ...] = tuple(COUNTERPARTS)  # of the comparisons to make
    hard: bool = False
    every_option: bool = False  # it is small and has no ties, so larsref's other options are tried on it too

    @cached_property
    def given(self) -> Given:
        return Given(self.X, self.y, self.names, normalize=not self.hard)

    @property
    def ncomp(self) -> int:
        """R goes astray past the rank of X. One hard input shows that, and other data stays within it."""
        most = len(self.names) if self.hard else max(self.given.full_model.least_rank, 1)
        return min(len(self.y) - 1, most, MOST_COMPONENTS)

    @property
    def new_rows(self) -> Array:
        """Points between the first rows, to predict."""
        rows: Array = (self.X[:-1] + self.X[1:])[:8] / 2
        return rows

    @property
    def folds(self) -> Array:
        """Each row's fold. The rows are dealt out in turn, so the folds need no random numbers."""
        return np.arange(len(self.y)) % FOLDS + 1

    @property
    def sha256(self) -> str:
        return hashlib.sha256(np.column_stack([self.X, self.y]).astype("<f8").tobytes()).hexdigest()


def from_frame(name: str, about: str, X: Any, y: Any) -> Dataset:
    return Dataset(name, about, X.to_numpy(dtype=float), y.to_numpy(dtype=float), tuple(map(str, X.columns)))


def from_r(name: str) -> Dataset:
    data = r.call("dataset", name=name).value
    return Dataset(name, FROM_R[name], data["X"], data["y"], tuple(data["names"]))


def shipped() -> list[Dataset]:
    raw = from_frame("diabetes, raw", "The copy that ships with larsref.", *larsref.datasets.diabetes())
    sets = [replace(raw, every_option=True)]
    for name, label, about, source in HARD:
        X, y = hard_input(source)
        names = tuple(f"x{j + 1}" for j in range(X.shape[1]))
        sets.append(Dataset(name, about, X, y, names, (label,), hard=True))
    return sets


def everything() -> list[Dataset]:
    x, x2, *others = map(from_r, FROM_R)
    raw, *hard = shipped()
    return [x, x2, raw, *others, *hard]
