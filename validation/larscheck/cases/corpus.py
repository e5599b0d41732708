"""The frozen corpus. corpus.jsonl has a line for each design, with the cases that use it.

Inputs are stored, never redrawn, and an id keeps its meaning for good. The expected values are the arbiter's.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from larscheck.definitions.registry import DEFINITIONS, METHODS
from larscheck.verdicts.problem import Problem
from larscheck.verdicts.truth import find_truth
from larsref import LarsPath
from larsref.output import write_whole

CORPUS = Path(__file__).with_name("corpus.jsonl")

Kind = Literal["ordinary", "degenerate"]
if TYPE_CHECKING:  # a type checker cannot read a Literal that is made at run time
    MethodName = str
else:
    MethodName = Literal[METHODS]


class Expected(BaseModel):
    beta: list[list[float]] = Field(description="A row for each knot or component; row 0 is the empty model.")
    lambdas: list[float] | None = Field(None, description="For paths, max |Xᵀ(y − Xβ)| at each knot.")
    unique: bool = Field(
        description="False where other β are right too: on a path those with the same fit Xβ, and in PCR those for "
        "another choice among equal singular values."
    )


class Case(BaseModel):
    """X and y are to be used as they are: nothing is centred or scaled."""

    id: str
    method: MethodName
    kind: Kind = Field(description="Degenerate data has ties, lost rank, extreme scales or bad conditioning.")
    tags: list[str]
    catches: str = Field(description="The fault that this case shows up.")
    X: list[list[float]]
    y: list[float]
    ncomp: int | None = None
    t: float | None = Field(None, description="Stop where ‖β‖₁ reaches t.")
    positive: bool | None = Field(None, description="Keep β ≥ 0.")
    expected: Expected

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(include={"ncomp", "t", "positive"}, exclude_none=True)


class _Line(BaseModel):
    version: Literal[1] = 1
    X: list[list[float]]
    y: list[float]
    cases: list[dict[str, Any]]


@cache
def corpus() -> tuple[Case, ...]:
    lines = map(_Line.model_validate_json, CORPUS.read_bytes().splitlines())
    return tuple(Case(X=line.X, y=line.y, **case) for line in lines for case in line.cases)


def select(methods: Sequence[str], patterns: Sequence[str] = ()) -> list[Case]:
    """The cases of these methods and, if patterns such as "*/tie-*" are given, whose ids match one."""
    cases = [case for case in corpus() if case.method in methods]
    for pattern in patterns:
        if not any(fnmatchcase(case.id, pattern) for case in cases):
            raise ValueError(f"no case of {', '.join(methods)} has the id {pattern!r}")
    return [case for case in cases if not patterns or any(fnmatchcase(case.id, p) for p in patterns)]


def make_case(
    name: str, method: str, X: Any, y: Any, kind: Kind, tags: list[str], catches: str, **options: Any
) -> Case:
    """A case with the true answer, which the definition must have certified."""
    X, y = np.array(X, dtype=float), np.array(y, dtype=float)
    if "ncomp" in DEFINITIONS[method].options:
        options.setdefault("ncomp", min(X.shape))
    truth = find_truth(Problem(X, y, method, **options))
    if not truth.is_known:
        raise ArithmeticError(f"{method}/{name}: {truth.established}")
    fit = truth.fit
    lambdas = fit.lambda_.tolist() if isinstance(fit, LarsPath) else None
    expected = Expected(beta=(fit.beta + 0.0).tolist(), lambdas=lambdas, unique=truth.unique)
    described = {"id": f"{method}/{name}", "method": method, "kind": kind, "tags": tags, "catches": catches}
    return Case.model_validate(described | options | {"X": X.tolist(), "y": y.tolist(), "expected": expected})


def freeze(*cases: Case) -> None:
    """Add cases that share one design to the corpus."""
    if taken := {case.id for case in cases} & {case.id for case in corpus()}:
        raise ValueError(f"the id {taken.pop()!r} is taken, and ids are permanent")
    if any((case.X, case.y) != (cases[0].X, cases[0].y) for case in cases):
        raise ValueError("cases that are frozen together must share X and y")
    own = [case.model_dump(exclude={"X", "y"}, exclude_none=True) for case in cases]
    line = _Line(X=cases[0].X, y=cases[0].y, cases=own).model_dump_json()
    write_whole(CORPUS, CORPUS.read_bytes() + line.encode() + b"\n")
    corpus.cache_clear()
