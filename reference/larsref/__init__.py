"""A literal, equation-numbered reference for least angle regression, the lasso path, PLS and PCR."""

from larsref import datasets
from larsref.crossval import CrossValidation, cv
from larsref.methods.components import pcr, pls
from larsref.methods.paths import lars
from larsref.methods.ridge import RidgeFit, ridge
from larsref.results.components import ComponentFit
from larsref.results.fit import Stop
from larsref.results.path import Action, LarsPath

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
