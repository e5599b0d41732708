"""larsref fit and larsref cv."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from larsref import methods
from larsref.cli import cv_formats, fit_formats, model_formats, models
from larsref.cli.formats import FORMATS
from larsref.cli.models import Models
from larsref.cli.pictures import PlotOptions
from larsref.console.data import DataOptions
from larsref.console.folds import FoldOptions
from larsref.console.model import Bound, ModelOptions
from larsref.console.progress import progress
from larsref.console.running import tell
from larsref.crossval import cv as cross_validate
from larsref.inputs import check_choice, check_data
from larsref.output import printable

if TYPE_CHECKING:
    import pandas as pd

    from larsref.tables.data import Dataset

AT_HELP = (
    "Give only this model, with its intercept, as in lambda=2 or ncomp=1,2. "
    "MODE is lambda, fraction, norm, step, ncomp or df. The words cp, aic, bic and all need no value."
)
RULE_HELP = "Give only the model that this rule chooses: best, one-se or one-sigma. Or name one, as in ncomp=2."
Digits = Annotated[int | None, Option(help="Compute with this many digits.")]
Format = Annotated[str, Option(metavar="NAME", help="table, csv or json.")]
Predict = Annotated[
    Path | None, Option(metavar="FILE", help="Print the chosen model's predictions for the rows of this file.")
]


def fit(
    source: DataOptions,
    model: ModelOptions,
    picture: PlotOptions,
    t: Bound = None,
    digits: Digits = None,
    at: Annotated[str | None, Option(metavar="MODE=VALUE", help=AT_HELP)] = None,
    predict: Predict = None,
    vip: Annotated[
        bool, Option("--vip", help="For pls and simpls, put VIP in the CSV and the plot, in place of β.")
    ] = False,
    format: Format = "table",
) -> None:
    """Fit a whole path of models, or give one model of it.

    \b
    Examples: larsref fit cars.csv --y mpg --method lasso --format csv --plot path.png
              larsref fit cars.csv --y mpg --at lambda=2 --predict new-cars.csv
              larsref fit cars.csv --y mpg --l2 0.5 --penalty-factor wt=0
              larsref fit cars.csv --y mpg,qsec --method pls --ncomp 2
    """
    check_choice("--format", format, FORMATS)
    if vip and model.name not in fit_formats.WITH_VIP:
        raise ValueError(f"--vip does not apply to --method {model.name}")
    if vip and (at or predict):
        raise ValueError("--vip does not go with --at or --predict; --ncomp says how many components it counts")
    with progress("fitting"):
        data = source.load(exact=digits is not None)
        new_rows = data.read_new(predict) if predict else None
        result = fit_method(model.name, data.X, data.y, data.weights, digits, model.keywords(data, t))
    chosen = None if at is None else models.of_fit(result, at)
    if new_rows is not None:
        chosen = chosen or _asked_for(result, model, t)
        text = _predictions(chosen, new_rows, data, format)
    elif chosen:
        text = model_formats.render(chosen, format, data.note, data.test)
    elif vip and format == "csv":
        text = fit_formats.vip_csv(result)
    else:
        text = fit_formats.render(result, format, data.note, data.test)
    shown_rows = data.test if data.test and picture.plot_kind == "predicted" else data
    picture.save(result, chosen, shown_rows, "vip" if vip else None)
    show(text, *_notes(data, chosen, format, predicts=bool(predict)))


def cv(
    source: DataOptions,
    model: ModelOptions,
    folding: FoldOptions,
    picture: PlotOptions,
    at: Annotated[str | None, Option(metavar="RULE", help=RULE_HELP)] = None,
    predict: Predict = None,
    held_out: Annotated[
        bool, Option("--held-out", help="Print each row's prediction by the fold that held it out.")
    ] = False,
    format: Format = "table",
) -> None:
    """Cross-validate, and choose a model.

    \b
    Examples: larsref cv cars.csv --y mpg --method pls --folds loo
              larsref cv cars.csv --y mpg --at one-se --format csv
              larsref cv cars.csv --y mpg --predict new-cars.csv
    """
    check_choice("--format", format, FORMATS)
    if at and "=" not in at:
        check_choice("--at", at, models.RULES)
    if predict and held_out:
        raise ValueError("give only one of --predict and --held-out")
    with progress("cross-validating") as advance:
        data = source.load(folds=folding.column)
        new_rows = data.read_new(predict) if predict else None
        options = model.keywords(data) | folding.keywords(data)
        options["test"] = None if data.test is None else (data.test.X, data.test.y)
        mode, values = models.parse(at or "best")
        if held_out and values and mode != "ncomp":  # rows are predicted only on the grid, which has every ncomp
            options |= {"mode": mode, "s": values}
        result = cross_validate(data.X, data.y, model.name, weights=data.weights, progress=advance, **options)
    chosen = models.of_cv(result, at or "best")
    if new_rows is not None:
        text = _predictions(chosen, new_rows, data, format)
    elif held_out:
        text = model_formats.predictions(chosen, result.predictions_at(chosen.s), data.X.index, _y_names(data), format)
    elif at:
        text = model_formats.render(chosen, format, data.note, data.test)
    else:
        text = cv_formats.render(result, chosen, format, data.note, data.test)
    picture.save(result, chosen if at else None, data.test if picture.plot_kind == "predicted" else data)
    show(text, *_notes(data, chosen if at or predict or held_out else None, format, predicts=bool(predict or held_out)))


def fit_method(method: str, X: Any, y: Any, weights: Any, digits: int | None, options: dict[str, Any]) -> Any:
    chosen = methods.ALL[method]
    return chosen.fit(check_data(X, y, digits, weights, chosen.takes_several), chosen.options(digits=digits, **options))


def show(text: str, *notes: str) -> None:
    """The notes go to stderr."""
    for note in filter(None, notes):
        tell(printable(note, keep="\n"))
    sys.stdout.write(text)


def _notes(data: "Dataset", chosen: Models | None, format: str, predicts: bool) -> list[str]:
    """What the user must learn, though this output has no place for it."""
    notes = [data.note] if predicts or format != "table" else []
    if chosen and predicts and len(chosen.s) == 1:
        notes.append(f"The model is {chosen.fit.method} at {chosen.labels[0]}.")
    if chosen and (predicts or format == "csv"):
        notes.append(model_formats.test_errors_text(chosen, data.test))
    return notes


def _asked_for(fit: Any, model: ModelOptions, t: float | None) -> Models:
    """The models that the options name without --at. The far end of a fit is seldom meant, so it is no default."""
    if model.lambdas or model.df:
        return models.of_fit(fit, "all")
    if (model.ncomp, model.max_steps, t) == (None, None, None):
        raise ValueError(f"say which model is to predict, with --at, which takes {models.forms(fit)}")
    return models.of_rows(fit, [len(fit.beta) - 1])


def _predictions(chosen: Models, X: "pd.DataFrame", data: "Dataset", format: str) -> str:
    return model_formats.predictions(chosen, chosen.predict(X), X.index, _y_names(data), format)


def _y_names(data: "Dataset") -> list[str]:
    return list(data.y.columns) if data.y.ndim == 2 else [data.y.name]
