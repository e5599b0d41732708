"""Run every comparison, and gather the report."""

import platform
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from multiprocessing import get_context
from typing import Any

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from larscheck.conformance.checks import check_fit
from larscheck.conformance.components import compare_components
from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF, OPTIONAL_PACKAGES, PEERS
from larscheck.conformance.datasets import VARIANT_CELLS, VARIANT_COLUMNS, Dataset, check_size
from larscheck.conformance.findings import conclude, stopped
from larscheck.conformance.ledger import Ledger
from larscheck.conformance.linear_models import compare_rows
from larscheck.conformance.model import Comparison, DatasetInfo, PropertyResult, Report
from larscheck.conformance.paths import compare_path
from larscheck.conformance.properties import defining_properties
from larscheck.conformance.stops import check_stop, compare_stop
from larscheck.conformance.study import Study
from larscheck.conformance.witness import Witness
from larscheck.implementations.r import NoR

SLOW_TO_JUDGE = 100_000  # n·p·min(n, p), from which another process repays its start
JUDGES = 2  # such processes; finding the truth is over half of the work
# For each kind of comparison, what compares the quantities besides β with R's. glmnet and elasticnet give only β.
AGAINST_R: dict[str, Callable[..., None]] = {
    "path": compare_path,
    "stop": compare_stop,
    "components": compare_components,
    "refits": compare_rows,
    "ridge": compare_rows,
}


def compare_all(
    datasets: list[Dataset], r: Witness, progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[Report, list[Study]]:
    for data in datasets:
        check_size(data)
    datasets, not_compared = _within_reach(datasets, r)
    studies = [Study(data, r) for data in datasets]
    comparisons = make_comparisons(studies, compare, progress)
    with threadpool_limits(1), np.errstate(all="ignore"):
        properties = defining_properties(studies)
    return report_of(r, properties, list(map(described, datasets)), comparisons, not_compared), studies


def make_comparisons(
    studies: Sequence[Study], compare_one: Callable[[Any, str], Comparison], progress: Callable[[int, int], None]
) -> list[Comparison]:
    """Those of each study in turn. The judge works on large data in other processes meanwhile."""
    work = [(study, label) for study in studies for label in study.data.labels]
    done: dict[tuple[Study, str], Comparison] = {}
    # Matrices of this size gain nothing from threads, and the threads of several processes would stall each other.
    with threadpool_limits(1), ProcessPoolExecutor(JUDGES, get_context("spawn"), _start_judge) as pool:
        try:
            if any(_is_slow(study.data) for study in studies):
                _start_processes(pool)
            for study, label in work:
                with suppress(Exception):  # `compare` meets the same error, and reports it
                    study.of(label).start_hearings(DEFINITION_OF[label].name, pool if _is_slow(study.data) else None)
            for study, label in sorted(work, key=lambda item: _is_slow(item[0].data)):
                done[study, label] = compare_one(study, label)
                progress(len(done), len(work))
        finally:
            pool.shutdown(cancel_futures=True)
    return [done[item] for item in work]


def _start_processes(pool: ProcessPoolExecutor) -> None:
    """Ctrl-C reaches them too, and would give a traceback while they load. So they start with it ignored."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(JUDGES):
            pool.submit(int)  # a process starts when it is first given work
    finally:
        signal.signal(signal.SIGINT, usual)


def _start_judge() -> None:
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # from now on, Ctrl-C ends this process in silence


def report_of(
    r: Witness,
    properties: list[PropertyResult],
    datasets: list[DatasetInfo],
    comparisons: list[Comparison],
    not_compared: list[str],
) -> Report:
    report = Report(
        ok=False,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        r_results=r.kind,
        why_recorded=r.why_recorded,
        versions=python_versions(),
        r_versions=r.versions,
        properties=properties,
        datasets=datasets,
        comparisons=comparisons,
        not_compared=not_compared,
    )
    report.ok = report.status in ("PASS", "UNDECIDED")
    return report


def compare(study: Study, label: str) -> Comparison:
    study, definition, counterpart, ledger = study.of(label), DEFINITION_OF[label], COUNTERPARTS[label], Ledger()
    kinds = [counterpart.compares]
    # The plain lasso has a comparison of its own for the L1 stop.
    if definition.is_path and (counterpart.variant or all(c.compares != "stop" for c in definition.counterparts)):
        kinds.append("stop")
    try:
        with np.errstate(all="ignore"):  # R's results may hold anything
            if counterpart.compares != "stop":
                check_fit(study, definition, counterpart, ledger)
            if "stop" in kinds:
                check_stop(study, definition, ledger)
            hearing = study.hearing(label)
            for kind in kinds if hearing.finding == "agree" and counterpart.compares in AGAINST_R else ():
                AGAINST_R[kind](study, definition, counterpart, ledger)
    except NoR:
        raise
    except Exception as error:
        return stopped(study.data, label, error)
    return conclude(study.data, label, hearing, study.reply(label), ledger)


def _within_reach(datasets: list[Dataset], r: Witness) -> tuple[list[Dataset], list[str]]:
    """The datasets without the comparisons that need a package which R lacks, and all that is left out, in words."""
    left_out = []
    for package in (name for name in OPTIONAL_PACKAGES if name not in r.versions):
        needing = {label for label, c in COUNTERPARTS.items() if PEERS[c.compares].package == package}
        if lost := [label for label in COUNTERPARTS if label in needing and any(label in d.labels for d in datasets)]:
            left_out.append(f"{'; '.join(lost)}. R lacks the package {package}.")
        datasets = [replace(d, labels=tuple(label for label in d.labels if label not in needing)) for d in datasets]
    if not any(data.takes_variants for data in datasets):
        left_out.append(f"the variants. They take up to {VARIANT_COLUMNS} columns and {VARIANT_CELLS:,} cells.")
    return datasets, left_out


def _is_slow(data: Dataset) -> bool:
    return bool(data.X.size * min(data.X.shape) > SLOW_TO_JUDGE)


def described(data: Dataset) -> DatasetInfo:
    rows = [f"{' '.join(f'{v:2g}' for v in x)}  | {y:2g}" for x, y in zip(data.X, data.y, strict=True) if data.hard]
    options: dict[str, Any] = {"normalize": data.given.normalize, "intercept": data.given.intercept}
    return DatasetInfo(
        name=data.name,
        n=len(data.y),
        p=len(data.names),
        about=data.about,
        hard=data.hard,
        rows=rows,
        sha256=data.sha256,
        columns=list(data.names),
        responses=list(data.responses),
        options=options | {"ncomp": data.ncomp},
        folds=[] if data.hard else data.folds.tolist(),
        folds_about=None if data.hard else f"The rows are dealt in turn into {data.folds.max()} folds.",
        note=data.note,
        asked=data.asked,
    )


def python_versions() -> dict[str, str]:
    blas = {f"{pool['internal_api']} {pool['version']}" for pool in threadpool_info() if pool["user_api"] == "blas"}
    packages = {name: version(name) for name in ("larsref", "numpy", "scipy", "gmpy2")}
    return {"Python": platform.python_version(), **packages, "BLAS": ", ".join(sorted(blas)) or "unknown"}
