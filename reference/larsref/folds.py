"""Which rows each fold of a cross-validation holds out."""

from typing import Any

import numpy as np

from larsref.inputs import check_whole
from larsref.text.symbols import Array


def make_folds(n: int, folds: Any, seed: int) -> tuple[Array, ...]:
    """The rows that each fold holds out. Every row is held out exactly once."""
    check_whole("seed", seed, 0)
    if n < 2:
        raise ValueError("cross-validation needs at least 2 rows")
    if isinstance(folds, str) and folds == "loo":
        return tuple(np.arange(n)[:, None])
    if isinstance(folds, str) or not np.iterable(folds):
        check_whole('folds, unless "loo" or a list,', folds, 2, n)
        return tuple(map(np.sort, np.array_split(np.random.default_rng(seed).permutation(n), int(folds))))
    given = [np.array(fold) for fold in folds]
    if all(fold.ndim == 0 for fold in given):
        if len(given) != n:
            raise ValueError(f"folds has {len(given)} labels for {n} rows")
        labels = np.unique(np.array(given), return_inverse=True)[1]
        given = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    whole = all(fold.ndim == 1 and fold.size and fold.dtype.kind in "iu" for fold in given)
    if len(given) < 2 or not whole or not np.array_equal(np.sort(np.concatenate(given)), np.arange(n)):
        raise ValueError(f"folds must be two or more sets of rows that hold each of 0 … {n - 1} exactly once")
    return tuple(given)
