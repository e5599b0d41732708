"""The conformance report, for the terminal and as a page."""

from collections import Counter

from larscheck.columns import table
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.model import Comparison, PropertyResult, Report
from larscheck.conformance.study import Study
from larscheck.report.text import render
from larsref.output import printable

SHORT = {label: counterpart.heading or label for label, counterpart in COUNTERPARTS.items()}
MOST_REASONS = 5


def cell(comparison: Comparison) -> str:
    least = comparison.least_digits
    if comparison.finding in ("agree", "R is less accurate") and least is not None:
        return f"{least:.1f}{'*' * (comparison.finding != 'agree')}"
    return "FAIL" if not comparison.ok else comparison.finding


def error_text(result: PropertyResult) -> str:
    return "–" if result.error is None else f"{result.error:.1e}" if result.error else "0"


def holds_text(result: PropertyResult) -> str:
    return "not reached" if result.error is None else "holds" if result.holds else "FAIL"


def as_text(report: Report) -> str:
    lines = [f"{report.status}: {report.headline}", report.tally, report.source]
    lines += [f"Why not live: {report.why_recorded}."] if report.why_recorded else []
    if report.properties:
        header = ["defining property", "worst error", f"limit {report.properties[0].limit:.1e}"]
        rows = [[p.claim, error_text(p), holds_text(p)] for p in report.properties]
        lines += ["", *table([header, *rows])]
    if real := [data.name for data in report.datasets if not data.hard]:
        header = ["digits that match", *(SHORT.get(c.method, c.method) for c in report.of(real[0]))]
        lines += ["", *table([header, *([name, *map(cell, report.of(name))] for name in real)])]
    if any(c.finding == "R is less accurate" for name in real for c in report.of(name)):
        lines.append("* R is the less accurate side.")
    hard = Counter(c.finding for data in report.datasets if data.hard for c in report.of(data.name))
    if hard:
        lines += ["", f"Small hard inputs: {', '.join(f'{name} ({count})' for name, count in hard.items())}."]
    to_explain = [c for c in report.comparisons if not c.ok or report.status in ("NOT COMPARED", "UNDECIDED")]
    lines += [f"{c.dataset}, {c.method}: {c.finding}. {c.reason}" for c in to_explain[:MOST_REASONS]]
    return "\n".join(map(printable, lines))


def as_html(report: Report, studies: list[Study]) -> str:
    from larscheck.report.pictures import pictures

    drawn = {}
    for study in studies:
        # A comparison with no quantities has stopped, and has no fit to draw.
        labels = [c.method for c in report.of(study.data.name) if c.quantities]
        drawn[study.data.name] = pictures(study, report.r_results, labels, all_methods=study is studies[0])
    return render("report.html.j2", report=report, pictures=drawn, cell=cell, error_text=error_text, short=SHORT)
