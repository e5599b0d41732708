"""Split delimited text into cells. pandas parses, and this refuses what it would misread."""

import re
import warnings
from io import BytesIO
from itertools import takewhile
from typing import Any

import pandas as pd

from larsref import limits
from larsref.tables.layout import NUMBER, Layout, fields
from larsref.tables.table import is_variable

TITLE_LINES = 60  # the header must be among the first lines
# With any separator but a comma, 1,234 and 1.234 might be a whole number with a thousands mark.
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def first_lines(text: str) -> list[str]:
    return text.split("\n", TITLE_LINES)[:TITLE_LINES]


def split_cells(text: str, layout: Layout, decimal: str | None, exact: bool) -> tuple[pd.DataFrame, list[str], str]:
    """The cells, indexed by line number; a name for each column; and the decimal mark."""
    body, separator = "".join(text.split("\n", layout.first_row)[layout.first_row :]), layout.separator
    if not body or body.isspace():
        raise ValueError("there are no rows of numbers under the header")
    rows = [row for line in first_lines(body) if any(row := fields(line, separator))]
    quoted = body.lstrip().startswith('"')
    if len(layout.names) == 1 and separator == "," and not quoted and _has_decimal_commas(rows, decimal):
        separator, rows = ";", [[",".join(row)] for row in rows]  # one column has no separator
    names = _names(layout, rows, quoted)
    if len(names) * body.count("\n") > limits.MAX_CELLS:
        raise ValueError(f"the file is over the limit of {limits.MAX_CELLS:,} cells")
    mark = decimal or _decimal_mark(body, separator)
    cells = _parse(body, separator, mark, names, exact, first_line=layout.first_row + 1)
    for j in range(next((j for j, name in enumerate(names) if name), 0), len(names)):  # row names come first
        if not names[j] and cells[j].notna().any():
            raise ValueError(f"column {j + 1} has values but no name on line {layout.first_row}")
    return cells, names, mark


def _has_decimal_commas(rows: list[list[str]], decimal: str | None) -> bool:
    """Under a single name, 1,5 may be one number, or a row's name and its value."""
    numbers = [",".join(row) for row in rows]
    if decimal == "." or not all(re.fullmatch(r"[-+]?\d+(,\d+)?", number) for number in numbers):
        return False
    if decimal is None and _are_row_names([row[0] for row in rows], quoted=False):
        raise ValueError(
            f"{numbers[0]!r} could be one number, or a row's name and its value. "
            "Pass --decimal ',' for the first, or --decimal '.' for the second"
        )
    return True


def _names(layout: Layout, rows: list[list[str]], quoted: bool) -> list[str]:
    """The header, made as long as the rows are."""
    names = layout.names
    if rows and all(len(row) == len(names) + 1 for row in rows):
        # R's write.table gives row names no heading. Otherwise each line ends with a spare separator.
        if not any(row[-1] for row in rows):
            return [*names, ""]
        if not _are_row_names([row[0] for row in rows], quoted):
            raise ValueError(
                "each row has one more cell than the header. If the first is a row name, start the header "
                "with an empty name; otherwise add the missing name, or check the decimal mark"
            )
        return ["", *names]
    if rows and all(len(row) < len(names) and any(names[len(row) :]) for row in rows):
        if names[0] != "#" or layout.separator != " ":  # numpy.savetxt marks its header so
            raise ValueError(f"the header has {len(names)} names, but the rows have fewer cells")
        return names[1:]
    return names


def _are_row_names(cells: list[str], quoted: bool) -> bool:
    counting = any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))
    return quoted or counting or not any(map(NUMBER.fullmatch, cells))


def _parse(body: str, separator: str, mark: str, names: list[str], exact: bool, first_line: int) -> pd.DataFrame:
    width, row_names = len(names), takewhile(lambda j: not is_variable(names[j]), range(len(names)))
    options: dict[str, Any] = {"sep": r"\s+"} if separator == " " else {"sep": separator, "skipinitialspace": True}
    with warnings.catch_warnings():
        warnings.simplefilter("error", pd.errors.ParserWarning)  # it would drop cells
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # text is reported where it is used
        warnings.filterwarnings("ignore", ".*float_precision")  # from pandas 3.1 it is needless, and deprecated
        try:
            cells: pd.DataFrame = pd.read_csv(
                BytesIO(body.encode()),
                names=range(width),
                index_col=False,
                decimal=mark,
                float_precision="round_trip",  # or older versions of pandas get the last bit wrong
                dtype=str if exact else dict.fromkeys(row_names, str),  # the row 007 is not the row 7
                keep_default_na=False,  # pandas would take a level called "None" for a missing value
                na_values=[""] if exact else ["", "NA"],
                skip_blank_lines=False,  # so that rows keep their line numbers
                **options,
            )
        except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
            for number, line in enumerate(body.split("\n"), start=first_line):
                if (count := len(fields(line, separator))) > width:
                    raise ValueError(f"line {number} has {count} cells, but the header has {width}") from None
            raise ValueError(f"the rows cannot be split into cells: {error}") from None
    cells.index += first_line
    filled = cells.notna().any(axis=1)
    lines = body.split("\n") if not filled.all() else []
    for number in cells.index[~filled]:  # a row of NA is a row, and only a blank one may go
        filled[number] = any(fields(lines[number - first_line], separator))
    if not filled.any():
        raise ValueError("there are no rows of numbers under the header")
    return cells if filled.all() else cells[filled]


def _decimal_mark(body: str, separator: str) -> str:
    """The mark that the numbers use, unless every one of them could be a thousands mark."""
    if separator == ",":
        return "."
    edge = re.escape(separator) + r'\s"'
    marked = re.compile(rf"(?<![^{edge}])[-+]?\d*([.,])\d+(?:[eE][-+]?\d+)?(?![^{edge}])")
    doubtful = None
    for match in marked.finditer(body):
        if not GROUPED.fullmatch(match[0]):
            return match[1]
        doubtful = doubtful or match
    if doubtful:
        raise ValueError(
            f"{doubtful[0]!r} could have a decimal mark or a thousands mark. If it is decimal, pass "
            f"--decimal '{doubtful[1]}'; if not, save the file without thousands marks"
        )
    return "."
