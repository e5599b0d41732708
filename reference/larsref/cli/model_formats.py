"""Chosen models, and their predictions, as a table, as CSV or as JSON."""

from typing import TYPE_CHECKING, Any

import numpy as np

from larsref.cli.formats import csv_cell, json_figures, json_heading, json_line, paragraphs, responses, table_text
from larsref.cli.models import Models
from larsref.results.errors import check_test_set, mean_squared_errors
from larsref.results.traces import plain
from larsref.text.symbols import Array

if TYPE_CHECKING:
    import pandas as pd

    from larsref.tables.data import Dataset

INTERCEPT = "(Intercept)"  # as R calls it


def render(models: Models, format: str, note: str, test: "Dataset | None") -> str:
    """`note` follows the headline."""
    if format == "csv":
        return coefficients_csv(models)
    if format == "json":
        return json_line(coefficients_json(models, test))
    return paragraphs(
        f"{models.fit.headline()} {note}".strip(), coefficients_text(models), test_errors_text(models, test)
    )


def coefficients_text(models: Models) -> str:
    """A row for each variable, and a column for each model and response."""
    import pandas as pd

    return table_text(pd.DataFrame(_rows(models).T, index=[INTERCEPT, *models.fit.names], columns=_headings(models)))


def coefficients_csv(models: Models) -> str:
    """A row for each model and response."""
    import pandas as pd

    index: Any = pd.Index(models.s, name=models.mode)
    if names := responses(models.fit):
        index = pd.MultiIndex.from_product([index, list(map(csv_cell, names))], names=[models.mode, "response"])
    columns = [INTERCEPT, *map(csv_cell, models.fit.names)]
    # A predictor may be called "lambda" or "step". The rows then go without a heading, as they do in R.
    headings = ["" if name in columns else name for name in index.names]
    return pd.DataFrame(_rows(models), index, columns).to_csv(index_label=headings, lineterminator="\n")


def coefficients_json(models: Models, test: "Dataset | None") -> dict[str, Any]:
    content = (
        _heading("larsref-model", models) | {"names": models.fit.names} | json_figures(models, "beta", "intercept")
    )
    return content | ({} if test is None else {"test_rmsep": plain(_test_rmsep(models, test))})


def test_errors_text(models: Models, test: "Dataset | None") -> str:
    if test is None:
        return ""
    import pandas as pd

    table = pd.DataFrame([_test_rmsep(models, test).ravel()], index=["RMSEP"], columns=_headings(models))
    return f"On the {len(test.X)} test rows:\n{table_text(table)}"


def predictions(models: Models, predicted: Array, rows: "pd.Index[Any]", y_names: list[str], format: str) -> str:
    """`predicted` has a row for each of `rows`, and a column for each model."""
    import pandas as pd

    if format == "json":
        content = {"rows": rows.tolist(), "predictions": plain(predicted)}
        return json_line(_heading("larsref-predictions", models) | content)
    headings = _headings(models) if len(models.s) > 1 else y_names
    table = pd.DataFrame(predicted.reshape(len(rows), -1), rows.map(str), headings)
    if format == "csv":
        return table.rename(index=csv_cell, columns=csv_cell).to_csv(index_label="", lineterminator="\n")
    return table_text(table.rename_axis(None)) + "\n"


def _headings(models: Models) -> list[str]:
    """One for each model and response."""
    names = responses(models.fit)
    return [f"{name}, {label}" for label in models.labels for name in names] if names else models.labels


def _rows(models: Models) -> Array:
    """The intercept and then β, for each model and response."""
    together = np.concatenate([models.intercept[:, None], models.beta], axis=1)
    rows: Array = np.moveaxis(together, 1, -1).reshape(-1, together.shape[1]) + 0.0  # no negative zeros
    return rows


def _test_rmsep(models: Models, test: "Dataset") -> Array:
    fit = models.fit
    return mean_squared_errors(check_test_set(fit, test.X, test.y), fit.x_mean, fit.y_mean, models.beta) ** 0.5


def _heading(format: str, models: Models) -> dict[str, Any]:
    """These formats have had several responses from their first version."""
    return json_heading(format, models.fit) | {"version": 1} | {"mode": models.mode, "s": plain(models.s)}
