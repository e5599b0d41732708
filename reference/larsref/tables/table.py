"""Named columns of cells, and what a cell means as a number or as a label."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables.layout import NUMBER, as_in_r, name_key
from larsref.text.symbols import Array

MISSING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL")
MISSING_NUMBER = ("", "na", "n/a", "#n/a", "nan", "null", "none", ".")  # in any case; some could be levels of a factor
FLAGS = {"t": 1, "true": 1, "f": 0, "false": 0}
SAVED_INDEX = re.compile(r"Unnamed: \d+(\.\d+)?")


def first_few(names: Sequence[str], most: int = 12) -> str:
    """For a message."""
    return ", ".join(repr(name) for name in names[:most] if name) + " …" * (len(names) > most)


def is_variable(heading: str) -> bool:
    """Row names have no heading, or the one that pandas makes up."""
    return bool(heading) and not SAVED_INDEX.fullmatch(heading)


def _grouped(names: Sequence[str], spell: Callable[[str], str]) -> dict[str, list[int]]:
    """The columns of each spelling. A wide table has too many names to search them for each one."""
    columns = defaultdict(list)
    for j, name in enumerate(names):
        if name.strip():
            columns[spell(name)].append(j)
    return columns


def _as_text(cell: Any) -> str:
    return unicodedata.normalize("NFC", str(cell).strip())  # é may be saved as one character or as two


@dataclass(frozen=True)
class Table:
    """A file's cells. The index is the line number, and the columns are numbered as `names` is."""

    cells: pd.DataFrame
    names: list[str]  # "" for row names
    decimal: str
    exact: bool
    has_header: bool = True
    unit: str = "line"  # what the index counts
    is_sheet: bool = False  # a workbook has no decimal mark to choose

    def __len__(self) -> int:
        return len(self.cells)

    def rows(self, chosen: Array) -> "Table":
        """The rows where `chosen` is true."""
        return self if chosen.all() else replace(self, cells=self.cells[chosen])

    @cached_property
    def named(self) -> list[int]:
        """The columns that are not row names."""
        return [j for j, name in enumerate(self.names) if is_variable(name)]

    @cached_property
    def columns(self) -> list[Array]:
        """The cells as arrays, which are far quicker to reach than the columns of a wide DataFrame."""
        kinds = self.cells.dtypes.tolist()
        columns: dict[int, Array] = {}
        for kind in set(kinds):
            same = [j for j, other in enumerate(kinds) if other == kind]
            is_plain = isinstance(kind, np.dtype) and kind.kind in "fiub"
            block = self.cells.iloc[:, same] if is_plain else self.cells.iloc[:, same].astype(object)
            columns.update(zip(same, block.to_numpy().T, strict=True))
        return [columns[j] for j in range(len(kinds))]

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _grouped(self.names, str.strip)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        return _grouped(self.names, name_key)

    @cached_property
    def _by_r_name(self) -> dict[str, list[int]]:
        return _grouped(self.names, as_in_r)

    def find(self, name: str) -> int | None:
        """The column of this name or, failing that, of this name in another letter case or as R's read.csv has it."""
        name = f"V{name}" if name.isdecimal() and not self.has_header else name
        found = self._by_name.get(name.strip()) or self._by_key.get(name_key(name)) or self._by_r_name.get(name, [])
        if len(found) > 1:
            raise ValueError(f"the name {name!r} is used by columns {found[0] + 1} and {found[1] + 1}")
        return found[0] if found else None

    def position(self, name: str) -> int:
        """As `find`, but the column must be there."""
        if (j := self.find(name)) is not None:
            return j
        known = first_few(self.names)
        if not self.has_header:
            raise ValueError(f"no column is named {name!r}. Without a header, the columns are: {known}")
        hint = ". If that line is data, pass --no-header" if re.fullmatch(r"V?\d+", name) else ""
        raise ValueError(f"no column is named {name!r}. The header has: {known}{hint}")

    def place(self, j: int, row: int) -> str:
        return f"column {self.names[j] or j + 1!r}, {self.line(row)}"

    def line(self, row: int) -> str:
        return f"{self.unit} {self.cells.index[row]}"

    def texts(self, j: int) -> list[str]:
        """The cells as text, with "" for an empty one."""
        column = self.columns[j]
        return ["" if empty else _as_text(cell) for cell, empty in zip(column, pd.isna(column), strict=True)]

    def missing(self, j: int, in_factor: bool = False) -> Array:
        column = self.columns[j]
        if column.dtype != object:
            return np.asarray(np.isnan(column))
        return np.array([text in MISSING if in_factor else text.lower() in MISSING_NUMBER for text in self.texts(j)])

    def as_number(self, text: str) -> float | Decimal | None:
        """None unless the text is a finite number with this file's decimal mark."""
        other = "," if self.decimal == "." else "."
        if not NUMBER.fullmatch(text) or other in text or text.count(self.decimal) > 1:
            return None
        text = text.replace(",", ".")
        if not math.isfinite(float(text)):
            return None
        return Decimal(text) if self.exact else float(text)

    def is_flag(self, j: int) -> bool:
        """Whether the column holds T and F, or TRUE and FALSE."""
        column = self.columns[j]
        if column.dtype != object:
            return bool(column.dtype == bool)
        words = {text.lower() for text in set(self.texts(j))}.difference(MISSING_NUMBER)
        return bool(words) and words.issubset(FLAGS)

    def values(self, j: int) -> Array:
        """The column as numbers, with NaN for a missing value."""
        column = self.columns[j]
        if column.dtype != object:
            if (infinite := np.isinf(column)).any():
                raise self.refusal(j, int(infinite.argmax()))
            return column.astype(object if self.exact and column.dtype != bool else float, copy=False)
        texts, flags = self.texts(j), FLAGS if self.is_flag(j) else {}
        numbers = {
            text: math.nan if text.lower() in MISSING_NUMBER else flags.get(text.lower(), self.as_number(text))
            for text in dict.fromkeys(texts)
        }
        if bad := [text for text, number in numbers.items() if number is None]:
            raise self.refusal(j, texts.index(bad[0]))
        return np.array([numbers[text] for text in texts], dtype=object if self.exact else float)

    def numbers(self, positions: Sequence[int]) -> pd.DataFrame:
        """These columns as finite numbers, under their names."""
        for j in positions:
            self.find(self.names[j])  # refuses a name that is used twice
            if (missing := self.missing(j)).any():
                raise self.refusal(j, int(missing.argmax()))
        values = np.array([self.values(j) for j in positions]).reshape(len(positions), len(self)).T
        return pd.DataFrame(values, columns=[self.names[j] for j in positions], copy=False)

    def refusal(self, j: int, row: int, advice: str = "Correct it, or --exclude the column") -> ValueError:
        """Why this cell is not a number."""
        place, text = self.place(j, row), self.texts(j)[row]
        if text.lower() in MISSING_NUMBER:
            return ValueError(f"{place}: a value is missing. Fill it in, or remove the row or the column")
        if NUMBER.fullmatch(text) and {".", ","} & set(text) and not self.is_sheet:
            return ValueError(
                f"{place}: {text!r} is not a plain number with {self.decimal!r} as its decimal mark. "
                "Save the file without thousands marks, or pass --decimal"
            )
        return ValueError(f"{place}: {text[:40]!r} is not a finite number. {advice}")
