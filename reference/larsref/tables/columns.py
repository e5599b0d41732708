"""Choose columns by name, and tell predictors from columns that only number the rows."""

import re
from collections.abc import Sequence

import numpy as np

from larsref.tables.table import Table
from larsref.text.symbols import Array

# What R, pandas and people call a column that only labels the rows.
INDEX_NAME = re.compile(r"index|idx|level_\d|row[_. ]?(names?|num\w*)?", re.I)
LABEL_NAME = re.compile(r"(?i:\.{3}1|#|n[or]\.?|(.*[_. ])?(id|no|nr)|obs|case)|X|.*[a-z](ID|Id|No|Nr)")
# What is measured or set, and so may well rise down a table in whole numbers.
QUANTITY_NAME = re.compile(
    r"(.*[\W_])?(time|year|month|week|day|hour|minute|age|height|weight|length|depth|distance|size|speed|"
    r"temp|temperature|pressure|dose|conc|concentration)s?([\W_].*)?",
    re.I,
)


def positions(table: Table, names: Sequence[str]) -> list[int]:
    """Each name may be a list with commas, unless a column has that very name."""
    return list(
        dict.fromkeys(j for part in split_lists(table, names) for j in _span(table, part) or group(table, part))
    )


def split_lists(table: Table, names: Sequence[str]) -> list[str]:
    known = set(table.names)
    return [part for name in names for part in ([name] if name in known else name.split(","))]


def group(table: Table, name: str) -> list[int]:
    """The column of this name, or the columns of an R matrix: write.csv saves NIR as NIR.1, NIR.2 and so on."""
    if table.find(name) is None:
        members = [j for j, other in enumerate(table.names) if other.startswith(f"{name}.")]
        if len(members) > 1:
            return members
    return [table.position(name)]


def _span(table: Table, name: str) -> list[int]:
    """The columns FIRST:LAST, in the order of the file. None, if the name is not such a range."""
    if ":" not in name or table.find(name) is not None:
        return []
    splits = [(name[:k], name[k + 1 :]) for k, character in enumerate(name) if character == ":"]
    ends = next((ends for ends in splits if None not in map(table.find, ends)), splits[0])
    first, last = sorted(map(table.position, ends))
    return list(range(first, last + 1))


def refuse_row_numbers(table: Table, j: int) -> None:
    name = table.names[j]
    if _numbers_rows(name, table.values(j).astype(float, copy=False), first=j == table.named[0]):
        raise ValueError(
            f"column {name!r} looks like row numbers. Pass --exclude {name!r} "
            f"to leave it out, or --keep {name!r} if it is a predictor"
        )


def _numbers_rows(name: str, values: Array, first: bool) -> bool:
    """Whether whole numbers count the rows, rise down the first column, or stand under a telltale name."""
    if len(values) < 3 or values[0] % 1 or (values % 1).any():
        return False
    if INDEX_NAME.fullmatch(name):
        return True
    if len(np.unique(values)) < len(values):
        return False
    if LABEL_NAME.fullmatch(name):
        return True
    if QUANTITY_NAME.fullmatch(name):
        return False
    steps = np.diff(values)
    is_grid = steps[0] > 1 and (steps == steps[0]).all()  # the settings of an experiment, such as 0, 20, 40
    rises = (steps > 0).all() and not is_grid
    # In another order, consecutive numbers must start as labels do: from 0 or 1, or from the likes of 101.
    counts = np.ptp(values) == len(values) - 1 and (rises or not 1 < values.min() <= len(values))
    by_chance = len(values) < 7  # so few values may be in order, or be consecutive, by accident
    if first:
        return bool((rises and counts) or ((rises or counts) and not by_chance))
    return bool(rises and counts and not by_chance)
