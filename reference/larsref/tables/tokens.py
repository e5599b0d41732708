"""Cut an R formula into its words and signs."""

import re
from typing import NamedTuple

from larsref.tables.factors import level_name

TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)L?(?![\w.])
    |(?P<function>(?:[^\W\d_]|\.)[\w.]*)\s*(?=\()
    |(?P<sign>\.(?![\w.])|\*\*|[<>=!]=|[-+*/:^~(),<>=])
    |(?P<name>(?:[^\W\d_]|\.)[\w.]*)|`(?P<quoted_name>[^`]+)`
    |"(?P<text>[^"\\]*)"|'(?P<quoted_text>[^'\\]*)')""",
    re.X,
)


class Token(NamedTuple):
    kind: str  # number, function, sign, name or text
    text: str


def tokenize(formula: str) -> list[Token]:
    tokens, at, formula = [], 0, formula.rstrip()
    while at < len(formula):
        if not (match := TOKEN.match(formula, at)):
            raise ValueError(
                f"the formula cannot be read from {formula[at:].strip()[:30]!r} on. "
                "If that is the name of a column, put it between backticks"
            )
        kind = str(match.lastgroup)
        tokens.append(Token(kind.removeprefix("quoted_"), "^" if match["sign"] == "**" else match[kind]))
        at = match.end()
    return tokens


def as_r_prints(tokens: list[Token]) -> str:
    """R names a variable by its own spelling of it, so `log( x+1 )` is "log(x + 1)"."""
    words = []
    for k, (kind, text) in enumerate(tokens):
        follows_value = k > 0 and (tokens[k - 1].kind != "sign" or tokens[k - 1].text == ")")
        if kind == "sign" and follows_value and text not in "^/()":
            words.append(", " if text == "," else f" {text} ")
        else:
            words.append(f'"{text}"' if kind == "text" else level_name(float(text)) if kind == "number" else text)
    return "".join(words)
