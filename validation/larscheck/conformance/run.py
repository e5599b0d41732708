"""Run every comparison, and gather the report."""

import platform
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from importlib.metadata import version
from multiprocessing import get_context
from typing import Any

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from larscheck.conformance.components import compare_components
from larscheck.conformance.counterparts import COUNTERPARTS, DEFINITION_OF
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.findings import conclude
from larscheck.conformance.model import Comparison, DatasetInfo, Report, Side
from larscheck.conformance.paths import compare_path, compare_stop
from larscheck.conformance.study import Study
from larscheck.conformance.witness import Witness
from larscheck.definitions.definition import Counterpart

MAX_CELLS = 2_000_000  # R refits everything dozens of times
# Each takes the definition of its own family of methods.
COMPARE: dict[str, Callable[[Study, Any, Counterpart], Comparison]] = {
    "path": compare_path,
    "stop": compare_stop,
    "components": compare_components,
}


def compare_all(
    datasets: list[Dataset], r: Witness, progress: Callable[[int, int], None] = lambda done, total: None
) -> tuple[Report, list[Study]]:
    for data in datasets:
        if data.X.size > MAX_CELLS or len(data.y) < 3:
            n, p = data.X.shape
            raise ValueError(f"a report takes from 3 rows up to {MAX_CELLS:,} cells, not {n:,} × {p:,}")
    studies, comparisons = [Study(data, r) for data in datasets], []
    work = [(study, label) for study in studies for label in study.data.labels]
    # R has no BLAS in common with NumPy, and the threads of the two would stall each other.
    with threadpool_limits(1), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        try:
            for study in studies:
                study.fits.start_arbiter(pool, [DEFINITION_OF[label].name for label in study.data.labels])
            for study, label in work:
                comparisons.append(compare(study, label))
                progress(len(comparisons), len(work))
        finally:
            pool.shutdown(cancel_futures=True)
    report = Report(
        ok=all(comparison.ok for comparison in comparisons),
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        r_results=r.kind,
        versions=python_versions(),
        r_versions=r.versions,
        datasets=list(map(_described, datasets)),
        comparisons=comparisons,
    )
    return report, studies


def compare(study: Study, label: str) -> Comparison:
    counterpart = COUNTERPARTS[label]
    try:
        with np.errstate(all="ignore"):  # R's results may hold anything
            return COMPARE[counterpart.compares](study, DEFINITION_OF[label], counterpart)
    except (ValueError, ArithmeticError) as error:  # a broken reference must turn the report red, not end it
        ours = Side(meets_definition=False, evidence=f"the comparison stopped: {error}")
        return conclude(study.data, label, ours, Side(meets_definition=None), [])


def _described(data: Dataset) -> DatasetInfo:
    rows = [f"{' '.join(f'{v:2g}' for v in x)}  | {y:2g}" for x, y in zip(data.X, data.y, strict=True) if data.hard]
    return DatasetInfo(name=data.name, n=len(data.y), p=len(data.names), about=data.about, hard=data.hard, rows=rows)


def python_versions() -> dict[str, str]:
    blas = {f"{pool['internal_api']} {pool['version']}" for pool in threadpool_info() if pool["user_api"] == "blas"}
    packages = {name: version(name) for name in ("larsref", "numpy", "scipy", "gmpy2")}
    return {"Python": platform.python_version(), **packages, "BLAS": ", ".join(sorted(blas)) or "unknown"}
