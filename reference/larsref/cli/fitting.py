"""larsref fit and larsref cv."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from larsref import methods
from larsref.cli import formats
from larsref.cli.pictures import check_picture, show
from larsref.console.data import DataOptions
from larsref.console.folds import FoldOptions
from larsref.console.model import Bound, ModelOptions
from larsref.console.progress import progress
from larsref.crossval import cv as cross_validate
from larsref.inputs import check_choice, check_data

Digits = Annotated[int | None, Option(help="Compute with this many digits.")]
Format = Annotated[str, Option(metavar="NAME", help="table, csv or json.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")]


def fit(
    source: DataOptions,
    model: ModelOptions,
    t: Bound = None,
    digits: Digits = None,
    vip: Annotated[
        bool, Option("--vip", help="For pls and simpls, put VIP in the CSV and the plot, in place of β.")
    ] = False,
    format: Format = "table",
    plot: Plot = None,
) -> None:
    """Fit a whole path of models.

    \b
    Examples: larsref fit cars.csv --y mpg --method lasso --format csv --plot path.png
              larsref fit cars.csv --y mpg --l2 0.5 --penalty-factor wt=0
              larsref fit cars.csv --y mpg,qsec --method pls --ncomp 2
    """
    check_choice("--format", format, formats.FORMATS)
    check_picture(plot)
    if vip and model.name not in formats.WITH_VIP:
        raise ValueError(f"--vip does not apply to --method {model.name}")
    with progress("fitting"):
        data = source.load(exact=digits is not None)
        result = fit_method(model.name, data.X, data.y, data.weights, digits, model.keywords(data, t))
    text = formats.vip_csv(result) if vip and format == "csv" else formats.render(result, format)
    if vip and plot:
        from larsref.plots import plot_vip

        show(text, plot, partial(plot_vip, result))
    else:
        show(text, plot, result.plot, len(formats.responses(result)))


def cv(
    source: DataOptions, model: ModelOptions, folding: FoldOptions, format: Format = "table", plot: Plot = None
) -> None:
    """Cross-validate, and choose a model.

    \b
    Example: larsref cv cars.csv --y mpg --method pls --folds loo
    """
    check_choice("--format", format, formats.FORMATS)
    check_picture(plot)
    with progress("cross-validating") as advance:
        data = source.load(folds=folding.column)
        options = model.keywords(data) | folding.keywords(data)
        result = cross_validate(data.X, data.y, model.name, weights=data.weights, progress=advance, **options)
    show(formats.render(result, format), plot, result.plot)


def fit_method(method: str, X: Any, y: Any, weights: Any, digits: int | None, options: dict[str, Any]) -> Any:
    chosen = methods.ALL[method]
    return chosen.fit(check_data(X, y, digits, weights, chosen.takes_several), chosen.options(digits=digits, **options))
