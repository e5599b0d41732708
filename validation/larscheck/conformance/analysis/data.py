"""The user's own analysis: data, and the options of `larsref fit` and `larsref cv`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from larscheck.conformance.counterparts import DEFINITION_OF
from larscheck.conformance.datasets import MOST_COMPONENTS, Dataset
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.given import Given

PENALTIES = ("positive", "l2", "penalty_factor")


@dataclass(frozen=True)
class Folding:
    """The folds of cross-validation."""

    asked: dict[str, Any]  # the arguments of `larsref.cv` that make them
    labels: Array  # each row's fold, counted from 1; 0 if its weight is 0
    about: str


@dataclass(frozen=True, kw_only=True)
class Analysis(Dataset):
    """Each method has options of its own. So a comparison works on a copy in which `method` says whose they are."""

    by_method: dict[str, dict[str, Any]]  # the keywords that larsref gets besides those below, and cv's `mode`
    normalize: bool
    intercept: bool
    weights: Array | None
    digits: int | None
    folding: Folding
    test: tuple[Array, Array] | None = None  # X and y of the rows that are only predicted
    method: str = ""
    not_compared: list[str] = field(default_factory=list)  # the comparisons add what R has no counterpart for

    @property
    def own(self) -> dict[str, Any]:
        return self.by_method.get(self.method, {})

    @cached_property
    def given(self) -> Given:
        options = {name: value for name, value in self.own.items() if name in PENALTIES}
        options |= {"normalize": self.normalize, "intercept": self.intercept, "weights": self.weights}
        return Given(self.X, self.y, self.names, responses=self.responses, **options)

    @property
    def ncomp(self) -> int:
        """As many as were asked for, as far as R can follow."""
        return min(self.own.get("ncomp", MOST_COMPONENTS), components_in_r(self.given))

    @property
    def new_rows(self) -> Array:
        return super().new_rows if self.test is None else self.test[0]

    @property
    def folds(self) -> Array:
        return self.folding.labels

    def labels_of(self, method: str) -> list[str]:
        return [label for label in self.labels if DEFINITION_OF[label].name == method]

    def leave_out(self, sentence: str) -> None:
        if sentence not in self.not_compared:
            self.not_compared.append(sentence)


def components_in_r(given: Given) -> int:
    """pls refuses more than n − 1 components, and goes astray past the rank of X."""
    return int(np.clip(given.full_model.least_rank, 1, max(given.n - 1, 1)))
