"""A cross-validation as a table, as CSV or as JSON."""

from typing import TYPE_CHECKING

import numpy as np

from larsref.cli import model_formats
from larsref.cli.formats import csv_cell, json_figures, json_heading, json_line, paragraphs
from larsref.cli.models import Models
from larsref.display import SHOWN_ROWS, summary_text
from larsref.results.crossval import CrossValidation

if TYPE_CHECKING:
    from larsref.tables.data import Dataset

THINNED_ROWS = 20
ONLY_IF_PRESENT = ("one_sigma", "adjusted_rmsep", "test_rmsep")


def render(result: CrossValidation, chosen: Models, format: str, note: str, test: "Dataset | None") -> str:
    """The CSV has the errors alone. The table and the JSON have the chosen model too."""
    if format == "csv":
        return result.summary().rename(columns=csv_cell).to_csv(lineterminator="\n")
    if format == "json":
        present = [name for name in ONLY_IF_PRESENT if getattr(result, name) is not None]
        figures = json_figures(result, "s", "error", "se", "rmsep", "best", "one_se", *present)
        rest = {
            "folds": [fold.tolist() for fold in result.folds],
            "model": model_formats.coefficients_json(chosen, test),
        }
        return json_line(json_heading("larsref-cv", result) | {"mode": result.mode} | figures | rest)
    one_sigma = "" if result.one_sigma is None else f"R's one-sigma rule chooses ncomp {result.one_sigma}."
    return paragraphs(
        " ".join(filter(None, [result.headline(), one_sigma, note])),
        _errors_text(result),
        f"The chosen model, fitted to all rows (--at gives others):\n{model_formats.coefficients_text(chosen)}",
        model_formats.test_errors_text(chosen, test),
    )


def _errors_text(result: CrossValidation) -> str:
    """A long grid is thinned, but keeps the rows that the headline names."""
    summary = result.summary()
    if len(summary) <= SHOWN_ROWS:
        return summary_text(summary)
    is_shown = np.isin(result.s, [result.best, result.one_se, result.one_sigma])
    is_shown[np.linspace(0, len(summary) - 1, THINNED_ROWS).round().astype(int)] = True
    return (
        f"{summary_text(summary[is_shown])}\nThese are {is_shown.sum()} of {len(summary)} rows. --format csv has all."
    )
