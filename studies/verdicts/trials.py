"""Put each answer to the judge, and each data set to the report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial

import numpy as np
import pandas as pd

import larscheck
from larscheck.conformance import datasets, witness
from larscheck.conformance.run import compare_all
from studies.verdicts import distance, generated, real, saving
from studies.verdicts.faults import faulty_answers
from studies.verdicts.model import Answer, Array, Problem, stream
from studies.verdicts.problems import first_response, pose
from studies.verdicts.solvers import honest_answers
from studies.verdicts.truth import Truth

# The quick study takes a seeded share of the answers on these data sets, so it is a part of the full one.
QUICK = (
    "real/longley",
    "real/iris",
    "real/linnerud",
    "spectra/noiseless",
    "kernels/narrow",
    "splines/basis",
    "polynomials/years",
    "wide/small",
)
QUICK_SHARE = 0.3
QUICK_REPORTS = ("real/longley",)

# Each variant, and the words that mark it in the name of a problem.
VARIANTS = {
    "weights": ["weights"],
    "l2": ["l2"],
    "penalty factors": ["factors"],
    "ridge": ["ridge"],
    "hybrid": ["lar.ols", "lasso.ols"],
    "PLS, several responses": ["pls responses"],
    "SIMPLS": ["simpls"],
    "PCR, several responses": ["pcr responses"],
}

NO_ANSWER, REPORT = "no answer", "report"  # labels, beside those of `distance`
ERROR = "error"  # an outcome, beside those of the judge


@dataclass(frozen=True)
class Trial:
    name: str  # family/data/problem/answer, or family/data/report
    label: str
    outcome: str = ""
    ok: bool = False
    message: str = ""

    @property
    def family(self) -> str:
        return self.name.split("/")[0]

    @property
    def variants(self) -> list[str]:
        """Those of VARIANTS that its problem has."""
        words = set(self.name.split("/")[2].split("-"))
        return [variant for variant, marks in VARIANTS.items() if any(words >= set(mark.split()) for mark in marks)]

    @property
    def miss(self) -> str | None:
        if self.outcome == ERROR:  # every input is finite and well formed
            return "errors"
        if self.label == distance.RIGHT and self.outcome == "wrong":
            return "right called wrong"
        if self.label == distance.OFF and self.ok:
            return "1% off passed"
        return "reports failed" if self.label == REPORT and not self.ok else None


def run(seed: int = 0, only: str = "*", quick: bool = False, reports: bool = True) -> Iterator[Trial]:
    def wanted(name: str) -> bool:
        return all(map(fnmatchcase, name.split("/"), only.split("/")))

    for data, load in _loaders(seed).items():
        if not wanted(data) or (quick and data not in QUICK):
            continue
        X, y = load()
        for problem in pose(X, y, stream(seed, data, "problems")):
            if wanted(place := f"{data}/{problem.name}"):
                truth = Truth(problem)
                for answer in answers(truth, stream(seed, place)):
                    name = f"{place}/{answer.name}"
                    if wanted(name) and (not quick or stream(seed, name).random() < QUICK_SHARE):
                        yield try_answer(name, truth, answer)
        if reports and wanted(name := f"{data}/report") and (not quick or data in QUICK_REPORTS):
            yield try_report(name, X, first_response(y))


def _loaders(seed: int) -> dict[str, Callable[[], tuple[Array, Array]]]:
    drawn = {name: partial(generated.draw, name, stream(seed, name)) for name in generated.DESIGNS}
    return {**{f"real/{source.item}": source.load for source in real.SOURCES}, **drawn}


def answers(truth: Truth, rng: np.random.Generator) -> Iterator[Answer]:
    right = truth.answer
    yield from saving.every_form(Answer(right.name, right.beta))
    if right.intercepts is not None:
        yield from saving.some_forms(Answer("truth-and-intercepts", right.beta, right.intercepts), rng)
    for answer in [*honest_answers(truth.problem), *faulty_answers(truth.problem, right, rng)]:
        yield from saving.some_forms(answer, rng)


def try_answer(name: str, truth: Truth, answer: Answer) -> Trial:
    if not np.isfinite(answer.beta).all():
        return Trial(name, NO_ANSWER)
    measured = distance.measure(truth, answer)
    try:
        verdict = judge(truth.problem, answer)
    except Exception as error:
        return Trial(name, measured.label, ERROR, message=repr(error))
    message = f"The study measures {measured.certain:.2g}. The judge says: {verdict.message}"
    return Trial(name, measured.label, verdict.outcome, verdict.ok, message)


def judge(problem: Problem, answer: Answer) -> larscheck.Verdict:
    if answer.result is not None:
        return larscheck.verify(problem.X, problem.y, answer.result, complete=problem.steps is None)
    return larscheck.verify(
        problem.X,
        problem.y,
        answer.beta,
        problem.method,
        normalize=problem.normalize,
        intercept=problem.intercept,
        positive=problem.positive,
        t=problem.t,
        lambdas=problem.lambdas,
        ncomp=problem.ncomp,
        weights=problem.weights,
        l2=problem.l2,
        penalty_factor=problem.penalty_factor,
        complete=problem.steps is None,
        dtype=answer.dtype,
        tolerance=answer.tolerance,
        intercepts=answer.intercepts,
    )


def try_report(name: str, X: Array, y: Array) -> Trial:
    """larsref is taken to be right, so every failure counts as a false one."""
    data = datasets.from_frame(name, "", pd.DataFrame(X).add_prefix("x"), pd.Series(y))
    try:
        report = compare_all([data], witness.choose("live"))[0]
    except Exception as error:
        return Trial(name, REPORT, ERROR, message=repr(error))
    return Trial(name, REPORT, ok=report.ok, message="The report fails.")
