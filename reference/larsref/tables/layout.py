"""Find a file's header line and its separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

SEPARATORS = ("\t", ";", ",", "|", " ")
NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
MANY_NAMES = 20


@dataclass(frozen=True)
class Layout:
    separator: str  # a space stands for any run of blanks
    first_row: int  # the line under the header, counted from 0
    names: list[str]
    has_header: bool = True


def name_key(name: str) -> str:
    """Letter case does not count, and the wavelength 900.0 is 900."""
    key = name.strip().casefold()
    if number := re.fullmatch(r"(\d+)\.(\d*?)0*", key):
        return f"{number[1]}.{number[2]}".removesuffix(".")
    return key


def as_in_r(name: str) -> str:
    """As R's read.csv changes it."""
    dotted = re.sub(r"[^\w.]", ".", name := name.strip().replace("`", ""))
    return dotted if re.match(r"[^\W\d_]|\.(?!\d)", name) else f"X{dotted}"


def find_name(name: str, known: Sequence[str]) -> list[int]:
    """Where this name stands or, if it is nowhere, where it stands in another letter case."""
    found = [j for j, other in enumerate(known) if other.strip() == name.strip()]
    return found or [j for j, other in enumerate(known) if name_key(other) == name_key(name)]


def fields(line: str, separator: str) -> list[str]:
    line = line.replace("\t", " ").strip() if separator == " " else line
    try:
        return [field.strip() for field in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:  # a long line that is tried with the wrong separator is one field, and too long for csv
        return [line]


def find_layout(
    lines: Sequence[str], wanted: Sequence[str], header: bool | None = True, separators: Sequence[str] = SEPARATORS
) -> Layout:
    """The header is the line above the data that has one of the names `wanted`. Lines above it are a title.

    If no line has such a name, the shape of the lines decides. With `header=None` there may be no header.
    """
    if not any(map(str.strip, lines)):
        raise ValueError("the file is empty")
    keys = {name_key(name) for name in wanted} - {""}
    layout = (_by_name(lines, keys, separators) if header else None) or _by_shape(lines, separators)
    names, above = layout.names, layout.first_row - 1
    filled = [name for name in names if name not in ("", "NA")]
    is_known = _are_known({name_key(name) for name in filled}, keys)
    is_data = bool(names[0]) and all(map(NUMBER.fullmatch, filled)) and not is_known
    if header is None:
        header = not is_data and (is_known or _differs_from_rows(layout, lines))
    if not header:
        return _without_header(lines, layout.separator)
    if is_data:
        raise ValueError(f"line {above + 1} holds numbers, not names; pass --no-header, or add a header line")
    if lines[above].count('"') % 2 and any(line.count('"') % 2 for line in lines if line != lines[above]):
        raise ValueError(f"a name on line {above + 1} has a line break in it; remove the break")
    return layout


def _are_known(names: set[str], keys: set[str]) -> bool:
    """Numbers such as wavelengths are names if all of them are expected, or more than could be by chance."""
    return names <= keys or len(names & keys) >= MANY_NAMES


def _by_name(lines: Sequence[str], keys: set[str], separators: Sequence[str]) -> Layout | None:
    """An instrument's settings, above the table, may name the response too. They are narrower than the table."""
    candidates = (layout for layout in _candidates(lines, separators) if len(layout.names) > 1)
    named = [layout for layout in candidates if not keys.isdisjoint(map(name_key, layout.names))]
    above_rows = [layout for layout in named if _rows_follow(layout, lines)]
    spanning = [layout for layout in above_rows if _spans_the_table(layout, lines)]
    return next(iter(spanning or above_rows or named), None)


def _by_shape(lines: Sequence[str], separators: Sequence[str]) -> Layout:
    """The first separator that cuts most lines alike, and the first well-filled line that has rows under it."""
    content = [line for line in lines if line.strip()]
    separator = next((separator for separator in separators if _usual_width(content, separator) > 1), separators[0])
    filled = [layout for layout in _candidates(lines, [separator]) if any(layout.names)]
    if not filled:
        raise ValueError("the file is empty")
    headers = (layout for layout in filled if _is_well_filled(layout, lines) and _rows_follow(layout, lines))
    return next(headers, filled[0])


def _without_header(lines: Sequence[str], separator: str) -> Layout:
    """The columns are V1, V2 and so on, as in R."""
    for layout in _candidates(lines, [separator]):
        if any(map(NUMBER.fullmatch, layout.names)):
            first_row = layout.first_row - 1
            rows = [fields(line, separator) for line in lines[first_row:]]
            width = max(map(_width, rows))
            return Layout(separator, first_row, [f"V{j + 1}" for j in range(width)], has_header=False)
    raise ValueError("there are no rows of numbers")


def _candidates(lines: Sequence[str], separators: Sequence[str]) -> Iterator[Layout]:
    for number, line in enumerate(lines):
        for separator in separators:
            yield Layout(separator, number + 1, fields(line, separator))


def _usual_width(lines: Sequence[str], separator: str) -> int:
    """The commonest number of cells or, in a tie, that of the later lines, as a title comes first."""
    return Counter(len(fields(line, separator)) for line in reversed(lines)).most_common(1)[0][0]


def _next_row(layout: Layout, lines: Sequence[str]) -> list[str]:
    return next((row for line in lines[layout.first_row :] if any(row := fields(line, layout.separator))), [])


def _rows_follow(layout: Layout, lines: Sequence[str]) -> bool:
    """Whether the next line with content is data, and splits as this one does."""
    row = _next_row(layout, lines)
    repeats = any(name and not NUMBER.fullmatch(name) for name in set(layout.names).intersection(row))
    return any(map(NUMBER.fullmatch, row)) and not repeats and len(row) - len(layout.names) in (-1, 0, 1)


def _spans_the_table(layout: Layout, lines: Sequence[str]) -> bool:
    """Whether most lines under it end where it does, or sooner. Row names may add a cell."""
    rows = [row for line in lines[layout.first_row :] if any(row := fields(line, layout.separator))]
    return 2 * sum(_width(row) <= _width(layout.names) + 1 for row in rows) > len(rows)


def _width(cells: list[str]) -> int:
    """Without the empty cells at the end."""
    return max((j for j, cell in enumerate(cells, start=1) if cell), default=0)


def _is_well_filled(layout: Layout, lines: Sequence[str]) -> bool:
    """A spreadsheet pads a title with empty cells. A header names at least half of the cells under it."""
    return 2 * sum(map(bool, layout.names)) >= sum(map(bool, _next_row(layout, lines)))


def _differs_from_rows(layout: Layout, lines: Sequence[str]) -> bool:
    """Whether this line starts with an empty cell, or has text above a number."""
    pairs = zip(reversed(layout.names), reversed(_next_row(layout, lines)), strict=False)
    return not layout.names[0] or any(NUMBER.fullmatch(cell) and not NUMBER.fullmatch(name) for name, cell in pairs)
