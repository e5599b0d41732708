"""A point for each row, and labels that do not cover each other."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation

from larsref.arithmetic.numbers import Array
from larsref.plots.style import as_label

MANY_POINTS = 2000  # more are drawn as pixels even in SVG and PDF, which would otherwise take megabytes
POINT_RADIUS = 2.0  # in points of 1/72 inch
# Where a label may stand, in order of preference: its offset in points, and how it is aligned there.
SIDES: list[tuple[tuple[int, int], Any, Any]] = [
    ((4, 0), "left", "center"),
    ((-4, 0), "right", "center"),
    ((0, 4), "center", "bottom"),
    ((0, -4), "center", "top"),
    ((3, 3), "left", "bottom"),
    ((3, -3), "left", "top"),
    ((-3, 3), "right", "bottom"),
    ((-3, -3), "right", "top"),
]


def point_style(count: int) -> dict[str, Any]:
    """Arguments of `scatter`. The more points there are, the smaller and fainter is each."""
    return {
        "s": np.clip(6000 / count, 2, 24),
        "alpha": np.clip(3000 / count, 0.25, 0.85),
        "linewidths": 0,
        "rasterized": count > MANY_POINTS,
    }


def label_points(ax: Axes, x: Array, y: Array, labels: dict[int, str], on_stems: bool = False) -> None:
    """Label the points that have room for it. `labels` is by the point's index, with the most important first.

    No label covers another label or a point, or the stem from 0 to a point, if they are `on_stems`.
    """
    texts = [
        ax.annotate(as_label(label), (x[k], y[k]), (0, 0), textcoords="offset points", fontsize="x-small")
        for k, label in labels.items()
    ]
    for text in texts:
        text.set_in_layout(False)
    low, high = (np.minimum(y, 0), np.maximum(y, 0)) if on_stems else (y, y)
    ax.add_artist(_LabelPlacer(texts, np.column_stack([x, low]), np.column_stack([x, high])))


class _LabelPlacer(Artist):
    """Moves each label to a free side of its point, or hides it.

    It is an artist, because the size of the axes is known only when they are drawn. It is drawn before any text.
    """

    def __init__(self, texts: list[Annotation], bottoms: Array, tops: Array) -> None:
        """`bottoms` and `tops` have a row for each mark that the labels must keep clear of."""
        super().__init__()
        self.texts, self.bottoms, self.tops = texts, bottoms, tops
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        frame, in_pixels = self.axes.bbox, self.axes.transData.transform
        radius = renderer.points_to_pixels(POINT_RADIUS)
        # The lower left and upper right corners of all that is taken so far.
        lows, highs = in_pixels(self.bottoms) - radius, in_pixels(self.tops) + radius
        for text in self.texts:
            text.set_visible(True)
            for offset, horizontal, vertical in SIDES:
                text.set(position=offset, horizontalalignment=horizontal, verticalalignment=vertical)
                box = text.get_window_extent(renderer)
                covers = ((lows < box.max) & (highs > box.min)).all(axis=1).any()
                if not covers and frame.contains(*box.min) and frame.contains(*box.max):
                    lows, highs = np.vstack([lows, box.min]), np.vstack([highs, box.max])
                    break
            else:
                text.set_visible(False)
