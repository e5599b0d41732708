"""Numbers as text, and plain tables as lines with aligned columns."""

from collections.abc import Sequence

from larsref.output import printable


def table(rows: Sequence[Sequence[object]], left: int = 1) -> list[str]:
    """Lines with aligned columns: the first `left` to the left and the others to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.ljust(w) if j < left else cell.rjust(w) for j, (cell, w) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def matrix(rows: Sequence[Sequence[float]]) -> list[str]:
    return table([[f"{value + 0.0:.7g}" for value in row] for row in rows], left=0)


def told_apart(first: float, second: float, least: int = 6) -> tuple[str, str]:
    """Two numbers, with as many digits as it takes to show that they differ."""
    pairs = [(f"{first + 0.0:.{digits}g}", f"{second + 0.0:.{digits}g}") for digits in range(least, 18)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
