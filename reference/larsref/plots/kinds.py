"""Which plot a result gets."""

from functools import singledispatch
from typing import Any

from matplotlib.axes import Axes

from larsref.plots.crossval import plot_cv
from larsref.plots.paths import plot_components, plot_hybrid, plot_path, plot_ridge
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit


@singledispatch
def plot(result: object, *options: Any, ax: Axes | None = None) -> Axes:
    """The usual plot of a result, which is what its `plot` method draws."""
    raise TypeError(f"there is no plot of a {type(result).__name__}")


plot.register(LarsPath, plot_path)
plot.register(HybridFit, plot_hybrid)
plot.register(ComponentFit, plot_components)
plot.register(RidgeFit, plot_ridge)
plot.register(CrossValidation, plot_cv)
