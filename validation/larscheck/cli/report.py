"""larscheck report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from larscheck.cli.comparing import compare
from larscheck.cli.saved import report_fits
from larsref.console.data import DataOptions
from larsref.console.folds import FoldOptions
from larsref.console.model import Bound, ModelOptions
from larsref.inputs import check_choice


def report(
    source: DataOptions,
    model: ModelOptions,
    folding: FoldOptions,
    fit: Annotated[
        list[Path] | None,
        Option("--fit", metavar="RDS", help="A saved fit of lars, plsr, pcr or glmnet, to repeat. Two are compared."),
    ] = None,
    t: Bound = None,
    digits: Annotated[int | None, Option(help="Let larsref compute with this many digits.")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="For report.html and report.json.")] = Path("larscheck-report"),
    r: Annotated[str, Option("--r", metavar="SOURCE", help="live, recorded, or auto: live if there is an R.")] = "auto",
) -> int:
    """Compare R with Python, on the diabetes data and more, or on your file.

    It takes the options of `larsref fit` and `larsref cv`. Without --method, it compares every method that takes them.
    With --fit, it repeats your own analysis from R, needs no R, and prints the Python for it.

    \b
    Examples: larscheck report cars.csv --y mpg --out cars-report
              larscheck report cars.csv --y mpg --method pls --ncomp 3 --no-scale --folds loo
              larscheck report --fit model.rds
    """
    check_choice("--r", r, ("auto", "live", "recorded"))
    if fit:
        if (model, folding, t, digits, r) != (ModelOptions(), FoldOptions(), None, None, "auto"):
            raise ValueError("--fit goes with the options of the data only. The method and the folds come from the fit")
        return report_fits(fit, source, out)
    return compare(source, model, folding, t, digits, out, r)
