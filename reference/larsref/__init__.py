"""A literal, equation-numbered reference for least angle regression, the lasso path, PLS and PCR."""

from typing import TYPE_CHECKING, Any

from larsref import datasets, display
from larsref.crossval import cv
from larsref.fits import lars, pcr, pls, ridge
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit, Stop
from larsref.results.hybrid import HybridFit
from larsref.results.path import Action, LarsPath
from larsref.results.ridge import RidgeFit

if TYPE_CHECKING:
    from larsref.tables.data import Dataset, read

display.install()

__all__ = [
    "Action",
    "ComponentFit",
    "CrossValidation",
    "Dataset",
    "Fit",
    "HybridFit",
    "LarsPath",
    "RidgeFit",
    "Stop",
    "cv",
    "datasets",
    "lars",
    "pcr",
    "pls",
    "read",
    "ridge",
]


def __getattr__(name: str) -> Any:
    """The reader needs pandas, which is slow to load, so it is imported when it is first used."""
    if name not in ("Dataset", "read"):
        raise AttributeError(f"module 'larsref' has no attribute {name!r}")
    from larsref.tables import data

    return getattr(data, name)
