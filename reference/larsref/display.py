"""What a result looks like in a terminal, in a notebook and as a plot."""

from html import escape
from typing import TYPE_CHECKING, Any

from larsref import explain
from larsref.output import printable
from larsref.results import views
from larsref.results.fit import Result

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

SHOWN_ROWS = 60


def summary_text(summary: "pd.DataFrame", max_rows: int | None = None) -> str:
    """The summary for a terminal, with its middle left out if it has more than `max_rows` rows."""
    table = _with_digits(summary).transform(lambda column: column.map(_printable_cell))
    return table.rename(columns=printable).to_string(max_rows=max_rows, min_rows=20, float_format="{:.7g}".format)


def _with_digits(summary: "pd.DataFrame") -> "pd.DataFrame":
    """pandas shows an index to six decimals, at which a small λ or fraction is 0."""
    return summary.rename(index="{:.7g}".format) if summary.index.dtype.kind == "f" else summary


def _printable_cell(cell: object) -> object:
    return printable(cell) if isinstance(cell, str) else cell


def as_text(result: Result) -> str:
    return f"{result.headline()}\n{summary_text(result.summary(), SHOWN_ROWS)}"


def as_html(result: Result) -> str:
    table = _with_digits(result.summary()).to_html(max_rows=SHOWN_ROWS, float_format="{:.7g}".format, border=0)
    # The classes keep a notebook from reading dollar signs in column names as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(result.headline())}</p>{table}</div>'


def plot(result: Any, **options: Any) -> "Axes":
    from larsref import plots  # matplotlib is slow to load, so it waits until someone draws

    return plots.plot(result, **options)


def install() -> None:
    """Give results their views."""
    views.current = views.Views(as_text, as_html, explain.as_text, plot)
