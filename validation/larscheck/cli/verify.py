"""larscheck verify."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from larscheck.cli.precision import Digits, Dtype, Tolerance
from larscheck.definitions.registry import DEFINITIONS
from larscheck.verdicts.verdict import UNDECIDED, WRONG
from larscheck.verdicts.verify import verify as verify_beta
from larsref.console.data import DataOptions
from larsref.console.model import (
    L2,
    METHODS,
    Bound,
    Intercept,
    Normalize,
    PenaltyFactor,
    Positive,
    numbers,
    penalty_factors,
)
from larsref.inputs import check_choice
from larsref.output import printable

if TYPE_CHECKING:
    import pandas as pd

    from larsref.tables.data import Dataset

Lambdas = Annotated[list[str] | None, Option(metavar="λ,λ", help="The values of λ, one for each row of coefficients.")]


def verify(
    coef: Annotated[
        Path, Option(metavar="FILE", help="The coefficients: a row for each model, a column for each variable.")
    ],
    source: DataOptions,
    method: Annotated[str, Option(metavar="NAME", help=METHODS)] = "lasso",
    normalize: Normalize = True,
    intercept: Intercept = True,
    positive: Positive = False,
    t: Bound = None,
    l2: L2 = None,
    penalty_factor: PenaltyFactor = None,
    lambdas: Lambdas = None,
    ncomp: Annotated[int | None, Option(help="The number of components that there should be.")] = None,
    partial: Annotated[bool, Option("--partial", help="The path was cut short, as by max_steps.")] = False,
    dtype: Dtype = "float64",
    tolerance: Tolerance = None,
    digits: Digits = None,
) -> int:
    """Judge a file of coefficients, and its intercepts if it has any. The options are those of `larsref fit`.

    With --lambdas, or a column "lambda", the lasso's rows are its solutions at those λ and not the knots of a path.

    \b
    Example: larscheck verify cars.csv --y mpg --coef path.csv --method lasso
    """
    check_choice("--method", method, DEFINITIONS)
    definition, levels = DEFINITIONS[method], numbers("--lambdas", lambdas)
    data = source.load()
    beta = load_coefficients(coef, data, needs_lambdas=definition.needs_lambdas and levels is None)
    if levels is None and beta.index.name == "lambda" and "lambdas" in definition.options and t is None:
        levels = beta.index.tolist()
    options: dict[str, Any] = {"normalize": normalize, "intercept": intercept, "positive": positive}
    options |= {"t": t, "ncomp": ncomp, "complete": not partial, "lambdas": levels, "weights": data.weights}
    options |= {"l2": l2, "penalty_factor": penalty_factors(penalty_factor, data)}
    verdict = verify_beta(data.X, data.y, beta, method, dtype=dtype, tolerance=tolerance, digits=digits, **options)
    word = "PASS" if verdict else "UNDECIDED" if verdict.outcome == UNDECIDED else "FAIL"
    where = "" if levels is None else " at the given λ"
    print(printable(f"{word}: {coef}, as {method}{where}"), *map(printable, verdict.lines), sep="\n")
    if verdict.outcome == WRONG and not verdict.other_method:
        print("Are --method, --normalize and --intercept as in the fit, and any --weights, --l2 and --penalty-factor?")
    return not verdict.ok


def load_coefficients(path: Path, data: "Dataset", needs_lambdas: bool = False) -> "pd.DataFrame":
    """The coefficients of a fit to this data, laid out as `to_frame` does. The index is "lambda" if the file gives λ.

    With `needs_lambdas` it must, and its row names will do, as `larsref fit` writes them for ridge.
    """
    from larsref.tables.coefficients import read_coefficients

    responses = list(data.y.columns) if data.y.ndim == 2 else []
    return read_coefficients(path, list(data.X.columns), responses, needs_lambdas)
