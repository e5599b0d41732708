"""The mark that ties a function to a statement of the sources."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MARKED: dict[tuple[str, ...], Callable[..., Any]] = {}


def equation(*ids: str) -> Callable[[Function], Function]:
    """Record the function under its id and its aliases, and return it as it is: a mark costs nothing.

    The first paragraph of its docstring is the formula and the rest the meaning.
    """

    def mark(function: Function) -> Function:
        MARKED[ids] = function
        return function

    return mark
