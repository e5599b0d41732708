"""Plain tables, and the templates, in which others' text stays text."""

import re
from collections.abc import Sequence
from typing import Any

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


def markdown_text(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|&#!~$@])", r"\\\1", printable(str(text)))


def markdown_block(lines: Sequence[str]) -> str:
    """An indented code block, which no text inside it can close."""
    return "\n".join(f"    {printable(line)}".rstrip() for line in lines)


def render(template: str, **context: Any) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("larscheck.report"),
        autoescape=template.endswith(".html.j2"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"md": markdown_text, "block": markdown_block, "text": printable, "repr": repr}
    return environment.get_template(template).render(context)
