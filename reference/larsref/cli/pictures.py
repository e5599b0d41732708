"""The options that ask for a plot, and its saving."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from larsref.cli.models import Models
from larsref.inputs import check_choice
from larsref.output import write_whole

if TYPE_CHECKING:
    from larsref.tables.data import Dataset

PICTURES = (".png", ".svg", ".pdf")
KINDS_HELP = (
    "What --plot draws: path, overview, coefficients, predicted, loadings, weights, scores, vip, cp, correlations "
    "or error."
)


@dataclass(frozen=True)
class PlotOptions:
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")] = None
    plot_kind: Annotated[str | None, Option(metavar="NAME", help=KINDS_HELP)] = None

    def __post_init__(self) -> None:
        check_picture(self.plot)
        if self.plot_kind is not None:
            if self.plot is None:
                raise ValueError("--plot-kind needs --plot FILE")
            from larsref.plots import KINDS

            check_choice("--plot-kind", self.plot_kind, KINDS)

    def save(self, result: Any, chosen: Models | None, rows: "Dataset | None", default_kind: str | None = None) -> None:
        """`rows` are for the kinds of plot that need data."""
        if self.plot:
            from larsref import plots

            s = chosen and (chosen.s if len(chosen.s) > 1 else chosen.s[0])
            kind, data = self.plot_kind or default_kind, (rows.X, rows.y) if rows else (None, None)
            save_picture(self.plot, partial(plots.draw, result, kind, s, *data), plots.count_panels(result, kind))


def check_picture(path: Path | None) -> None:
    if path and path.suffix.lower() not in PICTURES:
        raise ValueError(f"the name of a plot must end in {', '.join(PICTURES)}, unlike {path}")


def save_picture(path: Path, draw: Callable[..., Any], panels: int = 1) -> None:
    """`draw` takes the axes as `ax`."""
    from matplotlib.figure import Figure

    from larsref.plots import figure_size

    figure, content = Figure(figsize=figure_size(panels) or (7.5, 4.8), layout="constrained"), BytesIO()
    draw(ax=figure.subplots())
    figure.savefig(content, format=path.suffix.lower()[1:], dpi=150)
    write_whole(path, content.getvalue())
