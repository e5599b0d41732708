"""A file for each method: its options, its run through `larsref.text`, and its grid for cross-validation.

This is the one list of methods. paths.py and components.py hold what the methods of one family share.
"""

from typing import Any

from larsref.inputs import check_choice
from larsref.methods import lar, lasso, pcr, pls, ridge, stagewise, stepwise
from larsref.methods.method import Method
from larsref.methods.paths import PathMethod

ALL: dict[str, Method[Any]] = {
    each.METHOD.name: each.METHOD for each in (lasso, lar, stagewise, stepwise, pls, pcr, ridge)
}
PATHS = {name: method for name, method in ALL.items() if isinstance(method, PathMethod)}
TRACED = {name: method for name, method in ALL.items() if method.has_steps}


def find(name: str) -> Method[Any]:
    check_choice("method", name, ALL)
    return ALL[name]


__all__ = ["ALL", "PATHS", "TRACED", "find", "pcr", "pls", "ridge"]
