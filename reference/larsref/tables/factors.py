"""Tell factors from columns of numbers, and find their levels. Text is a factor only if it can be nothing else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from larsref.cells import is_number_type
from larsref.tables.design import sorted_levels
from larsref.tables.layout import NUMBER
from larsref.tables.table import FLAGS, MISSING, MISSING_NUMBER, Table

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{1,4}}([-/.])\d\d?\2\d{{2,4}}|\d{{4}}([-/])\d\d?\3\d|(19|20)\d\d[-/][01]\d|\d\d?/(19|20)\d\d|\d\d?:\d\d"
    rf"|\d{{1,4}}[-/. ]*{MONTH}[-/, ]*\d*|{MONTH}[-/ ]*\d[\d, ]*)([ T:].*)?",
    re.I,
)
# A number with a currency, a unit, brackets, spaces between its thousands, or a typographic minus. Not 1st or 2nd.
DRESSED_NUMBER = re.compile(r"[-+−–(<>'$€£¥\s]*\.?\d[\d.,'’\s]*(?!st$|nd$|rd$|th$)([-%)$€£¥]|[^\W\d][^\d\s]*|°.?)?")
# Spaces, marks at either end, HTML tags and a terminal's colours. Signs stay, since A+ is not A-.
DECORATION = re.compile(r"\s|^[*_`'\"]+|[.,;*_`'\"\0]+$|</?[a-z][^<>]*>|\x1b\[[\d;]*m")


def is_factor(table: Table, j: int, is_named: bool, is_declared: bool) -> bool:
    """Whether the column holds labels. Text that may be something else is refused.

    `is_named` says that the user has asked for this very column, so it is not there to name the rows.
    `is_declared` says that a formula has it inside factor(), so that any text is a label.
    """
    if table.columns[j].dtype != object:
        return False
    if isinstance(table.cells[j].dtype, pd.CategoricalDtype):
        return True
    texts = table.texts(j)
    counts = Counter(text for text in texts if text not in MISSING)
    present = [text for text in counts if text.lower() not in MISSING_NUMBER]
    words = [text for text in present if not NUMBER.fullmatch(text) or DATE.fullmatch(text)]
    if table.is_flag(j):
        return False
    if is_declared or not words:
        return is_declared

    name = table.names[j]
    otherwise = f"--exclude {name!r}, or --factor {name!r} if it is a factor"
    if dates := [text for text in words if DATE.fullmatch(text)]:
        place = table.place(j, texts.index(dates[0]))
        raise ValueError(f"{place}: {dates[0]!r} is a date or a time. Turn it into a number, pass {otherwise}")
    has_numbers = len(words) < len(present) and not _are_codes(present)
    if has_numbers or 2 * sum(counts[text] for text in words if DRESSED_NUMBER.fullmatch(text)) > counts.total():
        raise table.refusal(j, texts.index(words[0]), f"Correct it, pass {otherwise}")
    refuse_misspelt(table, j, f"Correct it, pass {otherwise}")
    if not is_named and 2 * list(counts.values()).count(1) > counts.total():
        raise ValueError(f"column {name!r} looks like names of rows, as most of them occur once. Pass {otherwise}")
    return True


def _are_codes(labels: list[str]) -> bool:
    """Whether they are like 117, 1083, c168, c203 and c266. One slip is not made in three different numbers."""
    matches = [re.fullmatch(r"([^\W\d]*)\d+", label) for label in labels]
    prefixes = Counter(match[1] for match in matches if match and match[1])
    return all(matches) and min(prefixes.values(), default=0) >= 3


def refuse_misspelt(table: Table, j: int, advice: str) -> None:
    texts = table.texts(j)
    if typo := _misspelt(Counter(text for text in texts if text not in MISSING)):
        raise ValueError(f"{table.place(j, texts.index(typo))}: {typo!r} looks misspelt. {advice}")


def _misspelt(counts: Counter[str]) -> str | None:
    """A label that differs from a commoner one only in case or decoration, or a stray one among TRUE and FALSE."""
    commonest: dict[str, str] = {}
    for text, _ in counts.most_common():
        plain = DECORATION.sub("", unicodedata.normalize("NFKC", text).casefold())
        if commonest.setdefault(plain or text, text) != text:
            return text
    if commonest.keys() >= {"true", "false"}:
        return next((text for key, text in commonest.items() if key not in FLAGS), None)
    return None


def as_factor(table: Table, j: int) -> Any:
    """The column as a Categorical whose levels are text, in R's order. A DataFrame's own order is kept."""
    kind = table.cells[j].dtype
    if isinstance(kind, pd.CategoricalDtype):
        own = pd.Categorical(table.cells[j]).remove_unused_categories()
        return own.rename_categories(level_name)
    labels = [None if text in MISSING else text for text in table.texts(j)]
    numbers = {text: table.as_number(text) for text in set(labels) if text is not None}
    if None not in numbers.values():
        return factor_of_numbers([numbers.get(text or "") for text in labels])
    return pd.Categorical(labels, sorted_levels(numbers))


def factor_of_numbers(values: Sequence[Any]) -> Any:
    """Numbers are sorted by size, so 9 comes before 10."""
    names = {value: level_name(value) for value in sorted({value for value in values if not pd.isna(value)})}
    return pd.Categorical([names.get(value) for value in values], list(dict.fromkeys(names.values())))


def level_name(value: Any) -> str:
    """As R prints it."""
    if pd.api.types.is_bool(value):
        return str(value).upper()
    if not is_number_type(type(value)):
        return str(value)
    return str(int(value)) if value % 1 == 0 else f"{float(value):.15g}"


def with_baseline(factor: Any, level: str) -> Any:
    """The same factor with this level first."""
    return factor.set_categories([level, *(other for other in factor.categories if other != level)])
