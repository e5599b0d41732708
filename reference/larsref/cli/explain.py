"""larsref explain."""

from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from larsref import explain as worked
from larsref import methods
from larsref.cli import fit_formats
from larsref.cli.fitting import Digits, Format, fit_method, show
from larsref.cli.formats import FORMATS, json_line
from larsref.cli.pictures import PlotOptions, check_picture, save_picture
from larsref.console.commands import flag
from larsref.console.data import DataOptions
from larsref.console.model import Bound, ModelOptions
from larsref.console.progress import progress
from larsref.inputs import check_choice
from larsref.results.path_trace import LarsStep

WITH_A_CASE = ("case", "step", "max_steps", "digits", "format", "plot")


def explain(
    context: Context,
    source: DataOptions,
    model: ModelOptions,
    t: Bound = None,
    digits: Digits = None,
    case: Annotated[
        str | None,
        Option(metavar="ID", help="A case of the corpus, such as lasso/double-drop, in place of FILE."),
    ] = None,
    step: Annotated[list[int] | None, Option(help="Show only this step. May be repeated.")] = None,
    format: Format = "table",
    plot: Annotated[Path | None, Option(metavar="FILE", help="Also draw how the step's length is found.")] = None,
) -> None:
    """Work through a fit step by step, with each quantity under its equation.

    It takes every method but ridge and the hybrids, which have no steps of their own.

    \b
    Examples: larsref explain --method lar --step 1 --step 2
              larsref explain --case lasso/tie-must-not-enter --plot tie.png
    """
    check_choice("--method", model.name, methods.TRACED)
    check_choice("--format", format, FORMATS)
    check_picture(plot)
    with progress("fitting"):
        if case is None:
            data = source.load(exact=digits is not None)
            method, X, y, weights = model.name, data.X, data.y, data.weights
            options, note = model.keywords(data, t), data.note
        else:
            found = _case(case, context)
            method, X, y, weights = found.method, found.X, found.y, found.options.get("weights")
            options, note = _case_options(found, model.max_steps), ""
        if method in methods.TRACED:
            options |= dict.fromkeys({"trace"} & methods.ALL[method].option_names, True)
        result = fit_method(method, X, y, weights, digits, options)
    if method not in methods.TRACED:  # a case of ridge or a hybrid has no working of its own, so it gets its answer
        if step:
            raise ValueError(f"{method} has no steps of its own to explain, so leave out --step")
        text = fit_formats.render(result, format)
    elif format == "json":
        text = json_line(worked.as_json(result, step))
    else:
        text = (worked.as_text if format == "table" else worked.as_csv)(result, step) + "\n"
    if plot and any(isinstance(traced, LarsStep) for traced in getattr(result, "trace", ())):
        from larsref.figures import finding_gamma

        save_picture(plot, partial(finding_gamma, result, step[0] if step else 1))
    else:
        PlotOptions(plot).save(result, None, None)
    show(text, note)


def _case(case_id: str, context: Context) -> Any:
    """A case fixes its data, its method and their options, so giving any of them as well is an error."""
    from larscheck.cases.listing import all_cases  # only this option needs them

    for name in context.params:
        source = context.get_parameter_source(name)
        if source and source.name != "DEFAULT" and name not in WITH_A_CASE:
            given = "FILE" if name == "file" else flag(name)
            raise ValueError(f"--case fixes the data, the method and its options, so leave out {given}")
    cases = {case.id: case for case in all_cases()}
    if case_id not in cases:
        near = get_close_matches(case_id, cases, n=3, cutoff=0.3) or list(cases)[:3]
        raise ValueError(f"no case has the id {case_id!r}; the nearest are {', '.join(near)}")
    return cases[case_id].make()


def _case_options(case: Any, max_steps: int | None) -> dict[str, Any]:
    """A case is fitted as it stands, with no centring and no scaling."""
    takes = methods.ALL[case.method].option_names
    if max_steps is not None and "max_steps" not in takes:
        raise ValueError(f"--max-steps does not apply to --method {case.method}")
    options = {"normalize": False, "scale": False, "intercept": False, "max_steps": max_steps, **case.options}
    return {name: value for name, value in options.items() if name in takes}  # the lasso at any λ lies on its path
