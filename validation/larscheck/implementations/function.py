"""A Python function as an implementation, called in this process."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from larscheck.implementations.interface import FEATURES, Answer, Declaration, Failure, Implementation, Request
from larscheck.verdicts.arguments import as_rows

Fit = Callable[..., Any]


def parameters(fit: Fit) -> set[str]:
    try:
        return set(inspect.signature(fit).parameters)
    except ValueError:  # compiled functions may have no signature
        return set()


def features_of(fit: Fit) -> tuple[str, ...]:
    """A function declares a feature by having a parameter of that name."""
    return tuple(name for name in FEATURES if name in parameters(fit))


class Function(Implementation):
    """`fit(X, y)`, or `fit(X, y, ncomp)`, with any of method, t, positive and lambdas that it names."""

    def __init__(self, fit: Fit, declaration: Declaration) -> None:
        self.fit, self.declaration = fit, declaration
        self.name = getattr(fit, "__name__", type(fit).__name__)
        if inspect.isfunction(fit) and fit.__globals__.get(self.name) is fit:
            source = Path(fit.__code__.co_filename)
            self.target = (f"{source}:{self.name}",) if source.is_file() and fit.__module__ != "__main__" else ()

    def solve(self, request: Request) -> Answer:
        def failed(failure: Failure, message: str) -> Answer:
            return Answer(id=request.id, failure=failure, error=message)

        X, y = np.array(request.X), np.array(request.y)
        lambdas = None if request.lambdas is None else np.array(request.lambdas)
        offered = {"method": request.method, "t": request.t, "positive": bool(request.positive), "lambdas": lambdas}
        named = {name: value for name, value in offered.items() if name in parameters(self.fit) and value is not None}
        try:
            result = self.fit(X, y, *([] if request.ncomp is None else [request.ncomp]), **named)
        except NotImplementedError as error:
            return Answer(id=request.id, unsupported=str(error) or "it raised NotImplementedError")
        except TimeoutError as error:
            return failed("hang", str(error))
        except (Exception, SystemExit) as error:
            return failed("error", f"{type(error).__name__}: {error}")
        for name, given, original in (("X", X, request.X), ("y", y, request.y)):
            if not np.array_equal(given, original):
                return failed("changed-input", f"it changed the caller's {name}")
        try:
            return Answer(id=request.id, beta=as_rows(result, len(request.X[0])).tolist())
        except ValueError as error:
            return failed("bad-result", str(error))
