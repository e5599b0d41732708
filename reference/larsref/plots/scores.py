"""The scores of the fitted rows: a map of the samples, which shows groups and outliers."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D

from larsref.arithmetic.numbers import Array
from larsref.plots.components import choose_components, component_label
from larsref.plots.panels import axes_or_new
from larsref.plots.points import label_points, point_style
from larsref.plots.style import COLOURS, GREY, as_label, legend_above
from larsref.results.components import ComponentFit

MARKERS = "os^Dv"  # with the colours, so that groups differ on paper too
MOST_LABELS = 200
OUTLIER_LABELS = 20  # with more rows than that, only so many are labelled, and get a ring


def plot_scores(
    fit: ComponentFit,
    components: Any = None,
    *,
    labels: Any = None,
    groups: Any = None,
    colour: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The scores of one component against those of another. One component alone goes against the row's number.

    Args:
        components: two of them, counted from 1. By default they are the first two.
        labels: a name for each row, such as `X.index`. It is written beside the point, where there is room.
        groups: a group for each row. Each group has its own colour and marker.
        colour: a number for each row, such as y, which is shown on a colour scale.
    """
    chosen = choose_components(fit, components)
    if len(chosen) > 2:
        raise ValueError(f"a plot of scores shows one or two components, not {len(chosen)}")
    if groups is not None and colour is not None:
        raise ValueError("pass groups or colour, not both")
    rows = np.arange(fit.n) if fit.row_weights is None else np.flatnonzero(fit.row_weights > 0)
    axes = [(fit.scores[:, component - 1], component_label(fit, component)) for component in chosen]
    (x, x_label), (y, y_label) = axes if len(axes) == 2 else [(rows + 1, "row, counted from 1"), *axes]
    names = None if labels is None else _of_rows(fit, labels, "labels").iloc[rows]

    ax = axes_or_new(ax)
    ax.set(xlabel=x_label, ylabel=y_label, title=f"{fit.method} scores")
    if groups is not None:
        _draw_groups(ax, x, y, _of_rows(fit, groups, "groups").iloc[rows])
    elif colour is not None:
        _draw_coloured(ax, x, y, _of_rows(fit, colour, "colour").iloc[rows])
    else:
        ax.scatter(x, y, color=COLOURS[0], **point_style(len(x)))
    ax.axhline(0, color=GREY, linewidth=0.6, zorder=0)
    if len(chosen) == 2:
        ax.axvline(0, color=GREY, linewidth=0.6, zorder=0)
    if names is not None:
        _label_rows(ax, x, y, names)
    return ax


def _of_rows(fit: ComponentFit, values: Any, name: str) -> "pd.Series[Any]":
    """A value for each row that the fit was given, including those of weight 0."""
    count = fit.n if fit.row_weights is None else len(fit.row_weights)
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if np.shape(values) != (count,):
        raise ValueError(f"{name} must have a value for each of the {count} rows; its shape is {np.shape(values)}")
    series: pd.Series[Any] = pd.Series(values)
    return series


def _label_rows(ax: Axes, x: Array, y: Array, names: "pd.Series[Any]") -> None:
    """The points furthest from the middle come first, since outliers are what people look for."""
    distance = np.hypot(*((each - each.mean()) / (np.ptp(each) or 1) for each in (x, y)))
    order = np.argsort(-distance, kind="stable")
    if len(order) > MOST_LABELS:
        order = order[:OUTLIER_LABELS]
        ax.scatter(x[order], y[order], s=20, facecolors="none", edgecolors="black", linewidths=0.5)
    label_points(ax, x, y, {int(row): str(names.iloc[row]) for row in order})


def _draw_groups(ax: Axes, x: Array, y: Array, groups: "pd.Series[Any]") -> None:
    codes, names = groups.factorize(sort=True, use_na_sentinel=False)
    if len(names) > len(COLOURS):
        raise ValueError(
            f"groups has {len(names)} different values, but a plot can tell at most {len(COLOURS)} apart. "
            "Pass numbers as colour=, or names as labels="
        )
    keys = []
    for k in range(len(names)):
        marker: Any = MARKERS[k % len(MARKERS)]
        ax.scatter(x[codes == k], y[codes == k], color=COLOURS[k], marker=marker, **point_style(len(x)))
        keys.append(Line2D([], [], color=COLOURS[k], marker=marker, linestyle=""))  # the points may be too faint
    legend_above(ax, keys, ["missing" if pd.isna(name) else as_label(str(name)) for name in names], _name_of(groups))


def _draw_coloured(ax: Axes, x: Array, y: Array, colour: "pd.Series[Any]") -> None:
    if colour.dtype.kind not in "iufb":
        raise ValueError("colour must be numbers; pass anything else as groups=")
    numbers = colour.to_numpy(dtype=float, na_value=np.nan)
    scale = colormaps["viridis"].with_extremes(bad=GREY)
    points = ax.scatter(x, y, c=numbers, cmap=scale, plotnonfinite=True, **point_style(len(x)))
    ax.figure.colorbar(ScalarMappable(points.norm, scale), ax=ax, label=_name_of(colour))


def _name_of(values: "pd.Series[Any]") -> str:
    return "" if values.name is None else as_label(str(values.name))
