"""From what a caller holds to a problem, an answer and a verdict."""

from dataclasses import replace
from typing import Any

from larscheck.definitions.registry import DEFINITIONS, METHODS
from larscheck.verdicts import wording
from larscheck.verdicts.arguments import (
    as_intercepts,
    as_lambdas,
    as_rows,
    check_magnitudes,
    check_options,
    check_penalties,
    check_terms,
    names_of,
    options_of,
    split_table,
)
from larscheck.verdicts.judge import judge
from larscheck.verdicts.problem import Answer, Problem, Terms
from larscheck.verdicts.reach import within_reach
from larscheck.verdicts.verdict import WRONG, Verdict
from larsref.inputs import Data, check_choice, check_data, check_flags
from larsref.labels import is_pandas

DEFAULTS: dict[str, Any] = {
    "method": "lasso",
    "normalize": False,
    "intercept": False,
    "positive": False,
    "complete": True,
    "l2": 0.0,
    **dict.fromkeys(("t", "lambdas", "ncomp", "weights", "penalty_factor")),
}


def verify(
    X: Any,
    y: Any,
    beta: Any,
    method: str | None = None,
    *,
    intercepts: Any = None,
    dtype: str = "float64",
    tolerance: float | None = None,
    digits: float | None = None,
    **asked: Any,
) -> Verdict:
    """`larscheck.verify` for a caller that knows what it asked for: the rows are a whole path, or are at `lambdas`."""
    data, options = check_call(X, y, beta, asked | {"method": method})
    terms, answer = check_terms(dtype, tolerance, digits), as_answer(beta, data, intercepts)
    answer = replace(answer, lambdas=as_lambdas(options.pop("lambdas"), len(answer.beta)))
    if DEFINITIONS[options["method"]].needs_lambdas and answer.lambdas is None:
        raise ValueError(f"method={options['method']!r} needs lambdas, one for each row of beta")
    complete = options.pop("complete")
    problem = Problem(data.X, data.y, **options, weights=data.weights, stored=data.stored)
    return judge_rows(problem, answer, terms, complete)


def check_call(X: Any, y: Any, beta: Any, asked: dict[str, Any]) -> tuple[Data, dict[str, Any]]:
    """The data with its weights, and the other options. One that is None is the result's own, or the default."""
    options = DEFAULTS | options_of(beta, by_name=is_pandas(X, "DataFrame"))
    options |= {name: value for name, value in asked.items() if value is not None}
    data = check_data(X, y, weights=options.pop("weights"), several=True)
    check_magnitudes(data.weighted_rows())
    check_choice("method", options["method"], METHODS)
    check_flags(**{name: options[name] for name in ("normalize", "intercept", "positive", "complete")})
    options |= check_penalties(options, data)
    check_options(DEFINITIONS[options["method"]], options, has_several=bool(data.response_names))
    return data, options


def as_answer(beta: Any, data: Data, intercepts: Any) -> Answer:
    table, own_intercepts = split_table(beta, data)
    rows = as_rows(table, data.names if data.named else len(data.names), data.response_names)
    given = as_intercepts(own_intercepts if intercepts is None else intercepts, len(rows), data.response_names)
    return Answer(rows, names_of(table, data), given, responses=data.response_names)


def judge_rows(problem: Problem, answer: Answer, terms: Terms, complete: bool = True) -> Verdict:
    """The verdict, which also says if the rows are right for a method that this one is mistaken for."""
    definition, complete = problem.definition, complete or problem.t is not None
    if definition.needs_lambdas:
        problem = replace(problem, lambdas=answer.lambdas)
    verdict = _best_reading(problem, answer, terms, complete)
    other = definition.mistaken_for if answer.responses and not verdict.ok else None
    if other and _best_reading(replace(problem, method=other), answer, terms, complete).ok:
        return replace(verdict, summary=f"{verdict.summary} {wording.of_another_method(other)}", other_method=other)
    return verdict


def _best_reading(problem: Problem, answer: Answer, terms: Terms, complete: bool) -> Verdict:
    """Rows may or may not start with the empty model. If it can be read either way, one right reading is enough."""
    verdicts = []
    for reading in _readings(problem, answer):
        rows = reading.beta
        if "ncomp" in problem.definition.options:
            problem = replace(problem, ncomp=len(rows) - 1 if answer.steps is None else max(int(answer.steps.max()), 1))
        elif not complete and answer.is_sequence:
            # One of its knots may be several true ones that differ only by rounding.
            problem = replace(problem, max_steps=len(rows) + int(rows.any(axis=0).sum()))
        verdicts.append(judge(within_reach(problem, reading), reading, terms))
        if verdicts[-1].ok:
            break
    return min(verdicts, key=lambda verdict: (not verdict.ok, verdict.outcome == WRONG))


def _readings(problem: Problem, answer: Answer) -> list[Answer]:
    rows, is_unpenalised = answer.beta, problem.factors == 0
    if not answer.is_sequence:
        return [answer]
    if not (is_unpenalised.any() and len(rows)):
        return [replace(answer, beta=each) for each in problem.definition.readings(rows, problem.ncomp)]
    # The path starts at the fit of the unpenalised variables. A row of zeros before that is no part of it.
    if len(rows) > 1 and not rows[0].any() and not rows[1, ~is_unpenalised].any():
        return [replace(answer, beta=rows[1:], intercepts=None if answer.intercepts is None else answer.intercepts[1:])]
    return [answer]
