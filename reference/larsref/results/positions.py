"""Find points on a path. A position is a step number, whole at the knots and linear between them."""

import numpy as np

from larsref.text.stop import share_to_norm
from larsref.text.symbols import Array

MODES = ("step", "fraction", "norm", "lambda")


def interpolate(rows: Array, positions: Array) -> Array:
    before = np.floor(positions).astype(np.intp)
    after = np.minimum(before + 1, len(rows) - 1)
    share = (positions - before).reshape(positions.shape + (1,) * (rows.ndim - 1))
    between: Array = (1 - share) * rows[before] + share * rows[after]
    return between


def at_lambda(lambdas: Array, s: Array) -> Array:
    """The first position at which λ has fallen to s. Stepwise's λ can rise again."""
    after = np.searchsorted(-np.minimum.accumulate(lambdas), -s)
    positions = np.zeros(len(s))
    inner = after > 0
    k = after[inner]
    positions[inner] = k - (s[inner] - lambdas[k]) / (lambdas[k - 1] - lambdas[k])
    return positions


def at_norm(beta: Array, scale: Array, norms: Array, s: Array) -> Array:
    """The first position at which the scaled ‖β‖₁ reaches s, or the end if none does."""
    after = np.searchsorted(np.maximum.accumulate(norms), s)
    positions = np.minimum(after, len(norms) - 1).astype(float)
    inner = np.flatnonzero((after > 0) & (after < len(norms)))
    k = after[inner]
    positions[inner] = k - (norms[k] - s[inner]) / (norms[k] - norms[k - 1])
    bent = (np.sign(beta[k - 1]) * np.sign(beta[k]) < 0).any(axis=1)  # there the norm is not linear
    for i, step in zip(inner[bent], k[bent], strict=True):
        positions[i] = step - 1 + share_to_norm(beta[step - 1] * scale, beta[step] * scale, s[i])
    return positions


def bends(beta: Array) -> Array:
    """The positions between which the norm is linear: the knots, and where a coefficient crosses 0."""
    before, after = beta[:-1], beta[1:]
    k, j = np.nonzero(np.sign(before) * np.sign(after) < 0)
    return np.union1d(np.arange(len(beta)), k + before[k, j] / (before[k, j] - after[k, j]))
