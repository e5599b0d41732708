"""larscheck verify."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from larscheck.cli.precision import Digits, Dtype, Tolerance
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.comparison import compare
from larscheck.identify.finding import Finding
from larscheck.identify.intake import take_in
from larscheck.identify.units import SCALINGS
from larscheck.verdicts.arguments import check_terms
from larscheck.verdicts.verdict import UNDECIDED, WRONG
from larsref.console.commands import one_of
from larsref.console.data import DataOptions
from larsref.console.model import L2, METHODS, Bound, PenaltyFactor, Positive, numbers, penalty_factors
from larsref.inputs import check_choice
from larsref.output import printable

if TYPE_CHECKING:
    import pandas as pd

    from larsref.tables.data import Dataset

Coef = Annotated[
    list[Path],
    Option(metavar="FILE", help="One model, a grid or a path. Repeat it to learn why two files differ."),
]
Method = Annotated[
    str | None, Option(metavar="NAME", help=f"{METHODS} Default: lasso, or pls for components or several responses.")
]
Normalize = Annotated[
    bool | None, Option("--normalize/--no-normalize", "--scale/--no-scale", help="Scale the columns alike (default).")
]
Intercept = Annotated[bool | None, Option("--intercept/--no-intercept", help="Centre X and y (default).")]
Lambdas = Annotated[
    list[str] | None, Option(metavar="λ,λ", help="larsref's λ for each model. Default: the file's, or they are found.")
]
Grid = Annotated[
    bool | None,
    Option("--grid/--path", help="The models are separate, or must be a whole path. Default: as they look."),
]
PerScaledColumn = Annotated[
    str | None,
    Option(metavar="NAME", help=f"β is per column scaled by its {one_of(SCALINGS)} R's scale=TRUE is sample-sd."),
]
ScaleBySd = Annotated[
    bool, Option("--scale-by-sd", help="With --no-intercept, scale by the standard deviation, as glmnet and pls do.")
]
L2PerLambda = Annotated[
    float | None, Option("--l2-per-lambda", help="Each model is an elastic net with l2 = this times its λ.")
]

FLAGS = {("normalize", True): "--scale", ("normalize", False): "--no-scale", ("complete", False): "--partial"}
HINT = "No other method, centring or scaling fits it. Are the data, --weights and --penalty-factor as in the fit?"


def verify(
    coef: Coef,
    source: DataOptions,
    method: Method = None,
    normalize: Normalize = None,
    intercept: Intercept = None,
    positive: Positive = False,
    t: Bound = None,
    l2: L2 = None,
    penalty_factor: PenaltyFactor = None,
    lambdas: Lambdas = None,
    ncomp: Annotated[int | None, Option(help="The number of components that there should be.")] = None,
    partial: Annotated[bool, Option("--partial", help="The path was cut short, as by max_steps.")] = False,
    grid: Grid = None,
    per_scaled_column: PerScaledColumn = None,
    scale_by_sd: ScaleBySd = False,
    l2_per_lambda: L2PerLambda = None,
    dtype: Dtype = "float64",
    tolerance: Tolerance = None,
    digits: Digits = None,
) -> int:
    """Judge a file of coefficients, and say which model it is. The options are those of `larsref fit`.

    It finds λ or the number of components. If the numbers are right under another convention, the check fails and
    says what to pass. With several files, each may have its own convention where no option says otherwise.

    \b
    Example: larscheck verify cars.csv --y mpg --coef path.csv --method lasso
    """
    if method is not None:
        check_choice("--method", method, DEFINITIONS)
    data, terms = source.load(), check_terms(dtype, tolerance, digits)
    stated: dict[str, Any] = {"method": method, "normalize": normalize, "intercept": intercept}
    stated |= {"positive": positive or None, "l2": l2, "l2_per_lambda": l2_per_lambda}
    stated |= {"per_scaled_column": per_scaled_column, "scale_by_sd": scale_by_sd or None}
    stated = {name: value for name, value in stated.items() if value is not None}
    options = {"normalize": True, "intercept": data.intercept, "method": "pls" if data.y.ndim == 2 else None} | stated
    options |= {"t": t, "ncomp": ncomp, "complete": not partial, "grid": grid, "lambdas": numbers("--lambdas", lambdas)}
    options |= {"weights": data.weights, "penalty_factor": penalty_factors(penalty_factor, data)}

    needs_lambdas = method is not None and DEFINITIONS[method].needs_lambdas
    tables = {path: load_coefficients(path, data, needs_lambdas, source) for path in coef}
    findings = {}
    for path, beta in tables.items():
        offer, convention = take_in(data.X, data.y, beta, options, terms)
        finding = Finding.of(replace(offer, spell=as_flags), convention)
        if len(tables) > 1 and finding.other and not finding.options.keys() & stated.keys():
            finding = finding.under_its_convention()
        findings[str(path)] = finding

    paragraphs = [_lines(name, finding, data.note) for name, finding in findings.items()]
    paragraphs += [compare(findings[a], findings[b], (a, b)) for a, b in combinations(findings, 2)]
    print(*("\n".join(map(printable, lines)) for lines in paragraphs), sep="\n\n")
    return not all(findings.values())


def _lines(name: str, finding: Finding, note: str | None) -> list[str]:
    word = "PASS" if finding else "UNDECIDED" if finding.outcome == UNDECIDED or finding.excused else "FAIL"
    convention = finding.asked.convention
    where = " at the given λ" * (finding.asked.is_claimed and convention.has_penalty)
    headline = f"{word}: {name}, as {convention.method}{where}" + f". {note}" * bool(note)
    if finding.other:
        return [headline, *finding.about, f"With the options as they are: {finding.message}"]
    is_unexplained = finding.outcome == WRONG and not finding.recognised
    return [headline, *finding.lines[:-1], *finding.about, finding.established, *[HINT] * is_unexplained]


def as_flags(options: dict[str, Any]) -> str:
    """Options of `larscheck.verify` as this command takes them. One with the value `...` is only named."""
    words = []
    for name, value in options.items():
        flag = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
        if isinstance(value, bool):
            words.append(FLAGS.get((name, value), flag))
        else:
            words += (
                [flag] if value is ... else [flag, ",".join(map(str, value if isinstance(value, list) else [value]))]
            )
    return " ".join(words)


def load_coefficients(
    path: Path, data: "Dataset", needs_lambdas: bool = False, source: DataOptions | None = None
) -> "pd.DataFrame":
    """The coefficients of a fit to this data, laid out as `to_frame` does."""
    from larsref.tables.coefficients import read_coefficients

    responses = list(data.y.columns) if data.y.ndim == 2 else []
    source = source or DataOptions()
    names = list(data.X.columns)
    return read_coefficients(path, names, responses, needs_lambdas, source.decimal, source.encoding, data.levels)
