"""What all plots share: colours, legends, scales, and users' names as labels."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

from larsref.output import printable

# Dark enough to be read as text on white.
COLOURS = "#1f6fb4 #d96a00 #23862b #cc2529 #8455b5 #8c564b #c2439b #7d7d00 #008b9e #1b2a6b #00594c #7a0a45".split()  # noqa: SIM905
GREY = "#b4b4b4"
DARK_GREY = "#555555"
LONGEST_LABEL = 18
# In characters: what fits above one of several panels, and what the key of each entry takes.
LEGEND_WIDTH, LEGEND_KEY_WIDTH = 62, 6


def as_label(name: str) -> str:
    """A user's name that matplotlib will not read as mathematics. A long one keeps both its ends."""
    text, half = printable(name), LONGEST_LABEL // 2
    if len(text) > LONGEST_LABEL:
        text = f"{text[: half - 1]}…{text[-half:]}"
    return text.replace("$", r"\$")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def legend_above(ax: Axes, handles: Sequence[Any], labels: Sequence[str], title: str = "") -> None:
    """A legend between the axes and their title, where it covers no data. Set the title first."""
    columns = max(1, LEGEND_WIDTH // (max(map(len, labels)) + LEGEND_KEY_WIDTH))
    legend = ax.legend(
        handles,
        ["?"] * len(labels),
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=columns,
        frameon=False,
        fontsize="small",
        title=title,
        title_fontsize="small",
        borderaxespad=0,
        columnspacing=1.2,
    )
    # The texts are set afterwards, because matplotlib before 3.10 leaves out a label that starts with "_".
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
    rows = math.ceil(len(labels) / columns) + bool(title)
    ax.set_title(ax.get_title(), pad=(1.6 * rows + 1) * legend.get_texts()[0].get_fontproperties().get_size_in_points())


def log_y_if_wide(ax: Axes, least: float, most: float) -> None:
    """A logarithmic axis, if the largest values would flatten the least."""
    if not 0 < 10 * least < most:
        return
    ax.set_yscale("log")
    ticks = LogLocator(subs=(1, 2, 5) if most < 1000 * least else (1,))
    ax.yaxis.set(major_locator=ticks, major_formatter="{x:g}", minor_formatter=NullFormatter())
