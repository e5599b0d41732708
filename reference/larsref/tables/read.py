"""Read a text file, a workbook, a pipe or a DataFrame into a table of cells."""

import csv
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pandas as pd

from larsref import limits
from larsref.tables.delimited import first_lines, split_cells
from larsref.tables.layout import SEPARATORS, find_layout
from larsref.tables.table import Table
from larsref.tables.workbook import WORKBOOK_SIGNATURES, sheet_text

__all__ = ["Source", "Table", "errors_name", "read_cells"]

Source = str | Path | pd.DataFrame
STANDARD_INPUT = "-"
CHUNK_BYTES = 1 << 20


@contextmanager
def errors_name(source: Source) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one line that starts with its name."""
    name = "the DataFrame" if isinstance(source, pd.DataFrame) else str(source)
    name = "standard input" if name == STANDARD_INPUT else name
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None
    except UnicodeError:
        raise ValueError(
            f"{name} is not text in the expected encoding. Save it as CSV UTF-8, or pass --encoding, "
            "such as cp1252 or utf-16"
        ) from None
    except (ValueError, LookupError, csv.Error) as error:
        raise ValueError(f"{name}: {' '.join(str(error).split())}") from None


def read_cells(
    source: Source,
    wanted: Sequence[str],
    decimal: str | None,
    encoding: str,
    exact: bool = False,
    *,
    header: bool | None = True,
    sheet: str | None = None,
) -> Table:
    """The names `wanted` help to find the header. With `header=None` there may be none.

    With `exact`, cells stay text, and numbers are later read as Decimal.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be '.' or ',', not {decimal!r}")
    if isinstance(source, pd.DataFrame):
        return _frame_cells(source, decimal or ".", exact)
    text, is_sheet = _text(Path(source), encoding, sheet, wanted)
    layout = find_layout(first_lines(text), wanted, header, ["\t"] if is_sheet else SEPARATORS)
    cells, names, mark = split_cells(text, layout, "." if is_sheet else decimal, exact)
    return Table(cells, names, mark, exact, layout.has_header, "row" if is_sheet else "line", is_sheet)


def _frame_cells(frame: pd.DataFrame, decimal: str, exact: bool) -> Table:
    if frame.empty:
        raise ValueError("it is empty")
    cells = frame.set_axis(range(frame.shape[1]), axis=1).set_axis(range(1, len(frame) + 1))
    return Table(cells, [str(name) for name in frame.columns], decimal, exact, unit="row")


def _text(path: Path, encoding: str, sheet: str | None, wanted: Sequence[str]) -> tuple[str, bool]:
    """The file's text, and whether it came from a workbook."""
    content = _content(path)
    if content.startswith(WORKBOOK_SIGNATURES):
        return sheet_text(content, sheet, wanted), True
    if sheet is not None:
        raise ValueError("--sheet does not apply, as this is not a workbook")
    return TextIOWrapper(BytesIO(content), encoding).read(), False


def _content(path: Path) -> bytes:
    """A pipe does not tell its size, so it is read in chunks until it ends or passes the limit."""
    is_input = str(path) == STANDARD_INPUT
    size, content = 0 if is_input else path.stat().st_size, BytesIO()
    with nullcontext(sys.stdin.buffer) if is_input else path.open("rb") as file:
        while max(size, content.tell()) <= limits.MAX_FILE_BYTES:
            if not content.write(file.read(CHUNK_BYTES)):
                return content.getvalue()
    raise ValueError(f"the file is over the limit of {limits.MAX_FILE_BYTES:,} bytes")
