"""The result of grading, which is also its JSON form."""

from collections import Counter, defaultdict
from typing import Literal

from pydantic import BaseModel, computed_field

from larscheck.grading.results import CaseResult, Finding, group
from larscheck.implementations.interface import Declaration


class Counterexample(BaseModel):
    """What `larscheck falsify` writes for each failing input."""

    format: Literal["larscheck-counterexample"] = "larscheck-counterexample"
    version: Literal[1] = 1
    target: str
    versions: dict[str, str]
    result: CaseResult


class Grade(BaseModel):
    format: Literal["larscheck-grade"] = "larscheck-grade"
    version: Literal[1] = 1
    target: str
    versions: dict[str, str] = {}
    declaration: Declaration
    results: list[CaseResult]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """Something passed, nothing failed unexpectedly, and no known deviation passed."""
        trouble = any(result.is_new_failure or result.unexpected_pass for result in self.results)
        return not trouble and any(result.status in ("passed", "wrong") for result in self.results)

    @property
    def findings(self) -> list[Finding]:
        return group([result for result in self.results if result.is_new_failure])

    @property
    def unexpected_passes(self) -> list[CaseResult]:
        return [result for result in self.results if result.unexpected_pass]

    @property
    def headline(self) -> str:
        if findings := self.findings:
            ordinary = [case for finding in findings for case in finding.cases if case.kind == "ordinary"]
            fault = (
                "loses accuracy"
                if Finding(ordinary or [c for f in findings for c in f.cases]).kept_digits
                else "is wrong"
            )
            return f"{self.target} {fault} {'on ordinary' if ordinary else 'only on degenerate'} data."
        if self.unexpected_passes:
            return f"{self.target} passes cases that are listed as known deviations."
        if not self.ok:
            return f"Nothing was checked: {self.target} answered none of these cases."
        known = ", apart from its known deviations" * any(result.failed for result in self.results)
        return f"{self.target} is right on every case that it supports{known}."

    def counts(self) -> dict[str, Counter[str]]:
        """For each method, the number of cases under each heading of COLUMNS."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for result in self.results:
            column = f"fails, {result.kind}" if result.failed else result.status
            counts[result.method]["known" if result.failed and result.known else column] += 1
        return counts

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        from larscheck.report.grade import as_text

        return as_text(self)

    __str__ = __repr__


COLUMNS = ("passed", "fails, ordinary", "fails, degenerate", "known", "unsupported")
