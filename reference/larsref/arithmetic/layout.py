"""Where a large matrix lies in memory. Products with it are a fifth quicker if each column starts a cache line."""

import numpy as np

from larsref.arithmetic.numbers import Array, is_multiprecise, zeros

LINE = 8  # float64 values in a cache line
PAYS_FROM = 10_000  # cells


def aligned_zeros(rows: int, columns: int, like: Array) -> Array:
    """Zeros with contiguous columns, which start at a cache line if that pays."""
    cells = rows * columns
    if cells < PAYS_FROM or is_multiprecise(like):
        return zeros((rows, columns), like)
    room = np.zeros(cells + LINE)
    start = -(room.ctypes.data // room.itemsize) % LINE
    return room[start : start + cells].reshape((rows, columns), order="F")


def aligned(X: Array, y: Array) -> tuple[Array, Array]:
    """X with each column in whole cache lines. That takes a few rows of zeros, which change no inner product."""
    n, p = X.shape
    if X.size < PAYS_FROM or is_multiprecise(X):
        return X, y
    spare = -n % LINE
    padded = aligned_zeros(n + spare, p, X)
    padded[:n] = X
    return padded, np.append(y, np.zeros(spare))
