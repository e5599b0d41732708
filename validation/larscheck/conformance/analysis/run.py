"""Run the user's own analysis in R and in larsref, and gather the report."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from larscheck.conformance.analysis.calls import python_call, r_call
from larscheck.conformance.analysis.checks import check_analysis, whole_task
from larscheck.conformance.analysis.data import Analysis
from larscheck.conformance.analysis.folds import own_plan
from larscheck.conformance.analysis.study import AnalysisStudy
from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF, PEERS, peer_in_words
from larscheck.conformance.findings import conclude, stopped
from larscheck.conformance.ledger import Ledger
from larscheck.conformance.model import Comparison, DatasetInfo, Report
from larscheck.conformance.properties import defining_properties
from larscheck.conformance.run import described, make_comparisons, report_of
from larscheck.conformance.study import Study
from larscheck.conformance.witness import Witness
from larscheck.implementations.r import NoR


def compare_analysis(
    data: Analysis, r: Witness, progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[Report, list[Study]]:
    """Raises ValueError if larsref refuses the options, as `larsref fit` or `cv` would."""
    study = AnalysisStudy(_within_reach(data, r), r)
    for label in study.data.labels:  # a refusal is bad input here, and later it would count as a fault of larsref
        each, method = study.of(label), DEFINITION_OF[label].name
        each.fit(method)
        own_plan(each, whole_task(each, method))
    comparisons = make_comparisons([study], _compare, progress)
    with np.errstate(all="ignore"):
        properties = [result for result in defining_properties([study]) if result.error is not None]
    report = report_of(r, properties, [_described(study.data)], comparisons, study.data.not_compared)
    report.is_own_analysis = True
    return report, [study]


def _compare(study: AnalysisStudy, label: str) -> Comparison:
    study, method, ledger = study.of(label), DEFINITION_OF[label].name, Ledger()
    try:
        with np.errstate(all="ignore"):  # R's results may hold anything
            check_analysis(study, COUNTERPARTS[label], ledger)
        comparison = conclude(study.data, label, study.hearing(label), study.reply(label), ledger)
    except NoR:
        raise
    except Exception as error:
        comparison = stopped(study.data, label, error)
    calls = {"python_call": python_call(study, method), "r_call": r_call(study, label)}
    said = {"peer": _peer(study.data, label), "options": _options(study, method), "variant": False}
    return comparison.model_copy(update=calls | said)


def _within_reach(data: Analysis, r: Witness) -> Analysis:
    """Without the comparisons that need a package which R lacks. A method keeps one, so that larsref is judged."""
    data = replace(data, not_compared=list(data.not_compared))
    for label in data.labels:
        if (package := PEERS[COUNTERPARTS[label].compares].package) not in r.versions:
            data.leave_out(f"{label}. R lacks the package {package}.")
            if len(data.labels_of(DEFINITION_OF[label].name)) > 1:
                data = replace(data, labels=tuple(other for other in data.labels if other != label))
    return data


def _peer(data: Analysis, label: str) -> str:
    counterpart = COUNTERPARTS[label]
    is_transformed = data.weights is not None and not PEERS[counterpart.compares].takes_weights
    return peer_in_words(counterpart) + ", on rows that carry the weights" * is_transformed


def _options(study: AnalysisStudy, method: str) -> dict[str, str]:
    """Those that this method has and others may lack, as text."""
    own, names = dict(study.data.own), study.data.names
    if (ncomp := study.task(method).ncomp) is not None:
        own.setdefault("ncomp", ncomp)
    if (factors := own.get("penalty_factor")) is not None:
        own["penalty_factor"] = [f"{name}={f:g}" for name, f in zip(names, factors, strict=True) if f != 1] or 1
    return {name: ", ".join(map(str, np.ravel(value).tolist())) for name, value in own.items()}


def _described(data: Analysis) -> DatasetInfo:
    return described(data).model_copy(
        update={
            "options": {"normalize": data.normalize, "intercept": data.intercept, "digits": data.digits},
            "folds_about": data.folding.about,
            "weights": [] if data.weights is None else data.weights.tolist(),
            "test_rows": 0 if data.test is None else len(data.test[1]),
        }
    )
