"""What the comparisons on one dataset share."""

from functools import partial

from larscheck.conformance.datasets import Dataset
from larscheck.conformance.fits import Fits
from larscheck.conformance.witness import Witness
from larscheck.definitions.evidence import Array


class Study:
    """One dataset with its two sides. It only keeps them together, and decides nothing."""

    def __init__(self, data: Dataset, r: Witness) -> None:
        self.data = data
        self.fits = Fits(data)
        self.ask_r = partial(r.call, X=data.X, y=data.y)  # a caller may give another X and y
        # What R answered, by the comparison's label. The plots draw it.
        self.r_betas: dict[str, Array] = {}
        self.r_cp: dict[str, Array] = {}
