"""larscheck check, falsify, vectors and scoreboard."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from larscheck.cases.corpus import corpus
from larscheck.cases.listing import select
from larscheck.cli.subject import SubjectOptions
from larscheck.grading.known import known_text, read_known
from larscheck.grading.model import Counterexample
from larscheck.grading.results import CALLING_FAULTS, CaseResult
from larscheck.grading.run import grade
from larscheck.grading.wording import context_lines, example_lines
from larscheck.implementations.interface import Implementation
from larscheck.implementations.peers import PEERS
from larscheck.report import grade as drawn
from larsref.console.progress import progress
from larsref.inputs import check_choice
from larsref.output import printable, write_whole


def check(
    options: SubjectOptions,
    case: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this case; * is a wildcard. May be repeated.")
    ] = None,
    large: Annotated[bool, Option(help="Run the large cases, which take most of the time.")] = True,
    known: Annotated[Path | None, Option(metavar="FILE", help="A file of known deviations.")] = None,
    write_known: Annotated[Path | None, Option(metavar="FILE", help="Write today's failures as such a file.")] = None,
    format: Annotated[str, Option(metavar="NAME", help="text, json, html, markdown or junit.")] = "text",
    out: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Also write .json, .html, .md or .xml. May be repeated.")
    ] = None,
) -> int:
    """Grade an implementation on the corpus.

    \b
    Examples: larscheck check my_lars.py:fit --method lar
              larscheck check --exec "Rscript my_lars.R" --method lasso
              larscheck check sklearn --out sklearn.html
    """
    check_choice("--format", format, drawn.FORMATS)
    files, reasons = {path: drawn.format_of(path) for path in out or ()}, read_known(known)
    earlier = read_known(write_known) if write_known and write_known.exists() else reasons
    with (
        progress("grading") as advance,
        options.start() as subject,
    ):
        result = grade(
            subject, select(subject.declaration.methods, case or (), large), reasons, advance, options.timeout
        )
    for path, name in files.items():
        write_whole(path, drawn.FORMATS[name](result).rstrip("\n") + "\n")
    if write_known:
        write_whole(write_known, known_text(result, reasons | earlier))
    print(drawn.FORMATS[format](result).rstrip("\n"))
    return not result.ok


def falsify(
    options: SubjectOptions,
    seconds: Annotated[float, Option(min=1, max=86_400, help="How long to search, for each method.")] = 30,
    kind: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Search only inputs of this kind: ordinary, tie, rank, limit, options, thresholds, size or calling. "
            "May be repeated.",
        ),
    ] = None,
    seed: Annotated[int, Option(help="Fixes the order of the search.")] = 0,
    out: Annotated[Path, Option(metavar="DIR", help="For the inputs and scripts.")] = Path("larscheck-falsified"),
) -> int:
    """Search for a small input on which an implementation is wrong, and write a script that shows it.

    \b
    Example: larscheck falsify sklearn --method lar
    """
    from larscheck.grading.falsify import KINDS
    from larscheck.grading.falsify import falsify as search

    for name in kind or ():
        check_choice("--kind", name, KINDS)
    faults, statuses = 0, Counter[str]()
    subject = options.start()
    with subject:
        for name in subject.declaration.methods:
            with progress(f"searching {name}"):
                found, counts = search(subject, name, seconds, seed, kind or KINDS)
            faults, statuses = faults + len(found), statuses + counts
            for result in found:
                print(*map(printable, _write_failure(subject, result, out)), "", sep="\n")
    total = statuses.total() - statuses["unsupported"] - statuses["slow"]
    left = {"undecided": "undecided", "slow": "too slow to judge"} | ({} if total else {"unsupported": "unsupported"})
    notes = [f"{statuses[status]} were {words}." for status, words in left.items() if statuses[status]]
    print(f"{faults} failing inputs written, from {total} tried." if total else "Nothing was checked.", *notes)
    is_open = statuses["undecided"] and not subject.declaration.may_leave_undecided("degenerate")
    return bool(faults or is_open or total == statuses["undecided"])


def vectors(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write them.")],
    variants: Annotated[
        bool, Option("--variants", help="Also the cases with weights, l2, factors, several responses and more.")
    ] = False,
) -> None:
    """Export the stored cases as JSON test vectors, with a JSON Schema and a runner in JavaScript.

    \b
    Example: larscheck vectors tests/vectors
    """
    from larscheck.cases.vectors import export

    with progress("exporting") as advance:
        count = export(folder, variants, advance)
    print(printable(f"Wrote {count} vectors to {folder}. index.json lists them, and run.mjs runs them."))
    if not variants:
        print(f"--variants adds {len(corpus()) - count} more, with weights, l2, ridge and the like.")


def scoreboard(
    targets: Annotated[list[str] | None, Argument(metavar="TARGET", help="Default: all but larsref.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the page here, and not to stdout.")] = None,
    timeout: Annotated[
        float, Option(min=0.01, max=86_400, metavar="SECONDS", help="About how long one large case may take.")
    ] = 10,
) -> None:
    """Grade the built-in targets, and give each fault a script that shows it, as a Markdown page.

    \b
    Example: larscheck scoreboard --out docs/scoreboard.md
    """
    from larscheck.report.scoreboard import scoreboard as page

    for target in targets or ():
        check_choice("TARGET", target, PEERS)
    with progress("grading") as advance:
        text = page(targets or [], advance, timeout)
    write_whole(out, text) if out else print(text, end="")


def _write_failure(subject: Implementation, result: CaseResult, folder: Path) -> list[str]:
    """Write what `falsify` found, and return the lines that tell of it."""
    from larscheck.report.bug import script

    stem = result.id.replace("/", "-")
    if result.cause in CALLING_FAULTS:  # a script would make the plain call, which is right
        lines = [f"{result.id}: {result.message}", f"Replay: {result.replay}"]
    else:
        result.replay = None
        suffix, text = script(subject, result)
        write_whole(folder / f"{stem}{suffix}", text)
        lines = [f"{result.method}, on {result.catches}: {result.message}", *example_lines(result)]
        lines += [*context_lines(result), f"Script: {folder / stem}{suffix}"]
    content = Counterexample(target=subject.name, versions=subject.versions, result=result)
    write_whole(folder / f"{stem}.json", content.model_dump_json(exclude_none=True) + "\n")
    return lines
