"""New axes, and their division into panels."""

import math
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from larsref.arithmetic.numbers import Array
from larsref.inputs import check_choice
from larsref.plots.style import as_label

MOST_PANELS = 12  # one for each response


class Panel(NamedTuple):
    """The axes on which one response is drawn."""

    ax: Axes
    response: int | None  # which of several; None if there is only one
    name: str  # of the response and its place among the others; empty if there is only one

    def pick(self, values: Array) -> Array:
        """This response's part of an array. Several responses are always a last axis."""
        return values if self.response is None else values[..., self.response]

    def title(self, text: str, separator: str = "\n") -> None:
        self.ax.set_title(f"{text}{separator}{self.name}" if self.name else text)


def figure_size(panels: int) -> tuple[float, float] | None:
    """The inches that several panels need. One panel fits in a figure of the usual size."""
    rows, columns = _grid(min(panels, MOST_PANELS))
    return (4.6 * columns, 3.8 * rows) if panels > 1 else None


def axes_or_new(ax: Axes | None, panels: int = 1) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(figsize=figure_size(panels), layout="constrained")[1]


def response_names(result: Any) -> tuple[str, ...]:
    """Their names, if the result has several responses."""
    return getattr(result, "response_names", ())


def response_panels(result: Any, response: str | None, ax: Axes | None) -> list[Panel]:
    """Several responses share out the place of the axes, with a panel each, unless `response` names one."""
    names = response_names(result)
    if not names:
        if response is not None:
            raise ValueError("response picks one of several responses, but this fit has only one")
        return [Panel(axes_or_new(ax), None, "")]
    if response is not None:
        check_choice("response", str(response), names)
    shown = range(len(names))[:MOST_PANELS] if response is None else [names.index(str(response))]
    ax = axes_or_new(ax, len(shown))
    if len(shown) > 1 and not can_split(ax):
        raise ValueError("axes that were placed by hand cannot be split into panels; pass response= to draw one")
    return [
        Panel(panel, k, f"{as_label(names[k])} ({k + 1} of {len(names)})")
        for panel, k in zip(split(ax, len(shown), _grid(len(shown))), shown, strict=True)
    ]


def can_split(ax: Axes) -> bool:
    """Axes that were placed by hand have no cell of a grid to divide."""
    return ax.get_subplotspec() is not None


def split(ax: Axes, count: int, shape: tuple[int, int]) -> list[Axes]:
    """Panels in the place of these axes, which become the first of them. `shape` is the rows and columns."""
    if count == 1:
        return [ax]
    place = ax.get_subplotspec()
    assert place is not None
    grid = place.subgridspec(*shape)
    ax.set_subplotspec(grid[0])
    return [ax, *(ax.figure.add_subplot(grid[k]) for k in range(1, count))]


def _grid(panels: int) -> tuple[int, int]:
    """Rows and columns, with at most three panels in a row."""
    rows = math.ceil(panels / 3) or 1
    return rows, math.ceil(panels / rows)
