"""How a result is shown. A result only asks; `larsref.display`, which may print and plot, supplies the answers."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Views(NamedTuple):
    as_text: Callable[[Any], str]
    as_html: Callable[[Any], str]
    explain: Callable[[Any, Sequence[int]], str]
    plot: "Callable[..., Axes]"


current: Views  # set when larsref is imported
