"""An axis with a place for each variable: its wavelength, its name or its number."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from larsref.arithmetic.numbers import Array
from larsref.plots.points import label_points
from larsref.plots.style import COLOURS, DARK_GREY, as_label, legend_above
from larsref.plots.wavelengths import band_starts, find_wavelengths

FEW_VARIABLES = 30  # so many can each have a name on the axis, or a curve of their own
NAMED_STEMS = 5
SLANTED_NAMES = 12  # more are written upright, so that they do not touch


class VariableAxis(NamedTuple):
    places: Array
    label: str
    names: tuple[str, ...] = ()  # if there are no wavelengths


def variable_axis(names: tuple[str, ...], wavelengths: Any = None) -> VariableAxis:
    if found := find_wavelengths(names, wavelengths):
        return VariableAxis(found.values, found.label)
    label = "" if len(names) <= FEW_VARIABLES else "predictor, counted from 1"
    return VariableAxis(np.arange(1.0, len(names) + 1), label, names)


def draw_profiles(
    ax: Axes, axis: VariableAxis, profiles: Sequence[Array], labels: Sequence[str], sparse: bool = False
) -> None:
    """Draw each profile, which is a value for each variable. Several get a legend, so set the title first.

    A few names get bars, and other axes get lines. If the profiles are `sparse`, each value that is not 0 gets a stem.
    """
    if len(profiles) > len(COLOURS):
        raise ValueError(f"a plot can tell at most {len(COLOURS)} curves apart, not {len(profiles)}")
    if 0 < len(axis.names) <= FEW_VARIABLES:
        handles = _draw_bars(ax, axis, profiles)
    else:
        draw = _draw_stems if sparse else _draw_line
        handles = [draw(ax, axis.places, values, colour) for values, colour in zip(profiles, COLOURS, strict=False)]
        _span_places(ax, axis.places)
        if sparse and axis.names:
            _name_largest(ax, axis, profiles[-1])
    for handle, label in zip(handles, labels, strict=True):
        handle.set_label(label)
    ax.axhline(0, color=DARK_GREY, linewidth=0.6, zorder=1)
    ax.set_xlabel(axis.label)
    if len(profiles) > 1:
        legend_above(ax, handles, labels)


def _draw_bars(ax: Axes, axis: VariableAxis, profiles: Sequence[Array]) -> list[Any]:
    width = 0.8 / len(profiles)
    shifts = width * (np.arange(len(profiles)) - (len(profiles) - 1) / 2)
    names = [as_label(name) for name in axis.names]
    if len(names) <= SLANTED_NAMES:
        ax.set_xticks(axis.places, names, rotation=45, ha="right", rotation_mode="anchor")
    else:
        ax.set_xticks(axis.places, names, rotation=90, fontsize="x-small")
    ax.set_xlim(0.25, len(names) + 0.75)
    return [
        ax.bar(axis.places + shift, values, width, color=colour)
        for shift, values, colour in zip(shifts, profiles, COLOURS, strict=False)
    ]


def _draw_line(ax: Axes, places: Array, values: Array, colour: str) -> Artist:
    """A line that is broken between bands. A band of one wavelength makes no line, so it gets a dot."""
    order = places.argsort()
    starts = band_starts(places[order])
    x, y = (np.insert(each[order], starts, np.nan) for each in (places, values))
    is_break = np.isnan(np.concatenate([[np.nan], x, [np.nan]]))
    has_dot = (is_break[:-2] & is_break[2:]) | (len(places) <= FEW_VARIABLES)
    dots: dict[str, Any] = {"marker": "o", "markersize": 3, "markevery": has_dot.tolist()} if has_dot.any() else {}
    return ax.plot(x, y, color=colour, linewidth=1.1, **dots)[0]


def _draw_stems(ax: Axes, places: Array, values: Array, colour: str) -> Artist:
    x, y = places[values != 0], values[values != 0]
    ax.vlines(x, 0, y, color=colour, linewidth=0.9)
    return ax.plot(x, y, "o", color=colour, markersize=3)[0]


def _name_largest(ax: Axes, axis: VariableAxis, values: Array) -> None:
    """A column's number does not say which variable the lasso chose."""
    chosen = np.flatnonzero(values)
    largest = np.argsort(-abs(values[chosen]), kind="stable")[:NAMED_STEMS]
    labels = {int(k): axis.names[chosen[k]] for k in largest}
    ax.margins(y=0.15)
    label_points(ax, axis.places[chosen], values[chosen], labels, on_stems=True)


def _span_places(ax: Axes, places: Array) -> None:
    """Show every place. The axis falls if the columns do, as wavenumbers usually do."""
    margin = 0.015 * np.ptp(places) or 1
    ax.set_xlim(places.min() - margin, places.max() + margin)
    ax.xaxis.set_inverted(bool(places[0] > places[-1]))
