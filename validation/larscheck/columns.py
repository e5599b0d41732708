"""Plain tables, as lines of text with aligned columns."""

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
