"""A curve for each variable, with the names beside the largest."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from larsref.arithmetic.numbers import Array
from larsref.plots.style import COLOURS, DARK_GREY, GREY, as_label

NAMED_CURVES = 12  # the largest; more names would cover each other


def draw_curves(
    ax: Axes, x: Array, curves: Array, names: tuple[str, ...], reverse: bool = False, name_at_start: bool = False
) -> Axes:
    """A line for each column of `curves`. The largest are coloured, and named beside their ends."""
    sizes = abs(curves).max(axis=0)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    named, rest = np.sort(order[:NAMED_CURVES]), order[NAMED_CURVES:]
    ax.plot([x.min(), x.max()], [0, 0], color=DARK_GREY, linewidth=0.6)
    ax.plot(*as_one_line(x, curves[:, rest]), color=GREY, linewidth=0.6)
    marker = "o" if len(x) == 1 else ""  # one model makes no line
    for j, colour in zip(named, COLOURS, strict=False):
        ax.plot(x, curves[:, j], color=colour, marker=marker, linewidth=1.4, label=as_label(names[j]))
    end = 0 if name_at_start else -1
    low, high = ax.get_ylim()
    heights = _spread((curves[end, named] - low) / (high - low), gap=0.055)
    for j, colour, height in zip(named, COLOURS, heights, strict=False):
        ax.annotate(
            as_label(names[j]),
            (x[end], curves[end, j]),
            (0.15 if name_at_start else 0.85, height),
            textcoords="axes fraction",
            color=colour,
            fontsize="small",
            ha="right" if name_at_start else "left",
            va="center",
            arrowprops={
                "arrowstyle": "-",
                "color": colour,
                "linewidth": 0.5,
                "linestyle": ":",
                "relpos": (name_at_start, 0.5),
            },
        )
    first, last = (x.max(), x.min()) if reverse else (x.min(), x.max())
    span = (last - first) or 1
    room = (0.26, 0.03) if name_at_start else (0.03, 0.26)  # for the names
    ax.set_xlim(first - room[0] * span, last + room[1] * span)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines["bottom"].set_bounds(x.min(), x.max())
    ticks = MaxNLocator(6, integer=bool((x == x.round()).all()) or (name_at_start and abs(span) > 2)).tick_values(
        x.min(), x.min() + abs(span)
    )
    ax.set_xticks([tick for tick in ticks if x.min() <= tick <= x.max()] or [x[0]])
    return ax


def as_one_line(x: Array, curves: Array) -> tuple[Array, Array]:
    """The columns as one broken line, which draws far faster than thousands."""
    count = curves.shape[1]
    return np.tile(np.append(x, np.nan), count), np.vstack([curves, np.full(count, np.nan)]).T.ravel()


def _spread(heights: Array, gap: float) -> Array:
    """Heights between 0 and 1, in the same order and at least `gap` apart."""
    order = heights.argsort()
    steps = gap * np.arange(len(heights))
    wanted = heights[order] - steps
    level = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
    spread = np.empty(len(heights))
    spread[order] = np.clip(level, 0.02, 0.98 - gap * (len(heights) - 1)) + steps
    return spread
