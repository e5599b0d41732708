"""How many digits an answer prints, read from its values, so that a file and the table read from it fare alike."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array

SAMPLE = 100
LEAST_DIGITS = 3  # fewer than these can show nothing to be right


class Printing(NamedTuple):
    digits: int  # the most significant digits that any value has
    last_place: float  # the smallest decimal place that any value uses
    share: float  # the rounding of the type that holds all the values

    def uncertainty(self, values: Array) -> Array:
        """Half a unit in the last place of each value, whether digits or decimals were counted."""
        first_places = 10.0 ** np.floor(np.log10(abs(values)))
        decimal = np.maximum(first_places * 10.0 ** (1 - self.digits), self.last_place) / 2
        uncertainty: Array = np.maximum(decimal, self.share * abs(values))
        return uncertainty

    @property
    def relative(self) -> float:
        """The greatest uncertainty of the largest value, as a share of it."""
        return max(10.0 ** (1 - self.digits) / 2, self.share)


IN_FULL = Printing(17, 0, EPSILON["float64"])


def printing_of(values: Array) -> Printing:
    values = values[values != 0]
    digits, last_place = _decimal_form(values[:: 1 + len(values) // SAMPLE])
    if digits < 16:
        digits, last_place = _decimal_form(np.unique(values))
    if digits <= 1 and last_place >= 1:  # such as 2 and 500, which are likelier to be exact than rounded
        return IN_FULL
    digits = max(digits, 2)  # beside 0.5, a 2 stands for 2.0
    is_single = (values.astype(np.float32) == values).all()
    if digits >= 16:
        return IN_FULL._replace(share=EPSILON["float32"] / 2) if is_single else IN_FULL
    return Printing(digits, last_place, EPSILON["float32"] / 2 if is_single else EPSILON["float64"])


def _decimal_form(values: Array) -> tuple[int, float]:
    forms = [Decimal(repr(value)).normalize().as_tuple() for value in values.tolist()]
    digits = max((len(form.digits) for form in forms), default=0)
    return digits, 10.0 ** min((int(form.exponent) for form in forms), default=0)
