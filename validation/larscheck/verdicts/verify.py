"""larscheck.verify: from what a caller holds to a problem, an answer and a verdict."""

from dataclasses import replace
from typing import Any

from larscheck.definitions.evidence import Array
from larscheck.definitions.registry import DEFINITIONS, METHODS
from larscheck.verdicts.arguments import (
    as_intercepts,
    as_rows,
    check_magnitudes,
    check_options,
    check_terms,
    names_of,
    options_of,
    split_table,
)
from larscheck.verdicts.judge import judge
from larscheck.verdicts.problem import Answer, Problem, Terms
from larscheck.verdicts.verdict import WRONG, Verdict
from larsref.inputs import check_choice, check_data, check_flags, check_not_negative


def verify(
    X: Any,
    y: Any,
    beta: Any,
    method: str | None = None,
    *,
    normalize: bool | None = None,
    intercept: bool | None = None,
    positive: bool | None = None,
    t: float | None = None,
    lambdas: Any = None,
    ncomp: int | None = None,
    complete: bool | None = None,
    intercepts: Any = None,
    dtype: str = "float64",
    tolerance: float | None = None,
    digits: float | None = None,
) -> Verdict:
    """Judge a result as right, right to d digits, wrong or undecided, by its distance from the true answer.

    Args:
        X, y: the data, used as given unless `normalize` or `intercept` says otherwise.
        beta: a row for each knot, or for each number of components. A first row of zeros is optional, and
            so are extra knots along a segment, except in stepwise regression. It may also be a result of
            larsref, which brings its own method, options and intercepts.
        method: the name of a method; by default "lasso". An unknown name gets an error that lists them all.
        normalize: the fit scaled the columns to a common length, and β is in the original units.
        intercept: the fit centred X and y.
        positive: the lasso was constrained to β ≥ 0.
        t: the path was to stop where ‖β‖₁ reaches t.
        lambdas: the rows are not knots, but lasso solutions at these λ.
        ncomp: the number of components in the last row, if you know it.
        complete: pass False for a path that was cut short, and need not end at least squares.
        intercepts: one for each row, to be checked too. A DataFrame may have them as a column "(Intercept)".
        dtype: "float32" if the fit was computed in it.
        tolerance: that of an iterative solver, up to 0.01. It bounds the error in each correlation, relative to
            ‖x_j‖‖y‖, or the duality gap, relative to ‖y‖². Like `dtype`, it can explain an error but not make it pass.
        digits: how many digits must be right. By default 5, or as many as the values print if that is fewer.

    Raises:
        ValueError: for bad data or options, or a β that has the wrong shape or is not finite.
    """
    data, terms = check_data(X, y), check_terms(dtype, tolerance, digits)
    check_magnitudes(data)
    asked = {"method": method, "normalize": normalize, "intercept": intercept, "positive": positive}
    asked |= {"t": t, "ncomp": ncomp, "complete": complete}  # type: ignore[dict-item]
    options: dict[str, Any] = {"method": "lasso", "normalize": False, "intercept": False, "positive": False}
    options |= {"t": None, "ncomp": None, "complete": True} | options_of(beta)
    options |= {name: value for name, value in asked.items() if value is not None}
    check_choice("method", options["method"], METHODS)
    check_flags(**{name: options[name] for name in ("normalize", "intercept", "positive", "complete")})
    check_options(DEFINITIONS[options["method"]], options["positive"], options["t"], lambdas, options["ncomp"])

    table, own_intercepts = split_table(beta, data)
    rows = as_rows(table, data.names if data.named else len(data.names))
    given = as_intercepts(own_intercepts if intercepts is None else intercepts, len(rows))
    answer = Answer(rows, names_of(table, data), given, None if lambdas is None else _as_lambdas(lambdas, len(rows)))
    complete = options.pop("complete") or options["t"] is not None or lambdas is not None
    if options["t"] is not None:
        options["t"] = float(check_not_negative("t", options["t"], single=True))
    return _best_reading(Problem(data.X, data.y, **options, stored=data.stored), answer, terms, complete)


def _best_reading(problem: Problem, answer: Answer, terms: Terms, complete: bool) -> Verdict:
    """Rows may or may not start with the empty model. If it can be read either way, one right reading is enough."""
    if answer.lambdas is not None:
        return judge(problem, answer, terms)
    verdicts = []
    for rows in problem.definition.readings(answer.beta, problem.ncomp):
        if not problem.definition.is_path:
            problem = replace(problem, ncomp=len(rows) - 1)
        elif not complete:  # one of its knots may be several true ones that differ only by rounding
            problem = replace(problem, max_steps=len(rows) + int(rows.any(axis=0).sum()))
        verdicts.append(judge(problem, replace(answer, beta=rows), terms))
        if verdicts[-1].ok:
            break
    return min(verdicts, key=lambda verdict: (not verdict.ok, verdict.outcome == WRONG))


def _as_lambdas(lambdas: Any, count: int) -> Array:
    levels = check_not_negative("lambdas", lambdas).ravel()
    if len(levels) != count:
        raise ValueError(f"beta has {count} rows for {len(levels)} lambdas")
    return levels
