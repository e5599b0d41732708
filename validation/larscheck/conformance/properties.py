"""The four properties that define the methods, each with its worst error in larsref's fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF
from larscheck.conformance.model import PropertyResult
from larscheck.conformance.study import Study
from larscheck.definitions.evidence import EPSILON, THRESHOLD
from larscheck.definitions.outcomes import BEYOND, Outcome, Property
from larscheck.definitions.pls import PLS
from larscheck.definitions.points import LEAST_SQUARES, ends_at_least_squares
from larscheck.definitions.segments import EQUAL, FALLING
from larsref import Stop

ONE_STEP = Property("one-step", "Derived §3", "for orthogonal X, PLS reaches least squares in one step")
CLAIMS = {
    EQUAL: "the active correlations are equal",
    FALLING: "Ĉ falls along the path",
    LEAST_SQUARES: "the end is least squares",
    ONE_STEP: "PLS takes one step if X is orthogonal",
}


def defining_properties(studies: Sequence[Study]) -> list[PropertyResult]:
    found = [
        (outcome, f"{study.data.name}, {method}")
        for study in studies
        for method, label in _plain_methods(study).items()
        for outcome in _outcomes(study.of(label), method)
    ]
    results, eps = [], EPSILON["float64"]
    for shown, claim in CLAIMS.items():
        errors = [(outcome.ratio * eps, where) for outcome, where in found if outcome.check == shown.check]
        error, worst = max(errors, key=lambda item: item[0], default=(None, None))
        results.append(
            PropertyResult(claim=claim, equation=shown.equation, error=error, limit=THRESHOLD * eps, where=worst)
        )
    return results


def _plain_methods(study: Study) -> dict[str, str]:
    """A label for each method that is compared with no penalty or bound, which the properties know nothing of."""
    plain = [c for c in map(COUNTERPARTS.__getitem__, study.data.labels) if not c.variant and c.compares != "glmnet"]
    return {DEFINITION_OF[c.label].name: c.label for c in plain}


def _outcomes(study: Study, method: str) -> Iterator[Outcome]:
    task = study.task(method)
    try:
        fit = study.fit(method)
        e = task.given.evidence(fit)
        if (check_steps := getattr(task.definition, "check_steps", None)) is not None:
            yield from check_steps(e, cut_short=task.t is not None)
        if fit.stop not in (
            Stop.ROUNDING,
            Stop.NCOMP,
            Stop.NORM,
            Stop.MAX_STEPS,
        ):  # whether it may stop so is for the judge
            yield from map(ends_at_least_squares, e.responses)
    except Exception:  # its comparison has failed, and says why
        return
    if method == PLS.name and not study.data.responses:
        yield _one_step(study)


def _one_step(study: Study) -> Outcome:
    """PLS on an orthonormal basis of the centred columns."""
    task, X = study.task(PLS.name), study.data.X[:, : study.data.ncomp]
    Q = np.linalg.qr(np.column_stack([np.ones(len(X)), X]))[0][:, 1:]
    task = replace(task, given=replace(task.given, X=Q, names=task.given.names[: Q.shape[1]], weights=None), ncomp=1)
    try:
        ratio = ends_at_least_squares(task.given.evidence(task.solve())).ratio
    except Exception:
        ratio = BEYOND
    return Outcome(ONE_STEP.check, ratio, None)
