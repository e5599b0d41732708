"""A sheet of an Excel or OpenDocument workbook as text with tabs, so that one reader serves both kinds of file."""

import csv
from collections.abc import Sequence
from io import BytesIO, StringIO
from typing import Any

from larsref.tables.delimited import first_lines
from larsref.tables.layout import fields, find_name, name_key

# The first bytes of .xlsx, .xlsb and .ods files, and of .xls files.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_text(content: bytes, sheet: str | None, wanted: Sequence[str]) -> str:
    """The sheet of this name or number. By default it is the only one with data, or with a name that is `wanted`."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        names = book.sheet_names if sheet is None else [_sheet_name(sheet, book.sheet_names)]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        texts = {found.name: _as_text(found.to_python(skip_empty_area=False)) for found in sheets}
    except CalamineError as error:
        raise ValueError(f"it cannot be opened as a workbook ({error}). Save it as .xlsx or as CSV") from None
    filled = [name for name, text in texts.items() if text.strip()]
    likely = [name for name in filled if _mentions(texts[name], wanted)] or filled
    if len(likely) > 1:
        raise ValueError(f"the data could be on the sheets {', '.join(map(repr, likely))}. Choose one with --sheet")
    return texts[likely[0]] if likely else ""


def _sheet_name(sheet: str, names: list[str]) -> str:
    if found := find_name(sheet, names) or find_name(sheet, [str(k + 1) for k in range(len(names))]):
        return names[found[0]]
    raise ValueError(f"no sheet is named {sheet!r}. The sheets are: {', '.join(map(repr, names))}")


def _as_text(rows: list[list[Any]]) -> str:
    text = StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def _cell_text(cell: Any) -> str:
    """A number keeps all its digits. Text loses its line breaks, so that a line's number is that of its row."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).split())


def _mentions(text: str, wanted: Sequence[str]) -> bool:
    cells = {name_key(cell) for line in first_lines(text) for cell in fields(line, "\t") if cell}
    return not cells.isdisjoint(map(name_key, wanted))
