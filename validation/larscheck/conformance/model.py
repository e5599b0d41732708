"""The content of report.json."""

from collections import Counter
from typing import Literal

from pydantic import BaseModel

Finding = Literal["agree", "R is less accurate", "R is wrong", "R fails", "larsref is wrong", "disagree"]


class Side(BaseModel):
    """How one side fares on its own."""

    meets_definition: bool | None  # None if it gave no result
    error_ratio: float | None = None  # its worst error, as a multiple of what rounding explains
    correct_digits: float | None = None  # of β, against the arbiter; None if too large for that
    evidence: str | None = None  # the first violation, or the error
    warnings: list[str] = []


class Quantity(BaseModel):
    name: str
    digits: float | None = None  # None if it could not be compared; the note says why
    matches: bool | None = None
    note: str | None = None


class Comparison(BaseModel):
    dataset: str
    method: str
    finding: Finding
    larsref: Side
    r: Side
    digits_needed: float
    quantities: list[Quantity]

    @property
    def ok(self) -> bool:
        return self.finding not in ("larsref is wrong", "disagree")

    @property
    def least_digits(self) -> float | None:
        return min((q.digits for q in self.quantities if q.digits is not None), default=None)


class DatasetInfo(BaseModel):
    name: str
    n: int
    p: int
    about: str
    hard: bool  # a small input made to break implementations
    rows: list[str] = []  # of [X y], for such an input


class Report(BaseModel):
    format: Literal["larscheck-report"] = "larscheck-report"
    version: Literal[1] = 1
    ok: bool
    created: str
    r_results: Literal["live", "recorded"]
    versions: dict[str, str]
    r_versions: dict[str, str]  # of the R that gave the results, whether now or when they were recorded
    datasets: list[DatasetInfo]
    comparisons: list[Comparison]

    @property
    def headline(self) -> str:
        total, failed = len(self.comparisons), sum(not c.ok for c in self.comparisons)
        return f"{failed} of {total} comparisons fail." if failed else f"larsref is right in all {total} comparisons."

    @property
    def tally(self) -> str:
        counts = Counter(c.finding for c in self.comparisons)
        said = {"agree": "R agrees", "disagree": "the two differ unexplained"}
        return "; ".join(f"{said.get(name, name)} in {count}" for name, count in counts.most_common()) + "."

    @property
    def source(self) -> str:
        named = ", ".join(f"{name} {self.r_versions[name]}" for name in ("R", "lars", "pls"))
        if self.r_results == "live":
            return f"Compared with live {named}."
        return f"R was not run: its results are RECORDED, from {named}."

    def of(self, dataset: str) -> list[Comparison]:
        return [c for c in self.comparisons if c.dataset == dataset]
