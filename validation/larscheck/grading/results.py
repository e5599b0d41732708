"""The result of each case, and the findings into which failed cases are grouped."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from larscheck.cases.corpus import Case, Kind
from larscheck.definitions.evidence import Violation
from larscheck.implementations.interface import Request

Status = Literal["passed", "wrong", "error", "unsupported"]

SLIGHT_RATIO = 1e7  # for wording only: a failure below it is lost accuracy, not a wrong algorithm

FAILURES = {
    "error": "it reports an error",
    "crash": "it crashes",
    "hang": "it hangs",
    "bad-output": "it writes stray output",
    "endless-output": "it writes without end",
    "bad-result": "its result is not a finite table of the right shape",
    "changed-input": "it changes its input",
}


class Example(BaseModel):
    """The input of a failed case, the right answer and the one given."""

    request: Request
    expected: list[list[float]]
    observed: list[list[float]] | None = None


class CaseResult(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")  # a wild answer can make a figure infinite

    id: str
    method: str
    kind: Kind
    catches: str
    status: Status
    cause: str | None = None  # the property or the kind of failure
    message: str | None = None
    violation: Violation | None = None
    digits: float | None = None  # against the arbiter
    known: str | None = None  # the reason in the known-deviations file
    replay: str | None = None
    example: Example | None = None

    @classmethod
    def of(cls, case: Case, status: Status, **found: Any) -> "CaseResult":
        return cls(id=case.id, method=case.method, kind=case.kind, catches=case.catches, status=status, **found)

    @property
    def failed(self) -> bool:
        return self.status in ("wrong", "error")

    @property
    def unexpected_pass(self) -> bool:
        return self.status == "passed" and self.known is not None

    @property
    def is_new_failure(self) -> bool:
        return self.failed and self.known is None


@dataclass(frozen=True)
class Finding:
    """The failed cases that share a cause. The first is the best one to start from."""

    cases: list[CaseResult]

    @property
    def first(self) -> CaseResult:
        return self.cases[0]

    @property
    def ordinary(self) -> bool:
        return self.first.kind == "ordinary"

    @property
    def kept_digits(self) -> float | None:
        """If every case is only inaccurate, the fewest digits that any keeps."""
        slight = all(c.violation and c.violation.ratio < SLIGHT_RATIO and (c.digits or 0) >= 3 for c in self.cases)
        return min(c.digits or 0 for c in self.cases) if slight else None

    @property
    def title(self) -> str:
        if violation := self.first.violation:
            if self.kept_digits:
                return f"Loses accuracy ({self.kept_digits:g} digits remain) on {violation.equation}: {violation.claim}"
            return f"Breaks {violation.equation}: {violation.claim}"
        return FAILURES[self.first.cause or "error"].capitalize()


def group(failed: list[CaseResult]) -> list[Finding]:
    """By cause, with those seen on ordinary data first, and within each the smallest ordinary case first."""

    def size(result: CaseResult) -> tuple[bool, int]:
        X = result.example.request.X if result.example else [[]]
        return result.kind != "ordinary", len(X) * len(X[0])

    causes = defaultdict(list)
    for result in sorted(failed, key=size):
        causes[result.cause].append(result)
    findings = map(Finding, causes.values())
    # A broken equation says more than a crash, which is often its consequence.
    return sorted(findings, key=lambda f: (not f.ordinary, f.first.violation is None, -len(f.cases)))
