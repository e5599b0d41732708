"""What each variable contributes to the components of PLS or PCR."""

import numpy as np
from matplotlib.axes import Axes

from larsref.plots.panels import axes_or_new
from larsref.plots.style import COLOURS, as_label
from larsref.results.components import ComponentFit

NAMED_BARS = 30


def plot_vip(fit: ComponentFit, ax: Axes | None = None) -> Axes:
    """Each variable's VIP, in the order of the columns. The line is at 1, which is the mean of their squares."""
    ax, places = axes_or_new(ax), np.arange(1, len(fit.names) + 1)
    if len(places) <= NAMED_BARS:
        ax.bar(places, fit.vip, color=COLOURS[0])
        ax.set_xticks(places, list(map(as_label, fit.names)), rotation=45, ha="right", rotation_mode="anchor")
    else:
        ax.plot(places, fit.vip, color=COLOURS[0], linewidth=1)
        ax.set_xlabel("predictor, counted from 1")
    ax.axhline(1, color="#555555", linestyle="--", linewidth=1)
    ax.set(ylim=(0, None), ylabel="VIP", title=f"{fit.method}, {fit.components} components")
    return ax
