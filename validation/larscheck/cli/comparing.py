"""larscheck report without a saved fit: R and larsref both fit the data."""

from pathlib import Path
from typing import TYPE_CHECKING

from larsref.console.data import DataOptions
from larsref.console.folds import FoldOptions
from larsref.console.model import ModelOptions
from larsref.console.progress import progress
from larsref.output import printable, write_together

if TYPE_CHECKING:
    from larscheck.conformance.model import Report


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
    from larscheck.conformance.run import compare_all
    from larscheck.conformance.witness import choose
    from larscheck.report import conformance

    if source.weights or (model, folding, t, digits) != (ModelOptions(), FoldOptions(), None, None):
        raise ValueError("report takes no --weights, and no options of the model or the folds")
    own = source != DataOptions()
    if own and r == "recorded":
        raise ValueError("results are recorded for the shipped data only; your own data needs live R")
    with progress("comparing") as advance:
        data = source.load() if own else None
        witness = choose("live" if own else r)
        if data:
            about = f"The response is {data.y.name}." if data.y.ndim == 1 else f"The responses are {', '.join(data.y)}."
            sets = [datasets.from_frame(source.file.name if source.file else "diabetes", about, data.X, data.y)]
        else:
            sets = datasets.everything() if witness.kind == "live" else datasets.shipped()
        result, studies = compare_all(sets, witness, advance)
        page = conformance.as_html(result, studies)
    return deliver(result, page, conformance.as_text(result), out)


def deliver(result: "Report", page: str, text: str, out: Path) -> int:
    """Write the two files, print the first screen, and return the exit status."""
    write_together({out / "report.json": result.model_dump_json(indent=1) + "\n", out / "report.html": page})
    print(text, f"\nOpen {printable(str((out / 'report.html').resolve()))}", sep="\n")
    return not result.ok
