"""A result as a table, as CSV or JSON, or as a picture."""

import json
from io import BytesIO
from pathlib import Path
from typing import Any

from larsref.display import summary_text
from larsref.output import printable, spreadsheet_text, write_whole
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.path import LarsPath
from larsref.results.traces import plain

FORMATS = ("table", "csv", "json")
PICTURES = (".png", ".svg", ".pdf")


def render(result: Fit | CrossValidation, format: str) -> str:
    if format == "json":
        return json.dumps(_cv_json(result) if isinstance(result, CrossValidation) else _fit_json(result)) + "\n"
    if format == "csv":
        return _csv(result)
    parts = [result.headline(), summary_text(result)]
    if isinstance(result, Fit):
        parts.append(_coefficients(result))
    return "\n\n".join(parts) + "\n"


def check_picture(path: Path | None) -> None:
    if path and path.suffix.lower() not in PICTURES:
        raise ValueError(f"the name of a plot must end in {', '.join(PICTURES)}, unlike {path}")


def save_picture(path: Path, draw: Any) -> None:
    """`draw` takes the axes as `ax`."""
    from matplotlib.figure import Figure

    figure, content = Figure(figsize=(7.5, 4.8), layout="constrained"), BytesIO()
    draw(ax=figure.subplots())
    figure.savefig(content, format=path.suffix.lower()[1:], dpi=150)
    write_whole(path, content.getvalue())


def _coefficients(fit: Fit) -> str:
    import pandas as pd

    frame = fit.to_frame()
    rows = [len(frame) - 1]
    if isinstance(fit, LarsPath) and not fit.cp_undefined and fit.best_step() != rows[0]:
        rows.insert(0, fit.best_step())
    columns = {f"{frame.index.name} {frame.index[k]:g}": [fit.intercept[k], *fit.beta[k]] for k in rows}
    table = pd.DataFrame(columns, index=["(Intercept)", *map(printable, fit.names)])
    return f"Coefficients (--format csv has every row):\n{table.to_string(float_format='{:.7g}'.format)}"


def _csv(result: Fit | CrossValidation) -> str:
    frame = result.to_frame() + 0.0  # no negative zeros
    frame = frame.rename(columns=lambda name: spreadsheet_text(printable(name)))
    # A fit is laid out as R's write.csv(coef(fit)) is, with the rows named under an empty heading.
    return frame.to_csv(index_label=None if isinstance(result, CrossValidation) else "", lineterminator="\n")


def _fit_json(fit: Fit) -> dict[str, Any]:
    content: dict[str, Any] = {"format": "larsref-fit", "version": 1, "method": fit.method, "stop": fit.stop}
    content["names"] = fit.names
    fields = ["beta", "intercept", "rss", "r2"]
    if isinstance(fit, LarsPath):
        content |= {"actions": [action._asdict() for action in fit.actions], "cp_undefined": fit.cp_undefined}
        fields += ["lambda_", "norm", "df", "cp", "aic", "bic"]
    else:
        fields += ["explained_variance"] if isinstance(fit, ComponentFit) else ["lambda_", "df"]
    return content | {name.rstrip("_"): plain(getattr(fit, name)) for name in fields}


def _cv_json(result: CrossValidation) -> dict[str, Any]:
    content = {"format": "larsref-cv", "version": 1, "method": result.method, "mode": result.mode}
    figures = {name: plain(getattr(result, name)) for name in ("s", "error", "se", "rmsep", "best", "one_se")}
    return content | figures | {"folds": [fold.tolist() for fold in result.folds]}
