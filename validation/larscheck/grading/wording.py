"""Failed cases in words, for a printed grade and for every other format."""

from larscheck.columns import matrix
from larscheck.grading.results import CaseResult, Example, Finding

SHOWN_CELLS = 48  # a larger input is left to the JSON
SHOWN_ROWS, SHOWN_IDS = 8, 6


def example_lines(example: Example | None) -> list[str]:
    """The input and both answers, if they are small enough to read."""
    if example is None or len(example.request.X) * len(example.request.X[0]) > SHOWN_CELLS:
        return []
    request = example.request
    options = request.model_dump(include={"ncomp", "t", "positive", "lambdas"}, exclude_none=True)
    inputs = [f"{x}  |  {y}" for x, y in zip(matrix(request.X), matrix([[v] for v in request.y]), strict=True)]
    blocks = {"X | y": inputs + [f"{name} = {value}" for name, value in options.items()]}
    for name, rows in (("right β", example.expected), ("its β", example.observed)):
        if rows:
            blocks[name] = matrix(rows[:SHOWN_ROWS]) + [f"… {len(rows)} rows in all"] * (len(rows) > SHOWN_ROWS)
    return [f"{'' if i else name:<9}{line}" for name, lines in blocks.items() for i, line in enumerate(lines)]


def others(finding: Finding) -> str:
    ids = [result.id for result in finding.cases[1:]]
    return ", ".join(ids[:SHOWN_IDS]) + f" and {len(ids) - SHOWN_IDS} more" * (len(ids) > SHOWN_IDS)


def failure_lines(result: CaseResult) -> list[str]:
    lines = [f"{result.id}: {result.message}", f"This case catches: {result.catches}", *example_lines(result.example)]
    return lines + [f"Replay: {result.replay}"] * bool(result.replay)


def finding_lines(finding: Finding) -> list[str]:
    """Its title, its first case in full, and the ids of the others."""
    several = len(finding.cases) > 1
    details = failure_lines(finding.first) + [f"Also: {others(finding)}"] * several
    return [f"{finding.title} ({len(finding.cases)} case{'s' * several})", *(f"  {line}" for line in details)]
