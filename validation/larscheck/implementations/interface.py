"""The one interface between the grader and whatever it grades. Request and Answer are also the JSON lines."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import TracebackType
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from larscheck.cases.question import FEATURES, Question
from larscheck.definitions.evidence import Array
from larscheck.definitions.registry import METHODS
from larscheck.identify.units import SCALINGS
from larscheck.verdicts.arguments import as_floats, as_rows, check_terms
from larscheck.verdicts.excuses import ENOUGH
from larsref.inputs import check_choice

Failure = Literal["error", "crash", "hang", "bad-output", "endless-output", "bad-result", "changed-input"]

Number = float | None  # null stands for NaN
Table = list[list[Number]] | list[list[list[Number]]] | list[Number] | float
TABLES = ("beta", "intercept", "lambdas", "predictions", "scores", "loadings")
FORMS = {
    **dict.fromkeys(TABLES, "numbers, in a list or a list of rows"),
    "order": "a list of whole numbers",
    "converged": "true or false",
    "warnings": "a list of strings",
}


class Declaration(BaseModel):
    """What an implementation does. Whatever it lacks counts as unsupported, never as passed."""

    model_config = ConfigDict(frozen=True)

    methods: tuple[str, ...]
    features: tuple[str, ...] = ()  # with "lambdas", it solves the lasso at given λ and makes no path
    intercept: bool = False  # it always centres
    normalize: bool = False  # it always scales the columns to a common length
    scaling: str | None = None  # one of SCALINGS, if t, λ and l2 apply to other columns than larsref's
    mean_loss: bool = False  # its λ and l2 go with the sum of squares over n
    one_model: bool = False  # it answers with the model at one t, λ or number of components
    dtype: str = "float64"
    tolerance: float | None = None
    digits: float | None = None  # how many it must get right, if not the usual five

    def checked(self) -> Self:
        for method in self.methods or [""]:
            check_choice("method", method, METHODS)
        for feature in self.features:
            check_choice("a supported feature", feature, FEATURES)
        if self.scaling is not None:
            check_choice("scaling", self.scaling, SCALINGS)
        check_terms(self.dtype, self.tolerance, self.digits)
        return self.model_copy(update={"normalize": self.normalize or self.scaling is not None})

    @property
    def is_imprecise(self) -> bool:
        return self.dtype != "float64" or self.tolerance is not None

    @property
    def allowed_error(self) -> float:
        return ENOUGH if self.digits is None else float(10.0**-self.digits)

    @property
    def habits(self) -> dict[str, Any]:
        """The keywords of `larscheck.check` that declare the same. A function's parameters declare its features."""
        implied = {"normalize"} if self.scaling else set()
        return self.model_dump(exclude={"methods", "features", *implied}, exclude_defaults=True)

    def may_leave_undecided(self, kind: str) -> bool:
        """A degenerate case may be beyond any solver. But a declaration must never be what lets a run pass."""
        return kind != "ordinary" and not self.is_imprecise

    def flags(self) -> list[str]:
        """The options of `larscheck check` that declare the same, but for the methods."""
        return [word for feature in self.features for word in ("--supports", feature)] + as_flags(self.habits)


def as_flags(habits: dict[str, Any]) -> list[str]:
    """Keywords of `larscheck.check` as options of the command."""
    flags = []
    for name, value in habits.items():
        flags += [f"--{name.replace('_', '-')}"] + ([] if value is True else [str(value)])
    return flags


class _Versioned(BaseModel):
    version: Literal[1] = 1  # a newer field goes only to a program that has declared it, so this stays as it is


class Request(Question, _Versioned):
    """One problem. Fields that do not apply are left out of the line."""

    @classmethod
    def of(cls, question: Question) -> Self:
        """Only the question itself, without what a case says of its answer."""
        return cls.model_construct(**{name: getattr(question, name) for name in Question.model_fields})

    def rows(self, beta: Any) -> Array:
        """An answer as an array of finite numbers. Raises ValueError if its rows have the wrong shape."""
        p, responses = len(self.X[0]), tuple(f"y{k + 1}" for k in range(self.responses or 0))
        if p == 1:  # the JSON of R, Octave and MATLAB drops an axis of length 1
            beta = as_floats(beta, "beta")
            if beta.ndim < 2 + bool(responses):
                beta = np.expand_dims(np.atleast_2d(beta) if responses else np.atleast_1d(beta), 1)
        return as_rows(beta, p, responses)

    def answer(self, result: Any) -> "Answer":
        """What a Python function returned: β, or a dictionary with the fields of an answer.

        Raises ValueError if it is neither.
        """
        fields = {"beta": result}
        if isinstance(result, Mapping):
            fields = {name: value for name, value in result.items() if value is not None}
        if unknown := [name for name in fields if name not in (*TABLES, "order", "converged")]:
            raise ValueError(f"a result may have {', '.join(TABLES)}, order and converged, but not {unknown[0]!r}")
        for name in fields.keys() - {"converged"}:
            fields[name] = as_floats(fields[name], name).tolist()
        try:
            return Answer(id=self.id, **fields)
        except ValidationError as error:
            field = str(error.errors()[0]["loc"][0])
            raise ValueError(f"{field} must be {FORMS[field]}") from None


class Answer(BaseModel):
    """A result, an error, or why the request is unsupported. A result has beta or order, and whatever else it likes."""

    model_config = ConfigDict(ser_json_inf_nan="constants")

    id: str
    beta: Table | None = None
    order: list[int] | int | None = None  # the variables as they first enter, counting from 0
    intercept: Table | None = None  # for each row of beta
    lambdas: Table | None = None  # for each row of beta
    predictions: Table | None = None  # for each row of beta, one for each row of X
    scores: Table | None = None  # n × ncomp
    loadings: Table | None = None  # p × ncomp
    error: str | None = None
    unsupported: str | None = None
    converged: bool | None = None  # false if it knows that it stopped too soon
    warnings: list[str] | None = None
    failure: Failure = Field(default="error", description="The kind of error; the grader sets it.")

    @field_validator("warnings", mode="before")
    @classmethod
    def _listed(cls, warnings: Any) -> Any:
        """R's JSON drops the list around a single string."""
        return [warnings] if isinstance(warnings, str) else warnings

    @property
    def is_empty(self) -> bool:
        return (self.beta, self.order, self.error, self.unsupported) == (None,) * 4 and self.converged is not False


class Implementation(ABC):
    name: str
    declaration: Declaration
    versions: dict[str, str] = {}  # noqa: RUF012 (replaced, never changed)
    target: tuple[str, ...] = ()  # how `larscheck check` names it, if it can
    is_python = False  # only a Python function can be called in several ways

    @abstractmethod
    def solve(self, request: Request) -> Answer:
        """Whatever the subject does, this returns."""

    def close(self) -> None:  # noqa: B027 (most have nothing to release)
        """Release what it holds."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()
