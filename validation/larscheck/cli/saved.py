"""larscheck report --fit: larsref repeats a fit that was saved in R."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from larscheck.cli.comparing import deliver
from larsref.console.data import DataOptions

if TYPE_CHECKING:
    from larscheck.saved.data import Data


def report_fits(files: list[Path], source: DataOptions, out: Path) -> int:
    """Make the report, and return the exit status."""
    from larscheck.report import saved
    from larscheck.saved.model import FitReport
    from larscheck.saved.reproduce import reproduce_on

    if source.file is None and source != DataOptions():
        raise ValueError("options such as --y describe a data file, but no FILE was given")
    data = _read(source) if source.file else None
    first, *others = results = [reproduce_on(file, data) for file in files]
    differences = [first.difference_from(other) for other in others]
    report = FitReport(fits=[result.details for result in results], differences=differences)
    return deliver(report, saved.as_html(report), saved.as_text(report), out)


def _read(source: DataOptions) -> "Data":
    """The data, with the Python that reads it in the same way."""
    from larscheck.saved.code import call
    from larscheck.saved.data import Data

    found = source.load()
    options = {name: repr(value) for name, value in source.read_options().items()}
    code = (
        f"data = {call('larsref.read', repr(str(source.file)), **options)}",
        "X, y = data.X, data.y" if found.weights is None else "X, y, weights = data.X, data.y, data.weights",
    )
    data = Data.of(found.X, found.y, found.weights, code)
    return replace(data, levels=found.levels, notes=(found.note,) if found.note else ())
