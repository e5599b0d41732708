"""The result of grading, which is also its JSON form."""

from collections import Counter, defaultdict
from typing import Literal

from pydantic import BaseModel, computed_field

from larscheck.columns import table
from larscheck.grading.results import CaseResult, Finding, group
from larscheck.grading.wording import finding_lines
from larscheck.implementations.interface import Declaration
from larsref.output import printable

COLUMNS = ("passed", "fails, ordinary", "fails, degenerate", "known", "unsupported")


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

    def count_rows(self) -> list[list[object]]:
        """The counts as a table, under a row of headings."""
        counts = self.counts()
        columns = [name for name in COLUMNS if name != "known" or any(row[name] for row in counts.values())]
        return [["method", *columns], *([method, *(row[name] for name in columns)] for method, row in counts.items())]

    def sections(self) -> dict[str, list[Finding]]:
        """The findings, under the titles of the sections that have any."""
        parts = {"Failures on ordinary data": True, "Failures only on degenerate data": False}
        found = {title: [f for f in self.findings if f.ordinary == ordinary] for title, ordinary in parts.items()}
        return {title: findings for title, findings in found.items() if findings}

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [f"{'PASS' if self.ok else 'FAIL'}: {self.headline}", "", *table(self.count_rows())]
        for title, findings in self.sections().items():
            lines += ["", title, "=" * len(title)]
            for finding in findings:
                lines += ["", *finding_lines(finding)]
        if self.unexpected_passes:
            lines += ["", "These pass now; take them out of the known-deviations file:"]
            lines += [f"  {result.id}" for result in self.unexpected_passes]
        if not any(result.status in ("passed", "wrong") for result in self.results):
            lines += [f"  {why}" for why in {r.message for r in self.results if r.status == "unsupported"}]
        return "\n".join(map(printable, lines))

    __str__ = __repr__
