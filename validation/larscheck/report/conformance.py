"""The conformance report, for the terminal and as a page."""

from collections import Counter

from larscheck.columns import table
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.model import Comparison, Report
from larscheck.conformance.study import Study
from larscheck.report.text import render
from larsref.output import printable

SHORT = {label: counterpart.heading or label for label, counterpart in COUNTERPARTS.items()}


def cell(comparison: Comparison) -> str:
    least = comparison.least_digits
    if comparison.finding in ("agree", "R is less accurate") and least is not None:
        return f"{least:.1f}{'*' * (comparison.finding != 'agree')}"
    return "FAIL" if not comparison.ok else comparison.finding


def as_text(report: Report) -> str:
    lines = [f"{'PASS' if report.ok else 'FAIL'}: {report.headline}", report.tally, report.source, ""]
    real = [data.name for data in report.datasets if not data.hard]
    header = ["digits that match", *(SHORT.get(c.method, c.method) for c in report.of(real[0]))]
    lines += table([header, *([name, *map(cell, report.of(name))] for name in real)])
    if any(c.finding == "R is less accurate" for c in report.comparisons):
        lines.append("* R is the less accurate side, by the high-precision arbiter.")
    hard = Counter(c.finding for data in report.datasets if data.hard for c in report.of(data.name))
    if hard:
        lines += ["", f"Small hard inputs: {', '.join(f'{name} ({count})' for name, count in hard.items())}."]
    failures = [c for c in report.comparisons if not c.ok]
    for c in failures[:5]:
        differing = ", ".join(q.name for q in c.quantities if q.matches is False)
        lines.append(f"{c.dataset}, {c.method}: {c.finding}: {c.larsref.evidence or differing}")
    return "\n".join(map(printable, lines))


def as_html(report: Report, studies: list[Study]) -> str:
    from larscheck.report.pictures import pictures

    drawn = {study.data.name: pictures(study, report.r_results, all_methods=study is studies[0]) for study in studies}
    return render("report.html.j2", report=report, pictures=drawn, cell=cell, short=SHORT)
