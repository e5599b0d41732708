"""larscheck.reproduce and larscheck.read_fit."""

from dataclasses import dataclass
from typing import Any

from larscheck.definitions.evidence import Array
from larscheck.saved.conclude import conclude
from larscheck.saved.data import Data
from larscheck.saved.model import FitResult, Status
from larscheck.saved.pairs import explain_pair
from larscheck.saved.repeat import Repeat, SavedFit
from larsref.output import printable


@dataclass(frozen=True, eq=False)
class Reproduction:
    """Print it to read whether larsref gives the same model, and the Python that does. It is true if so."""

    details: FitResult  # what report.json holds for this fit
    _repeat: Repeat

    @property
    def ok(self) -> bool:
        return self.details.ok

    @property
    def status(self) -> Status:
        return self.details.status

    @property
    def summary(self) -> str:
        return f"{self.status}: {self.details.headline}"

    @property
    def code(self) -> str:
        """Python that ends with `beta` and `intercept`. It uses the `fit`, `X`, `y` and `weights` that were passed."""
        return self.details.python

    @property
    def beta(self) -> Array:
        """larsref's coefficients in the original units, with a row for each model."""
        return self._repeat.ours.beta

    @property
    def intercept(self) -> Array:
        return self._repeat.ours.intercept

    def difference_from(self, other: "Reproduction") -> str:
        """Why two fits of the same data differ, and how to make each library give the other's model."""
        names = [(self._repeat.maker, other._repeat.maker), (self.details.name, other.details.name)]
        distinct = next((pair for pair in names if pair[0] != pair[1]), ("the first", "the second"))
        return "\n".join(map(printable, explain_pair(self._repeat, other._repeat, distinct)))

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join(self.details.lines())


def reproduce(fit: Any, X: Any = None, y: Any = None, *, weights: Any = None) -> Reproduction:
    """Repeat a fit in larsref with its own options and folds, and judge both.

    Args:
        fit: the path of an .rds file or an rpy2 object, from lars, plsr, pcr, glmnet or cv.glmnet. Or a fitted
            estimator of scikit-learn, such as Lasso, Ridge or PLSRegression, also behind a StandardScaler.
        X, y: the data that it was fitted to. A fit of plsr or pcr holds its own.
        weights: of the rows, if it had any.

    Raises:
        ValueError: for a fit that larsref cannot repeat, or data that is not the data that was fitted.
    """
    if (X is None) != (y is None) or (X is None and weights is not None):
        raise ValueError("pass both X and y, or neither of them and no weights")
    return reproduce_on(fit, None if X is None else Data.of(X, y, weights))


def reproduce_on(fit: Any, data: Data | None) -> Reproduction:
    from larscheck.saved.sources import name_of, repeat_fit  # rdata is slow to import

    repeat, python = repeat_fit(fit, data)
    return Reproduction(conclude(repeat, name_of(fit), python), repeat)


def read_fit(fit: Any) -> SavedFit:
    """The `X`, `y`, `weights`, `folds`, `lambdas` and `scale` that a fit from R holds. Those that it lacks are None.

    `fit` is the path of an .rds file, or an rpy2 object.
    """
    from larscheck.saved.sources import contents_of

    return contents_of(fit)
