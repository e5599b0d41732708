"""The options that say where the data is, and how to read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from larsref import datasets
from larsref.tables import UTF8

if TYPE_CHECKING:
    from larsref.tables.data import Dataset


def _columns(text: str) -> Any:
    return Option(metavar="COL,COL", help=text)


@dataclass(frozen=True)
class DataOptions:
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A CSV or similar file with a header. Default: the diabetes data.")
    ] = None
    y: Annotated[
        list[str] | None,
        Option("--y", metavar="COL,COL", help="The response column; pls, simpls and pcr take several."),
    ] = None
    weights: Annotated[str | None, Option(metavar="COL", help="A column of row weights. It is not a predictor.")] = None
    columns: Annotated[list[str] | None, _columns("Use only these predictors.")] = None
    exclude: Annotated[list[str] | None, _columns("Leave these columns out.")] = None
    keep: Annotated[list[str] | None, _columns("These are predictors, though they look like row numbers.")] = None
    decimal: Annotated[
        str | None, Option("--decimal", metavar="MARK", help="'.' or ',', if the file is ambiguous.")
    ] = None
    encoding: Annotated[str, Option(metavar="NAME", help="The file's text encoding.")] = UTF8

    def load(self, exact: bool = False, folds: str | None = None) -> "Dataset":
        """With `exact`, decimals are not rounded to float64. `folds` names a column of fold labels."""
        from larsref.tables.data import read

        file, y = self.file, self.y
        if file is None:
            file, y = Path(datasets.__file__).with_name("diabetes.csv"), y or ["y"]
        if not y:
            raise ValueError(f"say which column of {file} is the response, with --y COL")
        chosen = (self.columns or (), self.exclude or (), self.keep or ())
        return read(file, y, *chosen, self.decimal, self.encoding, exact, self.weights, folds)
