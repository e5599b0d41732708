"""The content of report.json. A file of version 1 or 2 opens too, and then lacks the fields that have defaults."""

from collections import Counter
from typing import Any, Literal, get_args

from pydantic import BaseModel

from larscheck.verdicts.verdict import Result

# From the gravest down. A comparison has the gravest finding of any of its parts.
Finding = Literal["larsref is wrong", "disagree", "R fails", "R is wrong", "undecided", "R is less accurate", "agree"]
FINDINGS: tuple[Finding, ...] = get_args(Finding)


class Side(BaseModel):
    """How one side's β fares before the judge."""

    outcome: Result | None = None  # None if it gave no result
    meets_definition: bool | None  # it is not wrong; None if it gave no result
    correct_digits: float | None = None  # None if there is no true answer to measure from
    evidence: str | None = None  # the verdict in words, or the error
    warnings: list[str] = []
    error_ratio: float | None = None  # in version 1 only: its worst error, as a multiple of rounding


class Quantity(BaseModel):
    name: str
    meets_definition: bool | None = None  # larsref's value does; None if it was only compared with R's
    digits: float | None = None  # shared with R's value; None if the two were not compared
    matches: bool | None = None  # None if they were not compared, or if the data does not decide
    finding: Finding | None = None  # None if there is nothing to remark
    note: str | None = None


class Comparison(BaseModel):
    dataset: str
    method: str
    finding: Finding
    larsref: Side
    r: Side
    digits_needed: float  # below this, a difference between the two sides must be explained
    established: str | None = None  # how the true answer was found
    quantities: list[Quantity]
    peer: str | None = None  # R's side, in words
    variant: bool = False  # it is not in the first table
    options: dict[str, str] = {}  # those that it has besides the dataset's
    python_call: str | None = None  # in the user's own analysis, the code of each side
    r_call: str | None = None

    @property
    def ok(self) -> bool:
        return self.finding not in ("larsref is wrong", "disagree")

    @property
    def least_digits(self) -> float | None:
        return min((q.digits for q in self.quantities if q.digits is not None), default=None)

    @property
    def reason(self) -> str:
        """Why the finding is what it is."""
        notes = (f"{q.name}: {q.note}" for q in self.quantities if q.finding == self.finding)
        if not self.larsref.meets_definition:
            return self.larsref.evidence or ""
        return next(notes, (self.larsref if self.larsref.outcome == "undecided" else self.r).evidence or "")


class PropertyResult(BaseModel):
    """One of the properties that define the methods, at its worst over larsref's fits to all the data."""

    claim: str
    equation: str
    error: float | None  # relative to the size of the terms that were rounded; None if no fit could show it
    limit: float
    where: str | None

    @property
    def holds(self) -> bool:
        return self.error is None or self.error <= self.limit


class DatasetInfo(BaseModel):
    name: str
    n: int
    p: int
    about: str
    hard: bool  # a small input made to break implementations
    rows: list[str] = []  # of [X y], for such an input
    sha256: str | None = None  # of [X y], row after row, as little-endian float64
    columns: list[str] = []
    responses: list[str] = []  # if there are several
    options: dict[str, Any] = {}
    folds: list[int] = []  # each row's fold in cross-validation, counted from 1; 0 if its weight is 0
    folds_about: str | None = None  # how they were made, in a sentence
    weights: list[float] = []  # of the rows, if the user gave any
    test_rows: int = 0  # that were not fitted, but predicted
    note: str = ""  # what the reader of the file left out
    asked: str = ""  # the user's options, as on the command line


class Report(BaseModel):
    format: Literal["larscheck-report"] = "larscheck-report"
    version: Literal[1, 2, 3] = 3
    ok: bool  # nothing failed, and R gave something to compare with
    created: str
    is_own_analysis: bool = False  # the user's options chose it, and there is one dataset
    r_results: Literal["live", "recorded"]
    why_recorded: str | None = None  # if live R was tried first
    versions: dict[str, str]
    r_versions: dict[str, str]  # of the R that gave the results, whether now or when they were recorded
    properties: list[PropertyResult] = []
    datasets: list[DatasetInfo]
    comparisons: list[Comparison]
    not_compared: list[str] = []  # a sentence for each thing that was left out, with the reason

    @property
    def status(self) -> Literal["PASS", "FAIL", "NOT COMPARED", "UNDECIDED"]:
        if not all(c.ok for c in self.comparisons) or not all(p.holds for p in self.properties):
            return "FAIL"
        if all(c.r.meets_definition is None for c in self.comparisons):
            return "NOT COMPARED"
        return "UNDECIDED" if all(c.finding == "undecided" for c in self.comparisons) else "PASS"

    @property
    def headline(self) -> str:
        total, failed = len(self.comparisons), sum(not c.ok for c in self.comparisons)
        undecided = sum(c.finding == "undecided" for c in self.comparisons)
        if self.status == "FAIL":
            return f"{failed} of {total} comparisons fail." if failed else "larsref breaks a defining property."
        if self.status == "NOT COMPARED":
            return "R gave no result at all, so nothing was compared."
        if self.status == "UNDECIDED":
            return f"The data does not fix the answer in any of the {total} comparisons."
        if undecided:
            return f"larsref is right in {total - undecided} of {total} comparisons. The rest are undecided."
        return f"larsref is right in all {total} comparisons." if total != 1 else "larsref is right."

    @property
    def tally(self) -> str:
        counts = Counter(c.finding for c in self.comparisons)
        said = {"agree": "R agrees", "disagree": "the two differ unexplained"}
        tally = "; ".join(f"{said.get(name, name)} in {count}" for name, count in counts.most_common()) + "."
        return tally if tally.startswith("larsref") else tally[0].upper() + tally[1:]

    @property
    def source(self) -> str:
        shown = [name for name in ("R", "lars", "pls", "glmnet", "elasticnet") if name in self.r_versions]
        named = ", ".join(f"{name} {self.r_versions[name]}" for name in shown)
        if self.r_results == "live":
            return f"Compared with live {named}."
        return f"R was not run: its results are RECORDED, from {named}."

    def of(self, dataset: str) -> list[Comparison]:
        return [c for c in self.comparisons if c.dataset == dataset]
