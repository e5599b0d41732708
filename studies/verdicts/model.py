"""What the parts of the study hand to each other."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import larsref

Array = NDArray[Any]
Fit = larsref.LarsPath | larsref.ComponentFit


@dataclass(frozen=True)
class Problem:
    X: Array
    y: Array
    method: str
    intercept: bool
    normalize: bool
    positive: bool = False
    t: float | None = None
    ncomp: int | None = None  # for PLS and PCR
    steps: int | None = None  # only so many steps of the path are asked for
    lambdas: Array | None = None  # the rows are not knots, but the lasso at these λ

    @property
    def name(self) -> str:
        words = [self.method, "centred" if self.intercept else "uncentred", "scaled" if self.normalize else "unscaled"]
        extras = {"positive": self.positive or None, "bounded": self.t, "cut": self.steps, "points": self.lambdas}
        return "-".join(words + [word for word, value in extras.items() if value is not None])

    @property
    def is_path(self) -> bool:
        return self.ncomp is None and self.lambdas is None

    @property
    def is_continuous(self) -> bool:
        """Whether the points between two rows belong to the answer."""
        return self.method in ("lar", "lasso", "forward.stagewise") and self.lambdas is None

    @property
    def most_rows(self) -> int | None:
        return None if self.steps is None else self.steps + 1

    def standardised(self, dtype: str = "float64") -> tuple[Array, Array, Array]:
        """X and y as the method sees them, and what each column was divided by."""
        X, y = self.X.astype(dtype), self.y.astype(dtype)
        if self.intercept:
            X, y = X - X.mean(axis=0), y - y.mean()
        lengths = np.linalg.norm(X, axis=0)
        units = np.where(self.normalize & (lengths > 0), lengths, 1)
        return X / units, y, units

    def rows(self, fit: Fit) -> Array:
        """The rows that are asked for, with all the digits that the fit has of them."""
        return fit.precise_beta if self.lambdas is None else fit.coef(self.lambdas, "lambda")  # type: ignore[call-arg]

    def fit(self, digits: int | None = None) -> Fit:
        """larsref's answer."""
        if self.ncomp is not None:
            solve = larsref.pls if self.method == "pls" else larsref.pcr
            return solve(self.X, self.y, self.ncomp, scale=self.normalize, intercept=self.intercept, digits=digits)
        return larsref.lars(
            self.X,
            self.y,
            self.method,
            normalize=self.normalize,
            intercept=self.intercept,
            positive=self.positive,
            t=self.t,
            max_steps=self.steps,
            digits=digits,
        )


@dataclass(frozen=True)
class Answer:
    name: str
    beta: Array  # in the original units, from a first row of zeros
    intercepts: Array | None = None
    dtype: str = "float64"
    tolerance: float | None = None
    result: Fit | None = None  # handed to the judge in place of the numbers


def stream(seed: int, *names: str) -> np.random.Generator:
    """Random numbers that depend on the names alone, so that a part of the study replays without the rest."""
    return np.random.default_rng([seed, *(zlib.crc32(name.encode()) for name in names)])
