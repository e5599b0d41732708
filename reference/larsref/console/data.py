"""The options that say where the data is, and how to read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from larsref import datasets
from larsref.console.commands import changed
from larsref.tables import UTF8

if TYPE_CHECKING:
    from larsref.tables.data import Dataset


def _columns(text: str) -> Any:
    return Option(metavar="COL,COL", help=text)


def _rows(text: str) -> Any:
    return Option(metavar="COL[=VALUE]", help=text)


@dataclass(frozen=True)
class DataOptions:
    file: Annotated[
        Path | None,
        Argument(
            metavar="FILE",
            help="A CSV or similar file, an Excel workbook, or - for standard input. Default: the diabetes data.",
        ),
    ] = None
    y: Annotated[
        list[str] | None,
        Option("--y", metavar="COL,COL", help="The response column; pls, simpls and pcr take several."),
    ] = None
    weights: Annotated[str | None, Option(metavar="COL", help="A column of row weights. It is not a predictor.")] = None
    formula: Annotated[
        str | None, Option("--formula", metavar="'Y ~ TERMS'", help="The model as an R formula, in place of --y.")
    ] = None
    columns: Annotated[list[str] | None, _columns("Use only these predictors. FIRST:LAST is a range.")] = None
    exclude: Annotated[list[str] | None, _columns("Leave these columns out.")] = None
    keep: Annotated[list[str] | None, _columns("These are predictors, though they look like row numbers.")] = None
    factor: Annotated[list[str] | None, _columns("These are factors, even if they hold numbers.")] = None
    baseline: Annotated[
        list[str] | None,
        Option(metavar="COL=LEVEL", help="The level of a factor that gets no column. Default: the first in order."),
    ] = None
    subset: Annotated[str | None, _rows("Use only the rows where COL is T or 1, or has this value.")] = None
    test: Annotated[str | None, _rows("Hold these rows out of the fit, as a test set.")] = None
    drop_missing: Annotated[bool, Option("--drop-missing", help="Leave out rows that lack a predictor.")] = False
    totals: Annotated[
        str | None, Option(metavar="drop|keep", help="What to do with a row that may be a summary of the others.")
    ] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook, by name or number.")] = None
    no_header: Annotated[
        bool, Option("--no-header", help="The first line is data. The columns are V1, V2 and so on, or 1, 2.")
    ] = False
    decimal: Annotated[
        str | None, Option("--decimal", metavar="MARK", help="'.' or ',', if the file is ambiguous.")
    ] = None
    encoding: Annotated[str, Option(metavar="NAME", help="The file's text encoding.")] = UTF8

    def read_options(self) -> dict[str, Any]:
        """The options that were given, as keywords of `larsref.read`."""
        given = changed(self)
        given.pop("file", None)
        if given.pop("no_header", False):
            given["header"] = False
        return given

    def load(self, exact: bool = False, folds: str | None = None) -> "Dataset":
        """With `exact`, decimals are not rounded to float64. `folds` names a column of fold labels."""
        from larsref.tables.data import read

        options = self.read_options()
        if not self.y and not self.formula:
            if self.file is not None:
                raise ValueError(f"say which column of {self.file} is the response, with --y COL or --formula")
            options["y"] = "y"
        file = self.file or Path(datasets.__file__).with_name("diabetes.csv")
        return read(file, **options, exact=exact, folds=folds)
