"""The report on saved fits, for the terminal and as a page."""

from larscheck.report.text import render
from larscheck.saved.model import FitReport, shared_digits

MOST_COEFFICIENTS = 1000  # on the page; report.json has them all


def as_text(report: FitReport) -> str:
    """With several fits, how they differ is the question, so it comes first."""
    details = ["\n".join(fit.lines()) for fit in report.fits]
    if not report.differences:
        return details[0]
    verdicts = "\n".join(fit.titled for fit in report.fits)
    return "\n\n".join([*report.differences, verdicts, *(f"{'─' * 20}\n{each}" for each in details)])


def as_html(report: FitReport) -> str:
    return render("saved.html.j2", report=report, shared_digits=shared_digits, most=MOST_COEFFICIENTS)
