"""Coefficients that were offered for a data set, with all that was said about them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.model import Model
from larscheck.identify.units import Sample, column_scales, own_scaling
from larscheck.verdicts.excuses import ENOUGH
from larscheck.verdicts.judge import COARSEST_PRINTED
from larscheck.verdicts.printing import Printing, printing_of
from larscheck.verdicts.problem import Answer, Problem, Terms
from larsref.inputs import Data


class Claim(NamedTuple):
    """Where each row is said to be."""

    mode: str  # one of the modes of `larsref.tables.model_labels`
    values: Array
    option: str | None = None  # the one that says so, if it is not the table's own labels


def as_keywords(options: dict[str, Any]) -> str:
    """An option with the value `...` is only named."""
    return ", ".join(f"{name}=" + ("" if value is ... else repr(value)) for name, value in options.items())


@dataclass(frozen=True, eq=False)
class Offer:
    data: Data
    answer: Answer  # the numbers as they were given
    terms: Terms
    claim: Claim | None = None
    grid: bool | None = None  # whether the rows are separate models and not a whole sequence, if that was said
    library: str | None = None  # if the labels show it
    t: float | None = None
    ncomp: int | None = None
    complete: bool = True
    penalty_factor: Array | None = None
    spell: Callable[[dict[str, Any]], str] = as_keywords  # writes options as the user would pass them

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.data.y, self.data.weights)

    @cached_property
    def printing(self) -> Printing:
        with np.errstate(all="ignore"):
            return printing_of(self.answer.beta)

    @property
    def near(self) -> float:
        """The distance within which a row may pass."""
        return ENOUGH + min(self.printing.relative, COARSEST_PRINTED)

    def problem(self, convention: Model) -> Problem:
        """What was to be solved, if the fit had this convention. Options of other methods are left out."""
        data, takes = self.data, DEFINITIONS[convention.method].options
        own: dict[str, Any] = {"t": self.t, "ncomp": self.ncomp, "penalty_factor": self.penalty_factor}
        own = {name: value for name, value in own.items() if name in takes}
        own |= {"l2": convention.l2, "positive": convention.positive, "weights": data.weights, "stored": data.stored}
        X = data.X / self._spreads(convention) if convention.scale_by_sd else data.X
        normalize = convention.normalize and not convention.scale_by_sd
        return Problem(X, data.y, convention.method, normalize, convention.intercept, **own)

    def answer_to(self, convention: Model) -> Answer:
        """The rows in the units of that problem's columns."""
        answer = self.in_original_units(convention)
        return self._times(answer, self._spreads(convention)) if convention.scale_by_sd else answer

    def in_original_units(self, convention: Model) -> Answer:
        if not convention.per_scaled_column:
            return self.answer
        centred = convention.intercept or convention.scale_by_sd
        answer = self._times(self.answer, 1 / self._scales(convention.per_scaled_column, centred))
        return self._uncentred(answer) if convention.intercept else answer

    def _spreads(self, convention: Model) -> Array:
        return self._scales(own_scaling(convention.is_ridge or convention.has_components), centred=True)

    def _scales(self, scaling: str, centred: bool) -> Array:
        return self._lengths[centred] / self.sample.column_length(scaling)

    @cached_property
    def _lengths(self) -> dict[bool, Array]:
        return {centred: column_scales(self.data.X, self.data.weights, centred, 1) for centred in (False, True)}

    def _times(self, answer: Answer, factors: Array) -> Answer:
        """The products have more digits than were printed, but are no surer."""
        beta = answer.beta * (factors[:, None] if answer.responses else factors)
        return replace(answer, beta=beta, printing=Printing(self.printing.digits, 0, self.printing.relative))

    def _uncentred(self, answer: Answer) -> Answer:
        """Columns that were scaled are often centred too, as by StandardScaler. Their intercept is then ȳ."""
        if answer.intercepts is None:
            return answer
        x_mean, y_mean = (np.average(side, axis=0, weights=self.data.weights) for side in (self.data.X, self.data.y))
        other = answer.intercepts - np.tensordot(answer.beta, x_mean, (1, 0))
        is_y_mean = abs(answer.intercepts - y_mean).max() < abs(answer.intercepts - other).max() / 2
        return replace(answer, intercepts=other) if is_y_mean else answer
