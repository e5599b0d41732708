"""Save what a command draws."""

import sys
from io import BytesIO
from pathlib import Path
from typing import Any

from larsref.output import write_whole

PICTURES = (".png", ".svg", ".pdf")


def check_picture(path: Path | None) -> None:
    if path and path.suffix.lower() not in PICTURES:
        raise ValueError(f"the name of a plot must end in {', '.join(PICTURES)}, unlike {path}")


def show(text: str, plot: Path | None, draw: Any, panels: int = 1) -> None:
    if plot:
        save_picture(plot, draw, panels)
    sys.stdout.write(text)


def save_picture(path: Path, draw: Any, panels: int = 1) -> None:
    """`draw` takes the axes as `ax`."""
    from matplotlib.figure import Figure

    from larsref.plots import figure_size

    figure, content = Figure(figsize=figure_size(panels) or (7.5, 4.8), layout="constrained"), BytesIO()
    draw(ax=figure.subplots())
    figure.savefig(content, format=path.suffix.lower()[1:], dpi=150)
    write_whole(path, content.getvalue())
