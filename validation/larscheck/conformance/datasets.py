"""The data that a report covers."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

import larsref
from larscheck.cases.hard_inputs import hard_input
from larscheck.conformance.counterparts import labels_for
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.given import Given
from larscheck.implementations import r

MAX_CELLS = 2_000_000  # R refits everything dozens of times
MOST_COMPONENTS, FOLDS = 64, 5
# The variants are many, and an elastic net has a step for each column, so they are tried only on data up to this size.
VARIANT_COLUMNS, VARIANT_CELLS = 50, 20_000
# The options that the variants are given. The weights are whole numbers, so that R can repeat rows instead.
WEIGHTS, L2, PENALTY_FACTORS = (1, 2, 3, 1, 4, 2, 0), 0.25, (1, 0.5, 2)
UNPENALISED, LEFT_OUT = 1, 4  # the columns whose factors are 0 and ∞, if X has so many
FROM_R = {
    "diabetes$x": "The diabetes data of Efron et al., standardised, from R's lars.",
    "diabetes$x2": "The same with squares and interactions, from R's lars.",
    "mtcars": "mpg on the other columns, from R.",
    "longley": "Employed on the other columns, from R. Strongly collinear.",
    "gasoline": "Octane on near-infrared spectra, from R's pls. More columns than rows.",
    "oliveoil": "Six sensory scores on five chemical measurements, from R's pls.",
}
WITH_VARIANTS = ("mtcars", "longley", "oliveoil")
SERUM, SERUM_ROWS = ["hdl", "ltg", "glu"], 90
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
    labels: tuple[str, ...] = labels_for(variants=False)  # of the comparisons to make
    hard: bool = False
    every_option: bool = False  # it is small and has no ties, so larsref's other options are tried on it too
    responses: tuple[str, ...] = ()  # their names, if there are several
    options: tuple[str, ...] = ()  # of a variant: those of weights, l2 and penalty_factor that it is given
    note: str = ""  # what the reader of the file left out
    asked: str = ""  # the user's options, as on the command line

    @cached_property
    def given(self) -> Given:
        n, p = self.X.shape
        factors = np.resize(PENALTY_FACTORS, p)
        factors[UNPENALISED : UNPENALISED + 1], factors[LEFT_OUT : LEFT_OUT + 1] = 0, np.inf
        values: dict[str, Any] = {"weights": np.resize(WEIGHTS, n).astype(float), "l2": L2, "penalty_factor": factors}
        chosen = {name: values[name] for name in self.options}
        return Given(self.X, self.y, self.names, normalize=not self.hard, responses=self.responses, **chosen)

    def option_in_words(self, name: str) -> str:
        values = WEIGHTS if name == "weights" else np.ravel(getattr(self.given, name))
        return ", ".join(f"{value:g}" for value in values) + ", and again in turn" * (name == "weights")

    @property
    def repeats_rows(self) -> bool:
        """Whether an R function that takes no weights gets each row as many times as its weight."""
        return "weights" in self.options

    def repeated(self, rows: Array) -> Array:
        """Each row as many times as its weight."""
        return np.repeat(rows, self.given.w.astype(int), axis=0) if self.repeats_rows else rows

    @property
    def ridge_lambdas(self) -> Array:
        """Around n, as the squared singular values are."""
        return len(self.y) * 4.0 ** np.arange(3, -6, -1)

    @property
    def lasso_lambdas(self) -> Array:
        """Down from ‖y‖, which bounds the correlations. A recording needs the same bytes everywhere, so powers of 2."""
        lambdas: Array = 2.0 ** (np.frexp(self.given.bare.bare_y_length)[1] - np.arange(1, 11))
        return lambdas

    @property
    def takes_variants(self) -> bool:
        return len(self.names) <= VARIANT_COLUMNS and self.X.size <= VARIANT_CELLS

    @property
    def ncomp(self) -> int:
        """R goes astray past the rank of X. One hard input shows that, and other data stays within it."""
        most = len(self.names) if self.hard else max(self.given.full_model.least_rank, 1)
        return min(self.given.n - 1, most, MOST_COMPONENTS)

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


def check_size(data: Dataset) -> None:
    if data.X.size > MAX_CELLS or len(data.y) < 3:
        n, p = data.X.shape
        raise ValueError(f"a report takes from 3 rows up to {MAX_CELLS:,} cells, not {n:,} × {p:,}")


def from_frame(name: str, about: str, X: Any, y: Any) -> Dataset:
    """y is a Series or, for several responses, a DataFrame."""
    responses = tuple(map(str, y.columns)) if y.ndim == 2 else ()
    columns = tuple(map(str, X.columns))
    data = Dataset(name, about, X.to_numpy(dtype=float), y.to_numpy(dtype=float), columns, responses=responses)
    return _labelled(data, variants=data.takes_variants)


def from_table(name: str, table: Any, asked: str) -> Dataset:
    """From what larsref's reader gives."""
    y = table.y
    about = f"The response is {y.name}." if y.ndim == 1 else f"The responses are {', '.join(y)}."
    return replace(from_frame(name, about, table.X, y), note=table.note, asked=asked)


def from_r(name: str) -> Dataset:
    R = r.call("dataset", name=name).value
    data = Dataset(name, FROM_R[name], R["X"], R["y"], tuple(R["names"]), responses=tuple(R["responses"]))
    return _labelled(data, variants=name in WITH_VARIANTS)


def shipped() -> list[Dataset]:
    columns, progression = larsref.datasets.diabetes()
    raw = from_frame("diabetes, raw", "The copy that ships with larsref.", columns, progression)
    about = f"Three serum measurements on the other columns, for the first {SERUM_ROWS} patients."
    few = columns.head(SERUM_ROWS)
    serum = from_frame("diabetes, serum", about, few.drop(columns=SERUM), few[SERUM])
    sets = [replace(data, every_option=True) for data in (raw, serum)]
    for name, label, about, source in HARD:
        X, y = hard_input(source)
        names = tuple(f"x{j + 1}" for j in range(X.shape[1]))
        sets.append(Dataset(name, about, X, y, names, (label,), hard=True))
    return sets


def everything() -> list[Dataset]:
    x, x2, *others = map(from_r, FROM_R)
    raw, *more = shipped()
    return [x, x2, raw, *others, *more]


def _labelled(data: Dataset, variants: bool) -> Dataset:
    return replace(data, labels=labels_for(variants=variants, several_responses=bool(data.responses)))
