"""The conformance report, for the terminal and as a page."""

from collections import Counter
from typing import NamedTuple

from larscheck.columns import table
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.model import Comparison, PropertyResult, Report
from larscheck.conformance.study import Study
from larscheck.report.text import render
from larsref.output import printable

SHORT = {label: counterpart.heading or label for label, counterpart in COUNTERPARTS.items()}
FIRST, MOST_REASONS = "Digits on which R and larsref agree", 5


class Section(NamedTuple):
    """One table of digits."""

    title: str
    cells: dict[tuple[str, str], Comparison]  # by dataset and method

    @property
    def datasets(self) -> list[str]:
        return list(dict.fromkeys(dataset for dataset, _ in self.cells))

    @property
    def peers(self) -> dict[str, str | None]:
        """R's side, by method."""
        return {method: comparison.peer for (_, method), comparison in self.cells.items()}


def sections(report: Report) -> list[Section]:
    """The comparisons on real data. Every method of a section is compared on each of its datasets."""
    if report.is_own_analysis:
        return []
    found = [Section(title, {}) for title in (FIRST, "Variants", "Several responses")]
    plain, variants, several = found
    for data in (data for data in report.datasets if not data.hard):
        for c in report.of(data.name):
            (several if data.responses else variants if c.variant else plain).cells[c.dataset, c.method] = c
    return [section for section in found if section.cells]


def setting(report: Report) -> list[str]:
    """The options and the rows of the user's own analysis."""
    if not report.is_own_analysis:
        return []
    data = report.datasets[0]
    test = f" {data.test_rows} test rows are predicted." if data.test_rows else ""
    return [f"Asked for: {data.asked}", f"{data.n} rows and {data.p} predictors. {data.folds_about}{test}"]


def options_text(comparison: Comparison) -> str:
    return "; ".join(f"{name}: {value}" for name, value in comparison.options.items())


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
    lines += [f"{data.name}: {data.note}" for data in report.datasets if data.note]
    lines += setting(report)
    lines += [f"Why not live: {report.why_recorded}."] if report.why_recorded else []
    if report.properties:
        header = ["defining property", "worst error", f"limit {report.properties[0].limit:.1e}"]
        rows = [[p.claim, error_text(p), holds_text(p)] for p in report.properties]
        lines += ["", *table([header, *rows])]
    if report.is_own_analysis:
        lines += ["", *_own_table(report), ""]
    if shown := sections(report):
        lines += ["", *_digits_table(shown[0]), ""]
    lines += [_in_a_line(section) for section in shown[1:]]
    if hard := [c for data in report.datasets if data.hard for c in report.of(data.name)]:
        lines.append(f"Small hard inputs: {_counted(hard)}.")
    lines += [f"Not compared: {sentence}" for sentence in report.not_compared]
    to_explain = [c for c in report.comparisons if not c.ok or report.status in ("NOT COMPARED", "UNDECIDED")]
    if report.is_own_analysis:  # here the user wants to know of R's troubles too
        to_explain += [c for c in report.comparisons if c.finding != "agree" and c not in to_explain]
    lines += [f"{c.dataset}, {c.method}: {c.finding}. {c.reason}" for c in to_explain[:MOST_REASONS]]
    return "\n".join(map(printable, lines)).rstrip()


def _digits_table(section: Section) -> list[str]:
    header = ["digits that match", *(SHORT.get(method, method) for method in section.peers)]
    rows = [[name, *(cell(section.cells[name, method]) for method in section.peers)] for name in section.datasets]
    has_star = any(c.finding == "R is less accurate" for c in section.cells.values())
    return table([header, *rows]) + ["* R is the less accurate side."] * has_star


def _own_table(report: Report) -> list[str]:
    rows = [[c.method, cell(c), c.peer, options_text(c)] for c in report.comparisons]
    has_star = any(c.finding == "R is less accurate" for c in report.comparisons)
    header = ["larsref", "digits that match", "R", "its own options" * any(c.options for c in report.comparisons)]
    return table([header, *rows], left=4) + ["* R is the less accurate side."] * has_star


def _in_a_line(section: Section) -> str:
    comparisons = list(section.cells.values())
    least = min((c.least_digits for c in comparisons if c.finding == "agree" and c.least_digits), default=None)
    digits = f" Those that agree share {least:.1f} digits or more." if least else ""
    return f"{section.title}: {_counted(comparisons)}.{digits}"


def _counted(comparisons: list[Comparison]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in Counter(c.finding for c in comparisons).items())


def as_html(report: Report, studies: list[Study]) -> str:
    from larscheck.report.pictures import pictures

    drawn = {}
    for study in studies:
        # A comparison with no quantities has stopped, and has no fit to draw.
        labels = [c.method for c in report.of(study.data.name) if c.quantities]
        drawn[study.data.name] = pictures(study, report.r_results, labels, all_methods=study is studies[0])
    helpers = {"sections": sections(report), "first": FIRST, "cell": cell, "error_text": error_text, "short": SHORT}
    helpers |= {"setting": setting(report), "options_text": options_text}
    return render("report.html.j2", report=report, pictures=drawn, **helpers)
