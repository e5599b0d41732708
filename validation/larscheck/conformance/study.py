"""What the comparisons on one dataset share."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np

from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF, PEERS
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.judging import Hearing, Task, hear_each
from larscheck.conformance.witness import Witness
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.definitions.figures.given import Given
from larscheck.definitions.figures.paths import GIVEN_SIGMA2
from larscheck.definitions.registry import DEFINITIONS
from larscheck.implementations.r import Reply

T = TypeVar("T")


class Study:
    """One dataset with its two sides. Each fit and each verdict is made once. It decides nothing."""

    def __init__(self, data: Dataset, r: Witness) -> None:
        self.data, self.r = data, r
        self._made: dict[tuple[str, ...], Any] = {}

    def once(self, key: tuple[str, ...], make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def of(self, label: str) -> "Study":
        """The study that has the options of this comparison."""
        options = COUNTERPARTS[label].options
        if options == self.data.options:
            return self
        return self.once(("variant", *options), lambda: Study(replace(self.data, options=options), self.r))

    def task(self, method: str) -> Task:
        definition, data = DEFINITIONS[method], self.data
        ncomp = data.ncomp if "ncomp" in definition.options else None
        return Task(data.given, method, ncomp, lambdas=data.ridge_lambdas if definition.needs_lambdas else None)

    def fit(self, method: str) -> Any:
        return self.once(("fit", method), self.task(method).solve)

    def ask_r(self, function: str, **arguments: Any) -> Reply:
        """For an R function that takes no weights, and so gets rows repeated. The caller may give another X."""
        arguments = {"X": self.data.X, "y": self.data.y} | arguments
        by_row = {name: self.data.repeated(arguments[name]) for name in arguments.keys() & {"X", "y", "labels"}}
        return self.r.call(function, **arguments | by_row)

    def reply(self, label: str) -> Reply:
        """R's fit, with the names that larsref has for its quantities. Each function takes the options it needs."""
        c, data = COUNTERPARTS[label], self.data
        peer, options = PEERS[c.compares], self.as_compared(label).options
        arguments = {name: value for name, value in options.items() if value is not None}
        arguments |= {"type": c.r_name, "new_rows": data.new_rows, "sigma2": GIVEN_SIGMA2}
        ask = partial(self.r.call, X=data.X, y=data.y) if peer.takes_weights else self.ask_r
        return self.once(("R", peer.function, c.r_name), lambda: ask(peer.function, **arguments))

    def r_beta(self, label: str) -> Array | None:
        """None if R gave nothing to judge."""
        value = self.reply(label).value
        return value["beta"] if value and np.isfinite(value["beta"]).all() else None

    def hearing(self, label: str) -> Hearing:
        method = DEFINITION_OF[label].name
        return self.start_hearings(method)()[self._labels(method).index(label)]

    def start_hearings(self, method: str, pool: Executor | None = None) -> Callable[[], list[Hearing]]:
        """With a pool, the judge works there while this process goes on. Call the result to wait for it."""

        def case(label: str) -> tuple[Task, Array, Array | None]:
            task, fit = self.as_compared(label), self.fit(method)
            at_points = task.definition.is_path and task.lambdas is not None
            return task, fit.coef(task.lambdas, "lambda") if at_points else fit.beta, self.r_beta(label)

        def start() -> Callable[[], list[Hearing]]:
            work = partial(hear_each, list(map(case, self._labels(method))))
            return pool.submit(work).result if pool else cache(work)

        return self.once(("hearings", method), start)

    def given_to_r(self, hearing: Hearing) -> Given:
        """R's other values can follow from its β only to the digits that this β has."""
        error = (hearing.theirs.error if hearing.theirs is not None else None) or 0
        return replace(self.data.given, eps=max(EPSILON["float64"], error))

    def as_compared(self, label: str) -> Task:
        """glmnet makes no path, so it is compared at some values of λ."""
        task = self.task(DEFINITION_OF[label].name)
        return replace(task, lambdas=self.data.lasso_lambdas) if COUNTERPARTS[label].compares == "glmnet" else task

    def _labels(self, method: str) -> list[str]:
        return [label for label in self.data.labels if DEFINITION_OF[label].name == method and self.of(label) is self]
