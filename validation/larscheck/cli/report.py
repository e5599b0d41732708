"""larscheck report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from larsref.console.data import DataOptions
from larsref.console.progress import progress
from larsref.inputs import check_choice
from larsref.output import printable, write_together


def report(
    source: DataOptions,
    out: Annotated[Path, Option(metavar="DIR", help="For report.html and report.json.")] = Path("larscheck-report"),
    r: Annotated[str, Option("--r", metavar="SOURCE", help="live, recorded, or auto: live if there is an R.")] = "auto",
) -> int:
    """Compare R with Python, on the diabetes data and more, or on your file.

    \b
    Example: larscheck report cars.csv --y mpg --out cars-report
    """
    from larscheck.conformance import datasets
    from larscheck.conformance.run import compare_all
    from larscheck.conformance.witness import choose
    from larscheck.report import conformance

    check_choice("--r", r, ("auto", "live", "recorded"))
    if source.weights:
        raise ValueError("report takes no --weights")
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
    write_together({out / "report.json": result.model_dump_json(indent=1) + "\n", out / "report.html": page})
    print(conformance.as_text(result), f"\nOpen {printable(str((out / 'report.html').resolve()))}", sep="\n")
    return not result.ok
