"""What every method provides, and what every fit takes from its data."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import fields
from typing import Any, Generic, NamedTuple, TypeVar

from larsref.arithmetic.numbers import to_float
from larsref.arithmetic.problem import Problem
from larsref.inputs import Data
from larsref.results.fit import Fit
from larsref.text.symbols import Array

Options = TypeVar("Options")


class Grid(NamedTuple):
    """The models that cross-validation compares."""

    mode: str  # what s measures
    s: Array


class Search(NamedTuple):
    """What cross-validation needs of a method."""

    whole: Fit  # to all rows
    refit: Callable[[Data], Fit]  # the same, to some of the rows
    grids: list[Grid]  # where there are several, it keeps the one with the least error


class Method(ABC, Generic[Options]):
    name: str
    options: Any  # a dataclass that checks its fields. The commands and cross-validation take what it takes.
    has_steps = True  # which `explain` can show
    takes_several = False  # responses

    @property
    def option_names(self) -> set[str]:
        return {field.name for field in fields(self.options)}

    @abstractmethod
    def fit(self, data: Data, options: Options) -> Fit: ...

    @abstractmethod
    def search(self, data: Data, options: Options, s: Any, mode: str | None) -> Search:
        """With the caller's grid s, or with default ones."""


def common_fields(data: Data, problem: Problem, options: Any, beta: Array, rss: Any) -> dict[str, Any]:
    """The fields that each Fit takes from its data, its options and its rows of scaled coefficients."""
    beta, intercept = problem.in_original_units(beta)
    tss = [one.y.dot(one.y) for one in problem.responses]
    return {
        "names": data.names,
        "named": data.named,
        "n": problem.n,
        "row_weights": None if data.weights is None else data.weights.astype(float),
        "options": options,
        "beta": to_float(beta),
        "precise_beta": beta if options.digits else to_float(beta),
        "intercept": to_float(intercept),
        "rss": to_float(rss),
        "tss": to_float(tss) if data.response_names else float(tss[0]),
        "y_mean": to_float(problem.y_mean) if data.response_names else float(problem.y_mean),
        "x_mean": to_float(problem.x_mean),
        "x_scale": to_float(problem.x_scale),
    }
