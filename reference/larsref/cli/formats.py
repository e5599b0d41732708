"""A result as a table, as CSV or as JSON."""

import json
from typing import TYPE_CHECKING, Any

from larsref import methods
from larsref.display import summary_text
from larsref.output import printable, spreadsheet_text
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.hybrid import HybridFit
from larsref.results.path import LarsPath
from larsref.results.ridge import RidgeFit
from larsref.results.traces import plain

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "csv", "json")
WITH_VIP = [method.name for method in methods.PLS_ALGORITHMS.values()]
SHOWN_FITS = 6  # so few rows of ridge were each asked for, and fit side by side


def render(result: Fit | CrossValidation, format: str) -> str:
    if format == "json":
        return json.dumps(_cv_json(result) if isinstance(result, CrossValidation) else _fit_json(result)) + "\n"
    if format == "csv":
        return _csv(result)
    parts = [result.headline(), summary_text(result)]
    if isinstance(result, Fit):
        parts.append(_coefficients(result))
    if isinstance(result, ComponentFit) and result.method in WITH_VIP:
        parts.append(f"Variable importance in {result.components} components:\n{_text(_vip(result))}")
    return "\n\n".join(parts) + "\n"


def responses(result: Fit | CrossValidation) -> tuple[str, ...]:
    """Their names, if there are several."""
    return result.response_names if isinstance(result, ComponentFit | CrossValidation) else ()


def vip_csv(fit: ComponentFit) -> str:
    return _vip(fit).rename(index=_cell).to_csv(index_label="variable", lineterminator="\n")


def _vip(fit: ComponentFit) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame({"vip": fit.vip}, index=list(fit.names))


def _coefficients(fit: Fit) -> str:
    import pandas as pd

    if names := responses(fit):
        title = f"Coefficients at ncomp {len(fit.beta) - 1}"
        table = pd.DataFrame([fit.intercept[-1], *fit.beta[-1]], columns=list(map(printable, names)))
    else:
        title, index = "Coefficients", fit.to_frame().index
        table = pd.DataFrame({f"{index.name} {index[k]:g}": [fit.intercept[k], *fit.beta[k]] for k in _shown_rows(fit)})
    return f"{title} (--format csv has every row):\n{_text(table.set_axis(['(Intercept)', *fit.names]))}"


def _shown_rows(fit: Fit) -> list[int]:
    last = len(fit.beta) - 1
    if isinstance(fit, RidgeFit) and last < SHOWN_FITS:
        return list(range(last + 1))
    if isinstance(fit, LarsPath) and not fit.cp_undefined:
        return sorted({fit.best_step(), last})
    return [last]


def _text(table: "pd.DataFrame") -> str:
    return table.rename(index=printable).to_string(float_format="{:.7g}".format)


def _cell(name: str) -> str:
    return spreadsheet_text(printable(name))


def _csv(result: Fit | CrossValidation) -> str:
    frame = (result.to_frame() + 0.0).rename(columns=_cell)  # no negative zeros
    if isinstance(result, CrossValidation):
        return frame.to_csv(lineterminator="\n")
    # A fit is laid out as R's write.csv(coef(fit)) is, with the rows named under an empty heading.
    headings = [""] * frame.index.nlevels
    if responses(result):
        frame = frame.rename(index=_cell, level="response")
        if not set(frame.index.names) & set(result.names):  # a predictor may be called "response"
            headings = list(map(str, frame.index.names))
    return frame.to_csv(index_label=headings, lineterminator="\n")


def _heading(format: str, result: Fit | CrossValidation) -> dict[str, Any]:
    """Version 2 has a last axis for the response. One response keeps version 1."""
    names = responses(result)
    heading = {"format": format, "version": 2 if names else 1, "method": result.method}
    return heading | ({"responses": names} if names else {})


def _fit_json(fit: Fit) -> dict[str, Any]:
    content = _heading("larsref-fit", fit) | {"stop": fit.stop, "names": fit.names}
    figures = _figures(fit, "beta", "intercept", "rss", "r2")
    if isinstance(fit, LarsPath):
        content |= {"actions": _actions(fit), "cp_undefined": fit.cp_undefined}
        figures |= _figures(fit, "lambda_", "norm", "df", "cp", "aic", "bic")
        if fit.options.l2 or fit.options.penalty_factor is not None:
            figures |= _figures(fit.options, "l2") | _figures(fit, "penalty_factor")
    elif isinstance(fit, HybridFit):
        content["actions"] = _actions(fit.path)
        figures |= _figures(fit.path, "lambda_")
    elif isinstance(fit, RidgeFit):
        figures |= _figures(fit, "lambda_", "df")
    else:
        figures |= _figures(fit, "explained_variance", *["vip"] * (fit.method in WITH_VIP))
    return content | figures | ({} if fit.row_weights is None else _figures(fit, "row_weights"))


def _actions(path: LarsPath) -> list[dict[str, Any]]:
    return [action._asdict() for action in path.actions]


def _figures(result: object, *names: str) -> dict[str, Any]:
    return {name.rstrip("_"): plain(getattr(result, name)) for name in names}


def _cv_json(result: CrossValidation) -> dict[str, Any]:
    figures = _figures(result, "s", "error", "se", "rmsep", "best", "one_se")
    folds = [fold.tolist() for fold in result.folds]
    return _heading("larsref-cv", result) | {"mode": result.mode} | figures | {"folds": folds}
