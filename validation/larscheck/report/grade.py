"""A grade in each of its formats."""

from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from larscheck.columns import table
from larscheck.grading.model import COLUMNS, Grade
from larscheck.grading.results import Finding
from larscheck.grading.wording import example_lines, failure_lines, others
from larscheck.report.text import render
from larsref.output import printable


def count_rows(grade: Grade) -> list[list[object]]:
    counts = grade.counts()
    columns = [name for name in COLUMNS if name != "known" or any(row[name] for row in counts.values())]
    return [["method", *columns], *([method, *(row[name] for name in columns)] for method, row in counts.items())]


def sections(grade: Grade) -> dict[str, list[Finding]]:
    parts = {"Failures on ordinary data": True, "Failures only on degenerate data": False}
    found = {title: [f for f in grade.findings if f.ordinary == ordinary] for title, ordinary in parts.items()}
    return {title: findings for title, findings in found.items() if findings}


def as_text(grade: Grade) -> str:
    lines = [f"{'PASS' if grade.ok else 'FAIL'}: {grade.headline}", "", *table(count_rows(grade))]
    for title, findings in sections(grade).items():
        lines += ["", title, "=" * len(title)]
        for finding in findings:
            lines += ["", f"{finding.title} ({len(finding.cases)} case{'s' * (len(finding.cases) > 1)})"]
            lines += [f"  {line}" for line in failure_lines(finding.first)]
            lines += [f"  Also: {others(finding)}"] * (len(finding.cases) > 1)
    if grade.unexpected_passes:
        lines += ["", "These pass now; take them out of the known-deviations file:"]
        lines += [f"  {result.id}" for result in grade.unexpected_passes]
    if not any(result.status in ("passed", "wrong") for result in grade.results):
        lines += [f"  {why}" for why in {r.message for r in grade.results if r.status == "unsupported"}]
    return "\n".join(map(printable, lines))


def as_junit(grade: Grade) -> str:
    suite = ElementTree.Element("testsuite", name=printable(f"larscheck {grade.target}"))

    def add(name: str, outcome: str | None, message: str, detail: str = "") -> None:
        case = ElementTree.SubElement(suite, "testcase", classname="larscheck", name=name)
        if outcome:
            ElementTree.SubElement(case, outcome, message=printable(message)).text = printable(detail, keep="\n")

    for result in grade.results:
        if result.is_new_failure:
            outcome = "failure" if result.status == "wrong" else "error"
            add(result.id, outcome, result.message or "", "\n".join(failure_lines(result)))
        elif result.unexpected_pass:
            add(result.id, "failure", f"passes, but is listed as a known deviation: {result.known}")
        elif result.status == "passed":
            add(result.id, None, "")
        else:
            add(result.id, "skipped", f"known: {result.known}" if result.failed else f"unsupported: {result.message}")
    if not grade.ok and not grade.findings and not grade.unexpected_passes:
        add("checked-something", "failure", grade.headline)
    for attribute, tag in {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}.items():
        suite.set(attribute, str(len(suite.findall(f".//{tag}"))))
    ElementTree.indent(suite)
    return ElementTree.tostring(suite, encoding="unicode", xml_declaration=True)


def _from_template(name: str) -> Callable[[Grade], str]:
    helpers = {"example_lines": example_lines, "others": others}
    return lambda grade: render(name, grade=grade, counts=count_rows(grade), sections=sections(grade), **helpers)


FORMATS: dict[str, Callable[[Grade], str]] = {
    "text": as_text,
    "json": lambda grade: grade.model_dump_json(exclude_none=True),
    "html": _from_template("grade.html.j2"),
    "markdown": _from_template("grade.md.j2"),
    "junit": as_junit,
}
SUFFIXES = {".txt": "text", ".json": "json", ".html": "html", ".md": "markdown", ".xml": "junit"}


def format_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"the name of an output file must end in {', '.join(SUFFIXES)}, unlike {path}")
    return SUFFIXES[path.suffix.lower()]
