"""The jackknife's standard error, from one fold at a time, so that memory does not grow with the folds."""

import numpy as np

from larsref.text.symbols import Array


class Jackknife:
    """It is given each fold's coefficients, with a row for each s and a column for each variable."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._count, self._mean = 0, np.zeros(shape)
        self._spread = np.zeros(shape)  # the root of the sum of the squared distances from the mean
        self._was_used = np.full(shape[1], False)

    def add(self, beta: Array) -> None:
        """Welford's update. It skips the variables that no fold has used, which on wide data are most of a path's."""
        self._count += 1
        self._was_used |= beta.any(axis=(0, *range(2, beta.ndim)))
        used = np.s_[:] if self._was_used.all() else np.s_[:, self._was_used]
        change = beta[used] - self._mean[used]
        self._mean[used] += change / self._count
        self._spread[used] = np.hypot(self._spread[used], change * (1 - 1 / self._count) ** 0.5)  # it cannot overflow

    @property
    def se(self) -> Array:
        se: Array = self._spread * (1 - 1 / self._count) ** 0.5
        return se
