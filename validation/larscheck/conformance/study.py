"""What the comparisons on one dataset share."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar

import numpy as np

from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF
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
        self.data = data
        self.ask_r = partial(r.call, X=data.X, y=data.y)  # a caller may give another X and y
        self._made: dict[tuple[str, ...], Any] = {}

    def once(self, key: tuple[str, ...], make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def task(self, method: str) -> Task:
        return Task(self.data.given, method, None if DEFINITIONS[method].is_path else self.data.ncomp)

    def fit(self, method: str) -> Any:
        return self.once(("fit", method), self.task(method).solve)

    def reply(self, label: str) -> Reply:
        """R's fit, with the names that larsref has for its quantities."""
        data, r_name = self.data, COUNTERPARTS[label].r_name
        shared = {"normalize": data.given.normalize, "new_rows": data.new_rows}
        if DEFINITION_OF[label].is_path:
            return self.once(("R", r_name), lambda: self.ask_r("lars_path", type=r_name, sigma2=GIVEN_SIGMA2, **shared))
        return self.once(("R", r_name), lambda: self.ask_r("pls_components", type=r_name, ncomp=data.ncomp, **shared))

    def r_beta(self, label: str) -> Array | None:
        """None if R gave nothing to judge."""
        value = self.reply(label).value
        return value["beta"] if value and np.isfinite(value["beta"]).all() else None

    def hearing(self, label: str) -> Hearing:
        method = DEFINITION_OF[label].name
        return self.start_hearings(method)()[self._labels(method).index(label)]

    def start_hearings(self, method: str, pool: Executor | None = None) -> Callable[[], list[Hearing]]:
        """With a pool, the judge works there while this process goes on. Call the result to wait for it."""

        def start() -> Callable[[], list[Hearing]]:
            r_betas = [self.r_beta(label) for label in self._labels(method)]
            work = partial(hear_each, self.task(method), self.fit(method).beta, r_betas)
            return pool.submit(work).result if pool else cache(work)

        return self.once(("hearings", method), start)

    def given_to_r(self, hearing: Hearing) -> Given:
        """R's other values can follow from its β only to the digits that this β has."""
        error = (hearing.theirs.error if hearing.theirs is not None else None) or 0
        return replace(self.data.given, eps=max(EPSILON["float64"], error))

    def _labels(self, method: str) -> list[str]:
        return [counterpart.label for counterpart in DEFINITIONS[method].counterparts]
