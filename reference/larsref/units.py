"""A position on a path is a step, a fraction, a norm or a λ. This keeps one from being read as another."""

from typing import Any

import numpy as np


class Position:
    """A number that remembers what it measures. Cross-validation's choices are such numbers."""

    mode: str


class _WholePosition(Position, int):
    pass


class _RealPosition(Position, float):
    pass


def position(value: int | float, mode: str) -> Any:
    number = (_WholePosition if isinstance(value, int) else _RealPosition)(value)
    number.mode = mode
    return number


def check_mode(name: str, values: Any, mode: str) -> None:
    """Refuse a position that measures something else than `mode`."""
    for other in _known_modes(values):
        if other != mode:
            raise ValueError(f"{name} was chosen in mode {other!r}, so it cannot be read in mode {mode!r}")


def mode_of(s: Any, mode: str | None) -> str:
    """What s measures: the caller's `mode`, or the one that s remembers or, for integers, steps."""
    if mode is None:
        known = _known_modes(s)
        if known and len(known) == np.size(s):  # every value remembers a mode
            mode = known[0]
        elif are_integers(s):
            mode = "step"
        else:
            raise ValueError(
                "s is not of type int, so say what it measures: pass mode='fraction', 'norm', 'lambda' or 'step'"
            )
    if mode == "ncomp":
        raise ValueError("s was chosen as a number of components, which is not a position on a path")
    check_mode("s", s, mode)
    return mode


def are_integers(s: Any) -> bool:
    """By type, not by value: 1.0 may be a fraction or a λ."""
    return np.asarray(s).dtype.kind in "iu"


def _known_modes(values: Any) -> list[str]:
    listed = values if isinstance(values, list | tuple) else [values]
    return [value.mode for value in listed if isinstance(value, Position)]
