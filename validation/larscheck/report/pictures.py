"""The report's plots: Python's results drawn over R's."""

import warnings
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.lar import LAR
from larsref import plots
from larsref.output import printable

R_STYLE = {"color": "#d3d3d3", "linewidth": 4.5, "zorder": 0}


def pictures(study: Study, source: str, labels: list[str], all_methods: bool) -> list[tuple[str, str]]:
    """Captions and data URLs, for the comparisons that have these labels."""
    r_name = "R" if source == "live" else "R, recorded"
    data = study.data
    wanted: dict[str, Callable[[Axes], object]] = {}
    answered = [COUNTERPARTS[label] for label in labels if study.of(label).r_beta(label) is not None]
    is_alone = len({DEFINITION_OF[label] for label in data.labels}) == 1
    for c in answered:
        if DEFINITION_OF[c.label].is_path and c.compares != "glmnet" and (c.plotted or data.hard or is_alone):
            wanted[f"The {c.label} path, over R's"] = partial(_overlay, study.of(c.label), c, r_name)
    if not data.hard and COUNTERPARTS[LAR.name] in answered:
        of_lar = study.of(LAR.name)
        lar = of_lar.fit(LAR.name)
        if not lar.cp_undefined and "cp" in of_lar.reply(LAR.name).value:
            wanted["Cp along the LAR path"] = partial(_cp, of_lar, r_name)
        wanted["Correlations along the LAR path"] = partial(plots.plot_correlations, lar, data.X, data.y)
    for c in answered:
        if c.compares == "components" and (c.plotted or is_alone) and (all_methods or data.responses):
            name = DEFINITION_OF[c.label].name.upper()
            response = f" for {printable(data.responses[0])}" if data.responses else ""
            wanted[f"{name} coefficients{response}, over R's"] = partial(_overlay, study.of(c.label), c, r_name)
    return [(caption, _data_url(draw)) for caption, draw in wanted.items()]


def _overlay(study: Study, counterpart: Counterpart, r_name: str, ax: Axes) -> None:
    fit, beta = study.fit(DEFINITION_OF[counterpart.label].name), study.reply(counterpart.label).value["beta"]
    if study.data.hard:  # equal steps need not be the same point, but equal λ is
        plots.plot_path(fit, "lambda", ax)
        x = study.data.given.bare.with_rows(beta).top[0][:, 0]
    elif study.data.responses:
        plots.plot_path(fit, ax=ax, response=fit.response_names[0])
        x, beta = np.arange(len(beta)), beta[:, :, 0]
    else:
        plots.plot_path(fit, "step" if DEFINITION_OF[counterpart.label].is_path else None, ax)
        x = np.arange(len(beta))
    low, high = ax.get_ylim()
    curves = (beta * fit.x_scale)[:, beta.any(axis=0)]
    ax.plot(*plots.as_one_line(x, curves), **R_STYLE)  # type: ignore[arg-type]
    ax.set_ylim(low, high)  # a wild path of R's leaves the picture, and does not flatten ours
    _legend(ax, r_name)


def _cp(study: Study, r_name: str, ax: Axes) -> None:
    plots.plot_cp(study.fit(LAR.name), ax)
    ax.plot(study.reply(LAR.name).value["cp"], **R_STYLE)  # type: ignore[arg-type]
    _legend(ax, r_name)


def _legend(ax: Axes, r_name: str) -> None:
    handles = [Line2D([], [], color=plots.COLOURS[0]), Line2D([], [], **R_STYLE)]  # type: ignore[arg-type]
    ax.figure.legend(handles, ["larsref", r_name], loc="outside lower center", ncols=2, frameon=False)


def _data_url(draw: Callable[[Axes], object]) -> str:
    figure, content = Figure(figsize=(5.2, 3.9), layout="constrained"), BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a column name may have letters that the font lacks
        draw(figure.subplots())
        figure.savefig(content, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{b64encode(content.getvalue()).decode()}"
