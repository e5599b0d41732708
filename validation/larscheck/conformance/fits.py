"""larsref's fits to one dataset, in float64 and by the arbiter. Each is made once."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import cache, partial
from typing import Any

from larscheck import arbiter
from larscheck.conformance.datasets import Dataset

# n·p·min(n, p). The arbiter takes more, but a report runs it for every method and should not take minutes.
ARBITER_WORK = 2_000_000


class Fits:
    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._work = data.X.size * min(data.X.shape)
        self._fits: dict[str, Any] = {}
        self._truths: dict[str, Callable[[], Any]] = {}

    def fit(self, method: str) -> Any:
        """The fit that a user would get."""
        if method not in self._fits:
            self._fits[method] = self._solver(method, digits=None)()
        return self._fits[method]

    def truth(self, method: str) -> Any:
        """The arbiter's fit, or None if the data is too large."""
        if self._work > ARBITER_WORK:
            return None
        return self._truths.setdefault(method, cache(self._solver(method, arbiter.DIGITS)))()

    def start_arbiter(self, pool: Executor, methods: Iterable[str]) -> None:
        """Have the pool run the arbiter's fits while this process compares, unless they are quick."""
        if ARBITER_WORK / 20 < self._work <= ARBITER_WORK:
            for method in dict.fromkeys(methods):
                self._truths[method] = pool.submit(self._solver(method, arbiter.DIGITS)).result

    def _solver(self, method: str, digits: int | None) -> Callable[[], Any]:
        data = self._data
        return partial(arbiter.solve, data.named, None, method, digits=digits, ncomp=data.ncomp, **data.options)
