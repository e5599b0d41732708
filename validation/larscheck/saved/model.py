"""The content of report.json for saved fits."""

from typing import Literal

from pydantic import BaseModel

from larscheck.columns import table
from larscheck.verdicts.verdict import Result
from larsref.output import printable

Status = Literal["SAME", "DIFFERENT", "UNDECIDED"]


class Side(BaseModel):
    """How one side's coefficients fare before the judge."""

    outcome: Result
    digits: float | None  # that are right; None if there is no true answer to measure from
    verdict: str


class Quantity(BaseModel):
    name: str
    digits: float | None = None  # that the two sides share; None if they were not compared
    matches: bool | None = None  # None if it does not count towards the status
    note: str | None = None


class Coefficient(BaseModel):
    name: str
    theirs: float
    larsref: float


class FitResult(BaseModel):
    name: str  # of the file, or of the estimator
    maker: str
    analysis: str
    rows: int
    predictors: int
    status: Status
    headline: str
    reasons: list[str]  # why it is not the same, or not to all digits
    notes: list[str]
    theirs: Side
    larsref: Side
    quantities: list[Quantity]
    shown_at: str  # which model `coefficients` belongs to
    coefficients: list[Coefficient]
    python: str

    @property
    def ok(self) -> bool:
        return self.status == "SAME"

    @property
    def about(self) -> str:
        return f"{self.name}: {self.analysis}; {self.rows} rows and {self.predictors} predictors."

    @property
    def titled(self) -> str:
        return printable(f"{self.name}: {self.status}: {self.headline}")

    def lines(self) -> list[str]:
        """The answer first, then the evidence, and then the code."""
        lines = [f"{self.status}: {self.headline}", *self.reasons, "", self.about, *self.notes, ""]
        lines += ["Each side against the true answer:", f"  {self.maker}: {self.theirs.verdict}"]
        lines += [f"  larsref: {self.larsref.verdict}", ""]
        rows = [[each.name, shared_digits(each)] for each in self.quantities]
        lines += table([["compared", "digits shared"], *rows])
        lines += [f"{each.name}: {each.note}" for each in self.quantities if each.note]
        lines += ["", "This Python repeats it:", "", *self.python.splitlines()]
        return list(map(printable, lines))


class FitReport(BaseModel):
    format: Literal["larscheck-fit-report"] = "larscheck-fit-report"
    version: Literal[1] = 1
    fits: list[FitResult]
    differences: list[str]  # between the first fit and each of the others

    @property
    def ok(self) -> bool:
        return all(fit.ok for fit in self.fits)


def shared_digits(quantity: Quantity) -> str:
    if quantity.digits is None:
        return "FAIL" if quantity.matches is False else "not compared"
    return f"{'FAIL: ' * (quantity.matches is False)}{quantity.digits:.1f}"
