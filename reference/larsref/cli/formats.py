"""What the three formats of output have in common: a table to read, CSV and JSON."""

import json
from typing import TYPE_CHECKING, Any

from larsref.output import printable, spreadsheet_text
from larsref.results.components import ComponentFit
from larsref.results.crossval import CrossValidation
from larsref.results.fit import Fit
from larsref.results.traces import plain

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "csv", "json")


def responses(result: Fit | CrossValidation) -> tuple[str, ...]:
    """Their names, if there are several."""
    return result.response_names if isinstance(result, ComponentFit | CrossValidation) else ()


def table_text(table: "pd.DataFrame") -> str:
    return table.rename(index=printable, columns=printable).to_string(float_format="{:.7g}".format)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def csv_cell(name: str) -> str:
    return spreadsheet_text(printable(name))


def json_heading(format: str, result: Fit | CrossValidation) -> dict[str, Any]:
    """Version 2 has a last axis for the response. One response keeps version 1."""
    names = responses(result)
    heading = {"format": format, "version": 2 if names else 1, "method": result.method}
    return heading | ({"responses": names} if names else {})


def json_figures(result: object, *names: str) -> dict[str, Any]:
    return {name.rstrip("_"): plain(getattr(result, name)) for name in names}


def json_line(content: dict[str, Any]) -> str:
    return json.dumps(content) + "\n"
