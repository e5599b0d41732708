"""The corpus as plain JSON files, for a project's CI that has no Python."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import Field

from larscheck import arbiter
from larscheck.cases.corpus import Case, corpus
from larsref.output import write_whole
from larsref.results.traces import equation_ids, step_as_json


class Vector(Case):
    """One test vector. Every number is written so that it reads back as the same float64."""

    format: Literal["larscheck-vector"] = "larscheck-vector"
    version: Literal[1] = 1
    equations: dict[str, str] = Field(description="The equation that defines each quantity of the trace.")
    trace: list[dict[str, float | list[float | None] | None]] = Field(
        description="The quantities of each step. A counts from 0, and null stands for no such γ."
    )


def vector(case: Case) -> Vector:
    trace = arbiter.solve(case.X, case.y, case.method, **case.options, trace=True).trace
    steps = [step_as_json(step) for step in trace]
    # Built without validation, which would turn the indices in A into floats.
    return Vector.model_construct(**dict(case), equations=equation_ids(trace[0]) if trace else {}, trace=steps)


def export(folder: Path, progress: Callable[[int, int], None]) -> int:
    """Write METHOD/NAME.json for each case, schema.json and, last, index.json. Returns the number of cases."""
    cases = corpus()
    for done, case in enumerate(cases, start=1):
        content = vector(case).model_dump(exclude_none=True, warnings=False)
        write_whole(folder / f"{case.id}.json", json.dumps(content, allow_nan=False) + "\n")
        progress(done, len(cases))
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Vector.model_json_schema()}
    write_whole(folder / "schema.json", json.dumps(schema, indent=1) + "\n")
    index = {"format": "larscheck-vector-index", "version": 1, "files": [f"{case.id}.json" for case in cases]}
    write_whole(folder / "index.json", json.dumps(index, indent=1) + "\n")
    return len(cases)
