"""Write Python for a user to run. Their names and paths go in only through repr, so they stay text."""

import math
from collections.abc import Iterable
from typing import Any

WIDTH = 100


def call(function: str, *arguments: str, **options: str | None) -> str:
    """The arguments are code. An option that is None is left out."""
    given = [f"{name}={value}" for name, value in options.items() if value is not None]
    return f"{function}({', '.join([*arguments, *given])})"


def unless(default: Any, value: Any) -> str | None:
    """An option for `call` that is left out where it has its default."""
    return None if value == default else repr(value)


def listed(values: Iterable[Any]) -> str:
    """A list of names or numbers, on as many lines as it needs."""
    lines = [""]
    for value in values:
        word = "np.inf" if value == math.inf else repr(value)
        if lines[-1] and len(lines[-1] + word) > WIDTH:
            lines.append("")
        lines[-1] += f"{word}, "
    return "[" + "\n    ".join(line.rstrip() for line in lines).removesuffix(",") + "]"


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]
