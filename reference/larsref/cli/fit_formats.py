"""A whole fit as a table, as CSV or as JSON."""

from typing import TYPE_CHECKING, Any

from larsref import methods
from larsref.cli import model_formats, models
from larsref.cli.formats import csv_cell, json_figures, json_heading, json_line, paragraphs, responses, table_text
from larsref.display import summary_text
from larsref.results.components import ComponentFit
from larsref.results.fit import Fit
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit
from larsref.results.traces import plain

if TYPE_CHECKING:
    import pandas as pd

    from larsref.tables.data import Dataset

WITH_VIP = [method.name for method in methods.PLS_ALGORITHMS.values()]
SHOWN_FITS = 6  # so few rows of ridge were each asked for, and fit side by side


def render(fit: Fit, format: str, note: str = "", test: "Dataset | None" = None) -> str:
    """`note` follows the headline."""
    if format == "csv":
        return _csv(fit)
    errors = None if test is None else fit.rmsep(test.X, test.y)
    if format == "json":
        return json_line(_json(fit) | ({} if errors is None else {"test_rmsep": plain(errors)}))
    summary = fit.summary()
    if errors is not None:
        headings = [f"test_rmsep {name}" for name in responses(fit)] or ["test_rmsep"]
        summary[headings] = errors.reshape(len(summary), -1)
    coefficients = model_formats.coefficients_text(models.of_rows(fit, _shown_rows(fit)))
    parts = [
        f"{fit.headline()} {note}".strip(),
        summary_text(summary),
        f"Coefficients (--at gives others):\n{coefficients}",
    ]
    if isinstance(fit, ComponentFit) and fit.method in WITH_VIP:
        parts.append(f"Variable importance in {fit.components} components:\n{table_text(_vip(fit))}")
    return paragraphs(*parts)


def vip_csv(fit: ComponentFit) -> str:
    return _vip(fit).rename(index=csv_cell).to_csv(index_label="variable", lineterminator="\n")


def _vip(fit: ComponentFit) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame({"vip": fit.vip}, index=list(fit.names))


def _shown_rows(fit: Fit) -> list[int]:
    last = len(fit.beta) - 1
    if isinstance(fit, RidgeFit) and last < SHOWN_FITS:
        return list(range(last + 1))
    if isinstance(fit, LarsPath) and not fit.cp_undefined:
        return sorted({fit.best_step(), last})
    return [last]


def _csv(fit: Fit) -> str:
    """It is laid out as R's write.csv(coef(fit)) is, with the rows named under an empty heading."""
    frame = (fit.to_frame() + 0.0).rename(columns=csv_cell)  # no negative zeros
    headings = [""] * frame.index.nlevels
    if responses(fit):
        frame = frame.rename(index=csv_cell, level="response")
        if not set(frame.index.names) & set(fit.names):  # a predictor may be called "response"
            headings = list(map(str, frame.index.names))
    return frame.to_csv(index_label=headings, lineterminator="\n")


def _json(fit: Fit) -> dict[str, Any]:
    content = json_heading("larsref-fit", fit) | {"stop": fit.stop, "names": fit.names}
    figures = json_figures(fit, "beta", "intercept", "rss", "r2")
    if isinstance(fit, LarsPath):
        content |= {"actions": _actions(fit), "cp_undefined": fit.cp_undefined}
        figures |= json_figures(fit, "lambda_", "norm", "df", "cp", "aic", "bic")
        if fit.options.l2 or fit.options.penalty_factor is not None:
            figures |= json_figures(fit.options, "l2") | json_figures(fit, "penalty_factor")
    elif isinstance(fit, HybridFit):
        content["actions"] = _actions(fit.path)
        figures |= json_figures(fit.path, "lambda_")
    elif isinstance(fit, RidgeFit):
        figures |= json_figures(fit, "lambda_", "df")
    else:
        figures |= json_figures(fit, "explained_variance", *["vip"] * (fit.method in WITH_VIP))
    return content | figures | ({} if fit.row_weights is None else json_figures(fit, "row_weights"))


def _actions(path: LarsPath) -> list[dict[str, Any]]:
    return [action._asdict() for action in path.actions]
