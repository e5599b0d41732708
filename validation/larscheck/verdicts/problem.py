"""What was to be solved, and what was offered as its answer."""

from dataclasses import dataclass, replace

import numpy as np

from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, Array, Violation
from larscheck.definitions.registry import DEFINITIONS


@dataclass(frozen=True, eq=False)
class Problem:
    """Two problems are equal if their numbers are, so that a truth can be looked up."""

    X: Array
    y: Array
    method: str
    normalize: bool = False
    intercept: bool = False
    positive: bool = False
    t: float | None = None
    ncomp: int | None = None
    max_steps: int | None = None  # if only the start of a path is needed
    stored: Array | float = EPSILON["float64"]  # the ε of the type that each column, and then y, came in
    exact: bool = False  # a column counts as dependent only if it is so exactly

    @property
    def definition(self) -> Definition:
        return DEFINITIONS[self.method]

    @property
    def value_eps(self) -> Array:
        """`stored`, with an entry for each column and a last one for y."""
        return np.broadcast_to(self.stored, self.X.shape[1] + 1)

    def _key(self) -> tuple[object, ...]:
        return self.X.shape, *(v.tobytes() if isinstance(v, np.ndarray) else v for v in vars(self).values())

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._key() == other._key()


@dataclass(frozen=True)
class Answer:
    """Rows of β in the original units. Unless they are solutions at `lambdas`, row 0 is the empty model."""

    beta: Array
    names: tuple[str, ...]
    intercepts: Array | None = None  # of the last rows; the empty model may lack one
    lambdas: Array | None = None

    def named(self, violation: Violation) -> Violation:
        name = self.names[violation.variable - 1] if violation.variable else None
        return replace(violation, name=name, place=self.place(violation.step))

    def place(self, row: int) -> str:
        return f"step {row}" if self.lambdas is None else f"λ = {self.lambdas[row]:.6g}"


@dataclass(frozen=True)
class Terms:
    """What the caller declares and demands. A declaration can explain an error, but never makes one pass."""

    dtype: str = "float64"
    tolerance: float | None = None
    digits: float | None = None
