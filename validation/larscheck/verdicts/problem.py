"""What was to be solved, and what was offered as its answer."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import EPSILON, Array, Evidence
from larscheck.definitions.outcomes import Violation
from larscheck.definitions.registry import DEFINITIONS
from larscheck.definitions.standardise import gather
from larscheck.verdicts.printing import Printing


@dataclass(frozen=True, eq=False)
class Problem:
    """Two problems are equal if their numbers are, so that a truth can be looked up."""

    X: Array
    y: Array  # a matrix, if there are several responses
    method: str
    normalize: bool = False
    intercept: bool = False
    positive: bool = False
    t: float | None = None
    ncomp: int | None = None
    max_steps: int | None = None  # if only the start of a path is needed
    stored: Array | float = EPSILON["float64"]  # the ε of the type that each column, and then each response, came in
    exact: bool = False  # a column counts as dependent only if it is so exactly
    weights: Array | None = None
    l2: float = 0.0
    penalty_factor: Array | None = None
    lambdas: Array | None = None  # for a method that is solved anew at each

    def __post_init__(self) -> None:
        """Lists become arrays, and rows of weight 0 are dropped."""
        fields = vars(self)  # the class is frozen
        for name in ("weights", "penalty_factor", "lambdas"):
            if fields[name] is not None:
                fields[name] = np.array(fields[name], dtype=float)
        if self.weights is not None and not (kept := self.weights > 0).all():
            fields.update(X=self.X[kept], y=self.y[kept], weights=self.weights[kept])

    @property
    def definition(self) -> Definition:
        return DEFINITIONS[self.method]

    @property
    def value_eps(self) -> Array:
        """`stored`, with an entry for each column and then for each response."""
        return np.broadcast_to(self.stored, self.X.shape[1] + self.response_count)

    @property
    def response_count(self) -> int:
        return self.y.size // len(self.y)

    @property
    def factors(self) -> Array:
        return np.ones(self.X.shape[1]) if self.penalty_factor is None else self.penalty_factor

    @property
    def ridge_terms(self) -> Array:
        """The multiples of ‖β‖² that it adds to the sum of squares, but for 0 and ∞."""
        terms = np.array([self.l2]) if self.lambdas is None else self.lambdas
        return terms[(terms > 0) & (terms < np.inf)]

    @property
    def options(self) -> dict[str, Any]:
        """Those of `arbiter.solve`. The ones that are not set are left out."""
        names = ("t", "ncomp", "max_steps", "weights", "penalty_factor", "lambdas")
        options = {name: getattr(self, name) for name in names} | {
            "positive": self.positive or None,
            "l2": self.l2 or None,
        }
        habits = {"normalize": self.normalize, "intercept": self.intercept}
        return habits | {name: value for name, value in options.items() if value is not None}

    def evidence(self, X: Array, y: Array, eps: float) -> Evidence:
        """This problem with the empty model, from its X and y in any kind of number."""
        empty = np.zeros((1, X.shape[1], *y.shape[1:]), dtype=X.dtype)
        e = gather(X, y, empty, eps, self.normalize, self.intercept, self.positive, self.weights)
        return self.definition.with_penalties(e, self.options)

    def _key(self) -> tuple[object, ...]:
        values = vars(self) | {"stored": self.value_eps}  # one number means the same as that number for each column
        return self.X.shape, *(v.tobytes() if isinstance(v, np.ndarray) else v for v in values.values())

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._key() == other._key()


@dataclass(frozen=True)
class Answer:
    """Rows of β in the original units. Unless they are the models at `lambdas` or at `steps`, row 0 is the empty model.

    Several responses are a last axis of `beta` and `intercepts`.
    """

    beta: Array
    names: tuple[str, ...]
    intercepts: Array | None = None  # of the last rows; the empty model may lack one
    lambdas: Array | None = None
    responses: tuple[str, ...] = ()  # their names, if the problem has several
    steps: Array | None = None  # the true row that each is, or a place between two; for components, their number
    step_name: str = "step {:g}"
    printing: Printing | None = None  # of the values that these were converted from

    @property
    def is_sequence(self) -> bool:
        """Whether its rows are all the models in turn, and not separate ones."""
        return self.lambdas is None and self.steps is None

    def rows(self, chosen: list[int]) -> "Answer":
        """Some of the separate models."""
        parts = {name: getattr(self, name) for name in ("beta", "intercepts", "lambdas", "steps")}
        return replace(self, **{name: part[chosen] for name, part in parts.items() if part is not None})

    def of_response(self, k: int) -> "Answer":
        if self.beta.ndim == 2:
            return self
        intercepts = None if self.intercepts is None else self.intercepts[:, k]
        return replace(self, beta=self.beta[:, :, k], intercepts=intercepts, responses=(self.responses[k],))

    def named(self, violation: Violation) -> Violation:
        name = self.names[violation.variable - 1] if violation.variable else None
        part = self.of_response(violation.response - 1) if violation.response else self
        return replace(violation, name=name, place=part.place(violation.step))

    def place(self, row: int) -> str:
        if self.lambdas is not None:
            place = f"λ = {self.lambdas[row]:.6g}"
        else:
            place = f"step {row}" if self.steps is None else self.step_name.format(self.steps[row])
        return f"{place} of {self.responses[0]}" if len(self.responses) == 1 else place


@dataclass(frozen=True)
class Terms:
    """What the caller declares and demands. A declaration can explain an error, but never makes one pass."""

    dtype: str = "float64"
    tolerance: float | None = None
    digits: float | None = None
