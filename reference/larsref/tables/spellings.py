"""Find the data's variables among names that R, pandas or a spreadsheet has changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from larsref.inputs import is_intercept_name
from larsref.output import printable, spreadsheet_text
from larsref.tables.layout import as_in_r


def find_names(names: Sequence[str], labels: Sequence[str]) -> dict[int, int]:
    """For each name that is among the labels, its position and that of its label."""
    found = _paired(names, labels)
    if len(found) == len(names):
        return found
    # A matrix in an R formula gives its name to all its columns, but other terms may stand beside it.
    for settled in ({}, found):
        if more := _paired_by_prefix(names, labels, settled):
            return settled | more
    return found


def is_counting(labels: Sequence[str]) -> bool:
    """Whether these are the labels that R and pandas make up: 0, 1, 2 … or V1, V2, V3 …"""
    numbers = [re.sub(r"^[VXYvxy](?=\d)", "", label) for label in labels]
    return any(numbers == [str(start + k) for k in range(len(labels))] for start in (0, 1))


def _as_written(name: str) -> str:
    """`larsref fit` guards a name against spreadsheets, and R puts backticks around one that is no identifier."""
    return spreadsheet_text(printable(name.strip().replace("`", "")))


def _as_number(name: str) -> str:
    """A wavelength may be 900, 900.0 or X900."""
    number = re.fullmatch(r"X?(\d+(?:[.,]\d*)?)", name.strip())
    return repr(float(number[1].replace(",", "."))) if number else name


def _letters(name: str) -> str:
    """Its letters and digits. R adds TRUE to the name of a logical column."""
    return re.sub(r"[\W_]", "", name.removesuffix("TRUE")).casefold() or name


SPELLINGS: tuple[Callable[[str], str], ...] = (str.strip, _as_written, as_in_r, _as_number, _letters)


def _paired(names: Sequence[str], labels: Sequence[str]) -> dict[int, int]:
    """The strictest spelling comes first. A pair counts only if no other name or label is spelt the same."""
    found: dict[int, int] = {}
    for spell in SPELLINGS:
        taken = set(found.values())
        open_names = _unique({i: spell(name) for i, name in enumerate(names) if i not in found})
        open_labels = _unique({j: spell(label) for j, label in enumerate(labels) if j not in taken and label})
        found |= {i: open_labels[key] for key, i in open_names.items() if key in open_labels}
        if len(found) == len(names):
            break
    return found


def _unique(keys: dict[int, str]) -> dict[str, int]:
    counts = Counter(keys.values())
    return {key: position for position, key in keys.items() if counts[key] == 1}


def _paired_by_prefix(names: Sequence[str], labels: Sequence[str], settled: dict[int, int]) -> dict[int, int]:
    """All the other names, if one prefix was added to each of them or dropped from each."""
    if len(names) - len(settled) < 2:  # one name may end as another does by chance
        return {}
    taken = set(settled.values())
    keys = {i: _letters(name) for i, name in enumerate(names) if i not in settled}
    known = _unique({j: _letters(s) for j, s in enumerate(labels) if j not in taken and not is_intercept_name(s)})
    for added, dropped in _prefixes(next(iter(keys.values())), known):
        changed = [added + key.removeprefix(dropped) for key in keys.values()]
        if all(key in known for key in changed) and len(set(changed)) == len(changed):
            return {i: known[key] for i, key in zip(keys, changed, strict=True)}
    return {}


def _prefixes(name: str, labels: dict[str, int]) -> Iterator[tuple[str, str]]:
    """What may have been added to this name, and what dropped. It starts with a letter, so 900 is never 1900."""
    for label in filter(None, labels):
        if label.endswith(name) and label[0].isalpha():
            yield label.removesuffix(name), ""
        elif name.endswith(label) and name[0].isalpha():
            yield "", name.removesuffix(label)
