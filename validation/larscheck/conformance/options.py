"""What the comparison with R does not reach: other options, and degenerate data. Each is held to the definitions."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import larsref
from larscheck import arbiter
from larscheck.conformance.cv_defaults import default_cv_figures
from larscheck.conformance.judging import Task
from larscheck.conformance.ledger import Ledger
from larscheck.conformance.own import own_figures
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.figure import Figure, Figures, first_fault
from larscheck.definitions.figures.given import Given
from larscheck.definitions.figures.ridge import default_lambdas, df_figure
from larscheck.definitions.figures.traces import trace_figures
from larscheck.definitions.lasso import LASSO

SCALINGS = {"unscaled": (False, True), "uncentred": (True, False), "neither scaled nor centred": (False, False)}
FEW, FEW_ROWS, MORE_DIGITS = 3, 30, 30


def check_other_options(study: Study, definition: Definition, ledger: Ledger) -> None:
    for name, fault in study.once(("options", definition.name), lambda: _faults(study, definition)).items():
        ledger.enter(name, fault)


def whole_fault(task: Task, new_rows: Array) -> str | None:
    """The first fault in a new fit: in β before the judge, or in anything else."""
    fit = task.solve()
    return task.fault(fit) or first_fault(own_figures(task, fit, new_rows))


def _faults(study: Study, definition: Definition) -> dict[str, str | None]:
    task, whole, new_rows = study.task(definition.name), study.fit(definition.name), study.data.new_rows
    tasks = {name: task.having(normalize=scaled, intercept=centred) for name, (scaled, centred) in SCALINGS.items()}
    if "t" in definition.options:
        tasks["with t=0"] = replace(task, t=0.0)
    if "ncomp" in definition.options:
        tasks[f"with ncomp={FEW}"] = replace(task, ncomp=FEW)
    if task.given.weights is not None:
        tasks["with weights that are not whole"] = task.having(weights=np.sqrt(task.given.weights) / 7)
    tasks |= {name: replace(task, given=given) for name, given in _degenerate(task.given).items()}
    faults = {f"everything, {name}": whole_fault(each, new_rows) for name, each in tasks.items()}

    precise = task.solve(digits=MORE_DIGITS)
    figures = own_figures(task, precise, new_rows, digits=MORE_DIGITS)
    faults[f"everything, with digits={MORE_DIGITS}"] = task.fault(precise) or first_fault(figures)
    if hasattr(whole, "steps"):
        faults[f"everything, with max_steps={FEW}"] = _start_fault(task, whole, new_rows, max_steps=FEW)
    if definition.is_path and not study.data.options:  # a variant's trace is that of the lasso that it reduces to
        traced = task.solve(trace=True)
        figures = trace_figures(task.given.evidence(traced), traced, drops=definition is LASSO)
        faults["trace, with trace=True"] = _start_fault(task, whole, new_rows, trace=True) or first_fault(figures)
    if definition.needs_lambdas:
        faults["lambda_, by default and from df"] = first_fault(_chosen_lambdas(task, whole))
    faults["names, from a DataFrame"] = first_fault(_named(task, new_rows))
    return faults | {"cv, with its default grids and folds": first_fault(default_cv_figures(study, definition))}


def _degenerate(given: Given) -> dict[str, Given]:
    """A few of the rows, changed so that σ̂² is undefined or the rank falls short."""
    few, p = given.rows(slice(FEW_ROWS)), len(given.names)
    X, responses = few.X, range(len(given.responses) or 1)
    in_span = given.by_response([X[:, 0] - (8 + k) * X[:, 1] for k in responses])
    return {
        "with no row to spare": given.rows(slice(p - 1)),
        "with y in the span of two columns": replace(few, y=in_span),
        "with a copied and a constant column": replace(few, X=np.column_stack([X[:, :-2], X[:, 0], np.ones(len(X))])),
    }


def _start_fault(task: Task, whole: Any, new_rows: Array, **asked: Any) -> str | None:
    """A path with these options has the same knots as the whole path, as far as it is asked to go."""
    path, rows = task.solve(**asked), whole.beta[: asked.get("max_steps", whole.steps) + 1]
    unit = task.given.eps * abs(whole.beta * whole.x_scale).sum(axis=1).max() / whole.x_scale
    return first_fault({"beta": Figure(path.beta, rows, unit)} | own_figures(task, path, new_rows, **asked))


def _named(task: Task, new_rows: Array) -> Figures:
    """A fit to a DataFrame takes its names, and finds the columns of new rows by them."""
    X, new = (pd.DataFrame(rows, columns=list(task.given.names)) for rows in (task.given.X, new_rows))
    fit = arbiter.solve(X, task.given.y, task.method, digits=None, **replace(task, ncomp=None).solver_options)
    expected = fit.predict(new_rows)
    return {
        "named": Figure([fit.named, fit.names], [True, task.given.names]),
        "rows by default": Figure(len(fit.beta), len(task.solve().beta)),
        "predict(X)": Figure(fit.predict(new.iloc[:, ::-1]), expected, task.given.eps * abs(expected).max()),
    }


def _chosen_lambdas(task: Task, whole: Any) -> Figures:
    """Ridge chooses its own λ if it is given none."""
    given, e, df = task.given, task.given.evidence(whole), np.array([1.5, FEW, len(task.given.names)])
    default, at_df = (larsref.ridge(task.data, None, weights=given.weights, df=each) for each in (None, df))
    faults = [replace(task, lambdas=fit.lambda_).quick_fault(fit) for fit in (default, at_df)]
    return {
        "by default": Figure(default.lambda_, *default_lambdas(e)),
        "from df": df_figure(given, e, df, at_df.lambda_),
        "the fault in beta": Figure(faults, [None, None]),
    }
