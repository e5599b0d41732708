"""The forms in which an answer reaches the judge: whole, saved short, or with a precision declared."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from studies.verdicts.model import Answer

DIGITS = range(6, 16)
FEW_DIGITS = (2, 3, 4, 5)
DECIMALS = (2, 4, 6, 8, 10)
TOLERANCES = (1e-8, 1e-6, 1e-4, 1e-2)  # up to the most that verify takes


def every_form(answer: Answer) -> list[Answer]:
    return [
        answer,
        *(with_digits(answer, digits) for digits in (*FEW_DIGITS, *DIGITS)),
        *(with_decimals(answer, decimals) for decimals in DECIMALS),
        *(with_tolerance(answer, tolerance) for tolerance in TOLERANCES),
        as_float32(answer),
    ]


def some_forms(answer: Answer, rng: Generator) -> list[Answer]:
    """The answer whole, saved short in one way, and with one declaration."""
    short = [with_digits(answer, rng.choice([*FEW_DIGITS, *DIGITS])), with_decimals(answer, rng.choice(DECIMALS))]
    declared = [as_float32(answer), with_tolerance(answer, rng.choice(TOLERANCES))]
    return [answer, short[rng.integers(2)], declared[rng.integers(2)]]


def with_digits(answer: Answer, digits: int) -> Answer:
    return _saved(answer, f"{digits}digits", lambda value: float(f"{value:.{digits}g}"))


def with_decimals(answer: Answer, decimals: int) -> Answer:
    return _saved(answer, f"{decimals}decimals", lambda value: float(f"{value:.{decimals}f}"))


def as_float32(answer: Answer) -> Answer:
    return replace(_saved(answer, "float32", lambda value: float(np.float32(value))), dtype="float32")


def with_tolerance(answer: Answer, tolerance: float) -> Answer:
    return replace(answer, name=f"{answer.name}+tolerance{tolerance:g}", tolerance=float(tolerance), result=None)


def _saved(answer: Answer, how: str, save: Callable[[float], float]) -> Answer:
    save_all = np.vectorize(save)
    with np.errstate(invalid="ignore", over="ignore"):  # a failed solver's NaN and inf stay what they are
        intercepts = None if answer.intercepts is None else save_all(answer.intercepts)
        beta = save_all(answer.beta)
    return replace(answer, name=f"{answer.name}+{how}", beta=beta, intercepts=intercepts, result=None)
