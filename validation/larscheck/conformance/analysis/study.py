"""The two sides of the user's own analysis."""

from dataclasses import replace
from typing import Any

import numpy as np

import larsref
from larscheck.conformance.analysis.data import Analysis
from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF, PEERS
from larscheck.conformance.judging import R_DIGITS, Task
from larscheck.conformance.ledger import shared_digits
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.given import Given
from larscheck.definitions.figures.paths import GIVEN_SIGMA2
from larscheck.definitions.registry import DEFINITIONS
from larscheck.definitions.stagewise import STAGEWISE
from larscheck.implementations.r import Reply

POINTS, LEAST_SHARE = 10, 1e-3  # glmnet is asked for so many λ, down to this share of the greatest
TAKE_WEIGHTS = ("pls_analysis", *(peer.function for peer in PEERS.values() if peer.takes_weights))


class AnalysisStudy(Study):
    data: Analysis

    def of(self, label: str) -> "AnalysisStudy":
        method = DEFINITION_OF[label].name
        if method == self.data.method:
            return self
        return self.once(("method", method), lambda: AnalysisStudy(replace(self.data, method=method), self.r))

    def task(self, method: str) -> Task:
        data, definition = self.data, DEFINITIONS[method]
        ncomp = data.ncomp if "ncomp" in definition.options else None
        lambdas = self.once(("ridge's λ",), self._ridge_lambdas) if definition.needs_lambdas else None
        return Task(data.given, method, ncomp, data.own.get("t"), lambdas, data.own.get("max_steps"), data.digits)

    def larsref_options(self, task: Task) -> dict[str, Any]:
        """The options of a task as the user would pass them, so ridge's λ are there only if they were given."""
        options = task.solver_options | {"digits": task.digits}
        if task.ncomp is not None or task.lambdas is not None:
            options["scale"] = options.pop("normalize")
        options |= {name: self.data.own.get(name) for name in ("lambdas", "df")}
        return {name: value for name, value in options.items() if value is not None}

    def ask_r(self, function: str, **arguments: Any) -> Reply:
        """pls's own cross-validation is asked only with an intercept and no weights, and takes neither option."""
        is_plain = self.data.intercept and self.data.weights is None
        more = {} if is_plain else {"intercept": self.data.intercept}
        return self.ask_r_about(self.data.given, function, **arguments | more)

    def ask_r_about(self, given: Given, function: str, **arguments: Any) -> Reply:
        """R gets the rows that count, and their weights if there are any."""
        rows = given.counted
        arguments |= {"X": rows.X, "y": rows.y}
        if rows.weights is None:
            return self.r.call(function, **arguments)
        if function in TAKE_WEIGHTS:
            return self.r.call(function, weights=rows.weights, **arguments)
        return self.r.call("with_weights", work=function, weights=rows.weights, **arguments)

    def reply(self, label: str) -> Reply:
        return self.once(("R", label), lambda: self.r_fit(COUNTERPARTS[label], self.as_compared(label)))

    def r_fit(self, counterpart: Counterpart, task: Task) -> Reply:
        """R's side of a task, which may be that of a fold."""
        arguments = r_arguments(counterpart, task) | {"new_rows": self.data.new_rows, "sigma2": GIVEN_SIGMA2}
        return self.ask_r_about(task.given, r_function(counterpart, task), **arguments)

    def as_compared(self, label: str) -> Task:
        """glmnet makes no path, so it is compared at values of λ that larsref's path reaches."""
        task = self.task(DEFINITION_OF[label].name)
        if COUNTERPARTS[label].compares != "glmnet":
            return task
        first, last = self.fit(task.method).lambda_[[0, -1]]
        # At the first λ a variable is just entering, and rounding decides whether it is in.
        lambdas = np.geomspace(first, max(last, LEAST_SHARE * first), POINTS + 1)[1:] if first else np.zeros(1)
        return replace(task, t=None, max_steps=None, lambdas=np.unique(np.clip(lambdas, last, None))[::-1])

    def _ridge_lambdas(self) -> Array:
        """Those that were given, or else those that larsref chooses, from df or by default."""
        data, given = self.data, self.data.given
        if "lambdas" in data.own:
            return np.array(data.own["lambdas"])
        options: dict[str, Any] = {"scale": given.normalize, "intercept": given.intercept, "weights": given.weights}
        return larsref.ridge(given.X, given.y, df=data.own.get("df"), digits=data.digits, **options).lambda_


def ends_early(task: Task) -> bool:
    return task.t is not None or task.max_steps is not None


def has_same_steps(task: Task, theirs: Array, ours: Any) -> bool:
    """R may take other steps along the same line. Its stagewise does so by rounding, even in equally many steps."""
    if len(theirs) != len(ours.beta):
        return False
    shared = shared_digits(theirs * ours.x_scale, ours.beta * ours.x_scale)
    return task.definition is not STAGEWISE or shared >= R_DIGITS


def r_function(counterpart: Counterpart, task: Task) -> str:
    """The function of r_scripts/ that makes R's side."""
    if counterpart.compares == "path" and ends_early(task):
        return "lars_start"
    own = {"components": "pls_analysis", "elasticnet": "elasticnet_start"}
    return own.get(counterpart.compares, PEERS[counterpart.compares].function)


def r_arguments(counterpart: Counterpart, task: Task) -> dict[str, Any]:
    """All but the data."""
    options = {name: value for name, value in task.options.items() if name != "weights"} | {"max_steps": task.max_steps}
    options = {"type": counterpart.r_name or None} | options
    return {name: value for name, value in options.items() if value is not None}
