"""larscheck report without a saved fit: R and larsref both fit the data."""

from pathlib import Path
from typing import TYPE_CHECKING

from larsref.console.commands import changed
from larsref.console.data import DataOptions
from larsref.console.folds import FoldOptions
from larsref.console.model import ModelOptions
from larsref.console.progress import progress
from larsref.output import printable, write_together

if TYPE_CHECKING:
    from larscheck.conformance.model import Report
    from larscheck.saved.model import FitReport


def compare(
    source: DataOptions,
    model: ModelOptions,
    folding: FoldOptions,
    t: float | None,
    digits: int | None,
    out: Path,
    r: str,
) -> int:
    """Make the report, and return the exit status. `r` says where R's results come from."""
    from larscheck.conformance import datasets
    from larscheck.conformance.analysis.asking import analysis_of, as_typed
    from larscheck.conformance.analysis.run import compare_analysis
    from larscheck.conformance.run import compare_all
    from larscheck.conformance.witness import choose
    from larscheck.report import conformance

    of_data = {name: value for name, value in changed(source).items() if name != "file"}
    of_analysis = as_typed(changed(model) | {"t": t, "digits": digits} | changed(folding))
    own = bool(of_analysis) or source != DataOptions()
    if own and r == "recorded":
        raise ValueError("results are recorded for the shipped report only; your own data or options need live R")
    with progress("comparing") as advance:
        if own:
            table, asked = source.load(folds=folding.column), f"{as_typed(of_data)} {of_analysis}".strip()
            data = datasets.from_table(source.file.name if source.file else "diabetes", table, asked)
            if of_analysis or table.weights is not None or table.test is not None or not table.intercept:
                analysis = analysis_of(data, table, model, folding, t, digits)
                result, studies = compare_analysis(analysis, choose("live"), advance)
            else:
                result, studies = compare_all([data], choose("live"), advance)
        else:
            witness = choose(r)
            sets = datasets.everything() if witness.kind == "live" else datasets.shipped()
            result, studies = compare_all(sets, witness, advance)
        page = conformance.as_html(result, studies)
    return deliver(result, page, conformance.as_text(result), out)


def deliver(result: "Report | FitReport", page: str, text: str, out: Path) -> int:
    """Write the two files, print the first screen, and return the exit status."""
    write_together({out / "report.json": result.model_dump_json(indent=1) + "\n", out / "report.html": page})
    print(text, f"\nOpen {printable(str((out / 'report.html').resolve()))}", sep="\n")
    return not result.ok
