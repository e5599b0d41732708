"""New axes, and their division into panels."""

import math

from matplotlib.axes import Axes

MOST_PANELS = 12  # one for each response


def figure_size(panels: int) -> tuple[float, float] | None:
    """The inches that several panels need. One panel fits in a figure of the usual size."""
    rows, columns = _grid(min(panels, MOST_PANELS))
    return (4.6 * columns, 3.4 * rows) if panels > 1 else None


def axes_or_new(ax: Axes | None, panels: int = 1) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(figsize=figure_size(panels), layout="constrained")[1]


def _grid(panels: int) -> tuple[int, int]:
    """Rows and columns, with at most three panels in a row."""
    rows = math.ceil(panels / 3) or 1
    return rows, math.ceil(panels / rows)


def split(ax: Axes, count: int) -> list[Axes]:
    """Panels in the place of these axes, which become the first of them."""
    if count == 1:
        return [ax]
    if (place := ax.get_subplotspec()) is None:
        raise ValueError("axes that were placed by hand cannot be split into panels; pass response= to draw one")
    grid = place.subgridspec(*_grid(count))
    ax.set_subplotspec(grid[0])
    return [ax, *(ax.figure.add_subplot(grid[k]) for k in range(1, count))]
