"""Differences that no declaration covers, but that one line in an adapter would mend."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.grading.results import CaseResult
from larscheck.grading.units import Units, sample_of
from larscheck.identify.units import column_scales
from larscheck.implementations.interface import Answer, Declaration, Request
from larscheck.verdicts.arguments import as_floats
from larscheck.verdicts.excuses import FAR


@dataclass(frozen=True)
class Mend:
    fact: str  # what the implementation does
    advice: str
    beta: Callable[[Array, Request, Declaration], dict[str, Array]] | None = None  # gives β, and any intercept
    first_variable: int = 0  # in the order of entry
    units: Units = Units()  # noqa: RUF009 (it cannot be changed)
    is_by_column: bool = False  # it depends on how the columns are scaled

    def answer(self, given: Answer, request: Request, declared: Declaration) -> Answer:
        """What the mended adapter would have answered."""
        mended: dict[str, Any] = {}
        if self.beta and given.beta is not None:
            with np.errstate(all="ignore"):
                parts = self.beta(as_floats(given.beta, "beta"), request, declared)
            # What it made from the old β would be made anew.
            mended = {"intercept": None, "predictions": None} | {name: part.tolist() for name, part in parts.items()}
        if given.order is not None:
            mended["order"] = (np.atleast_1d(given.order) - self.first_variable).tolist()
        if given.lambdas is not None:
            mended["lambdas"] = (as_floats(given.lambdas, "lambdas") / self.units.lambdas).tolist()
        return given.model_copy(update=mended)


def _in_original_units(beta: Array, request: Request, declared: Declaration) -> dict[str, Array]:
    weights = None if request.weights is None else np.array(request.weights)
    length = sample_of(request).column_length(declared.scaling or "length")
    scales = column_scales(np.array(request.X), weights, declared.intercept, length)
    return {"beta": beta / (scales[:, None] if request.responses else scales)}


def _intercept_apart(beta: Array, request: Request, declared: Declaration) -> dict[str, Array]:
    rows = beta if beta.ndim == 2 + bool(request.responses) else beta[None]
    return {"intercept": rows[:, 0], "beta": rows[:, 1:]}


NO_MEND = Mend("", "")
PER_SCALED_COLUMN = Mend(
    "its β is that of the scaled columns",
    "In the adapter, divide each β_j by what its column was divided by.",
    _in_original_units,
    is_by_column=True,
)
SHAPES = [
    Mend("its order counts from 1", "In the adapter, subtract 1.", first_variable=1),
    Mend(
        "its β has a row for each variable",
        "In the adapter, transpose β.",
        lambda beta, *_: {"beta": np.moveaxis(beta, -1, 0)},
    ),
    Mend(
        "the first column of its β is the intercept",
        "In the adapter, return that column apart, as `intercept`.",
        _intercept_apart,
    ),
]


def _penalty_mend(names: tuple[str, ...], factor: float) -> Mend:
    """A half in front of the loss or of a penalty is a matter of taste, and gives a factor of 2."""
    symbols = " and ".join(name.replace("lambdas", "λ") for name in names)
    fact = f"for the same model it has {symbols} {'twice' if factor > 1 else 'half'} as large"
    advice = f"In the adapter, multiply any {symbols} that it is given by {factor:g}."
    advice += f" Divide any λ that it returns by {factor:g}." * ("lambdas" in names)
    return Mend(fact, advice, units=Units(**dict.fromkeys(names, factor)))


PENALTIES = [
    _penalty_mend(names, factor) for names in (("lambdas",), ("l2",), ("lambdas", "l2")) for factor in (2, 0.5)
]


def mends_to_try(failed: list[CaseResult], has_penalty: bool) -> list[Mend]:
    mends = [PER_SCALED_COLUMN, *_constant_factor(failed)]
    if any(result.cause == "bad-result" for result in failed):
        mends += SHAPES
    return mends + PENALTIES * has_penalty


def _constant_factor(failed: list[CaseResult]) -> list[Mend]:
    """The factor between the last rows of the answers and the true ones, if it is the same for most."""
    pairs = [(each.example.observed, each.example.expected) for each in failed if each.example]
    last_rows = [(np.ravel(given[-1]), np.ravel(true[-1])) for given, true in pairs if given and np.any(true[-1])]
    with np.errstate(all="ignore"):
        ratios = np.array([given @ true / (true @ true) for given, true in last_rows])
        factor = float(np.median(ratios)) if len(ratios) else 1.0
        is_constant = (abs(ratios / factor - 1) < FAR).sum() > len(ratios) / 2
    if not is_constant or abs(factor - 1) < FAR:
        return []
    fact, advice = f"its β is {factor:.6g} times the right one", f"In the adapter, divide β by {factor:.6g}."
    return [Mend(fact, advice, lambda beta, *_: {"beta": beta / factor})]
