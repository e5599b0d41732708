"""A literal, equation-numbered reference for least angle regression, the lasso path, PLS and PCR."""

from larsref import datasets
from larsref.crossval import CrossValidation, cv
from larsref.derived.fit import pcr, pls
from larsref.derived.result import ComponentFit
from larsref.derived.ridge import RidgeFit, ridge
from larsref.lars.fit import lars
from larsref.lars.path import Action, LarsPath
from larsref.results import Stop

__all__ = [
    "Action",
    "ComponentFit",
    "CrossValidation",
    "LarsPath",
    "RidgeFit",
    "Stop",
    "cv",
    "datasets",
    "lars",
    "pcr",
    "pls",
    "ridge",
]
