"""The models that --at picks from a fit, or from a cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from larsref.console.commands import one_of
from larsref.console.model import numbers
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.positions import MODES
from larsref.results.ridge import RidgeFit
from larsref.text.symbols import Array
from larsref.units import position

CRITERIA = ("cp", "aic", "bic")
RULES = ("best", "one-se", "one-sigma")


@dataclass(frozen=True)
class Models:
    """Several responses are a last axis of β, of the intercepts and of the predictions."""

    fit: Fit
    s: list[Any]  # the position of each model
    beta: Array  # a row for each
    predict: Callable[[Any], Array]  # gives a row for each row of X, and a column for each model

    @property
    def mode(self) -> str:
        """What s measures."""
        return str(self.s[0].mode)

    @property
    def labels(self) -> list[str]:
        return [f"{self.mode} {value:.7g}" for value in self.s]

    @property
    def intercept(self) -> Array:
        intercept: Array = self.predict(np.zeros((1, len(self.fit.names))))[0]
        return intercept


def parse(at: str) -> tuple[str, list[float] | None]:
    """`at` is MODE=VALUE,VALUE, or a word with no values."""
    word, equals, listed = (part.strip().lower() for part in at.partition("="))
    return word, numbers(f"--at {word}", [listed] if equals else None)


def of_fit(fit: Fit, at: str) -> Models:
    word, values = parse(at)
    if word in _modes(fit) and values:
        return _at(fit, word, values)
    if word == "all" and not values:
        return of_rows(fit, list(range(len(fit.beta))))
    if isinstance(fit, LarsPath) and word in CRITERIA and not values:
        return of_rows(fit, [fit.best_step(word)])
    raise ValueError(f"--at {at} does not apply to --method {fit.method}, which takes {forms(fit)}")


def forms(fit: Fit) -> str:
    """What --at may be for this fit, in words."""
    criteria = CRITERIA if isinstance(fit, LarsPath) else ()
    return one_of([*(f"{mode}=VALUE" for mode in _modes(fit)), *criteria, "all"])


def of_rows(fit: Fit, rows: list[int]) -> Models:
    """The models that are these rows of `fit.beta`."""
    return _at(fit, _modes(fit)[0], fit.lambda_[rows].tolist() if isinstance(fit, RidgeFit) else rows)


def of_cv(result: CrossValidation, at: str) -> Models:
    """`at` is one of `RULES`, or MODE=VALUE,VALUE. The models are those of the fit to all rows."""
    if "=" in at:
        return of_fit(result.fit, at)
    chosen = getattr(result, at.replace("-", "_"))
    if chosen is None:
        raise ValueError(f"--at {at} is for pls, simpls and pcr with one response")
    return Models(result.fit, [chosen], result.coef([chosen]), lambda X: result.predict(X, [chosen]))


def _at(fit: Any, mode: str, values: list[Any]) -> Models:
    if isinstance(fit, LarsPath | HybridFit):
        least, most = fit.span(mode)
        if outside := [value for value in values if not least <= value <= most]:
            raise ValueError(
                f"--at {mode}={outside[0]:g} is off the path, whose {mode} runs from {least:g} to {most:g}"
            )
    are_counts = mode in ("step", "ncomp") and all(float(value).is_integer() for value in values)
    s = [position(int(value) if are_counts else float(value), mode) for value in values]
    where = (s,) if isinstance(fit, ComponentFit) else (s, mode)
    return Models(fit, s, fit.coef(*where), lambda X: fit.predict(X, *where))


def _modes(fit: Fit) -> tuple[str, ...]:
    """The first is the one that names the rows of the fit."""
    if isinstance(fit, ComponentFit):
        return ("ncomp",)
    return ("lambda", "df") if isinstance(fit, RidgeFit) else MODES
