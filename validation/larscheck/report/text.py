"""The templates, in which others' text stays text."""

import re
from collections.abc import Sequence
from typing import Any

from larsref.output import printable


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
