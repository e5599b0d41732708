"""One fold's predictions of the rows that it held out."""

from typing import Any

import numpy as np

from larsref.text.symbols import Array


class HeldOut:
    """The predictions ȳ + (x − x̄)ᵀβ at each s. It keeps either them or their two factors, whichever is smaller.

    On tall data with a long grid the predictions are many times the size of X, and on wide data β is the larger.
    """

    def __init__(self, centred: Array, y_mean: Any, beta: Array) -> None:
        self._y_mean = y_mean
        self._factors: tuple[Array, Array] | None = None
        if centred.size + beta.size < len(centred) * beta[:, 0].size:
            self._factors = centred, beta
        else:
            self._products = np.tensordot(centred, beta, axes=(1, 1))

    def at(self, places: Array) -> Array:
        """A column for each of these places in the grid."""
        if self._factors:
            centred, beta = self._factors
            products = np.tensordot(centred, beta[places], axes=(1, 1))
        else:
            products = self._products[:, places]
        predictions: Array = products + self._y_mean
        return predictions
