"""Expand the operators of a formula into its terms, with formulaic.

formulaic would run a variable as Python, so it is shown only an outline, such as "v0 + v1 * v2".
"""

import math
import re
from typing import Any

from larsref import limits

# The parts of an outline stand between spaces.
VARIABLE_OR_DOT = re.compile(r"v\d+|(?<![^ ])\.(?![^ ])")
WHOLE_POWER = re.compile(r" \^ [1-9]\d*(?![^ ]| \^)")  # but no power of a power
BRACKETED = re.compile(r"\(v([-+*/:]v)*\)")
TERM = r"([01]|v([*/:]v)*)"  # 1 and 0 stand for an intercept and for none
SUM_OF_TERMS = re.compile(rf"[-+]?{TERM}([-+]{TERM})*")


def expand(outline: str, dot: list[str], formula: str) -> list[list[int]]:
    """Each term as the numbers of its variables. The intercept is the term with none."""
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser

    outline = outline.replace("+ - 1", "- 1")
    unreadable = ValueError(f"the right side of the formula {formula!r} cannot be read. Arithmetic belongs inside I()")
    if not _means_the_same_to_r(outline):
        raise unreadable
    parser, context = DefaultFormulaParser(), {"__formulaic_variables_available__": dot}
    try:
        distinct = 2 ** len({*dot, *re.findall(r"v\d+", outline)})
        _most_terms(parser.get_ast(outline, context=dict(context)), len(dot), distinct)
        terms = parser.get_terms(outline, context=context).root
    except (FormulaicError, TypeError, RecursionError):
        raise unreadable from None
    return [sorted(int(factor.expr[1:]) for factor in term.factors if factor.expr != "1") for term in terms]


def _means_the_same_to_r(outline: str) -> bool:
    """formulaic has its own meanings for signs in a row, for other numbers, and for a 1 or 0 inside a term."""
    # Reduce the outline to its shape, so that "( v0 + . ) ^ 2 - 1" becomes "(v+v)-1" and then "v-1".
    shape = VARIABLE_OR_DOT.sub("v", outline)
    shape = WHOLE_POWER.sub("", shape).replace(" ", "")
    while BRACKETED.search(shape):
        shape = BRACKETED.sub("v", shape)
    return bool(SUM_OF_TERMS.fullmatch(shape))


def _most_terms(node: Any, dot: int, distinct: int) -> int:
    """At most how many different terms this part of formulaic's tree has. Too much work on the way is refused.

    `dot` is the number of variables in a dot. No part has more terms than the `distinct` sets of variables.
    """
    total = 0  # of the summands. The first one is left in `node`, and is counted below
    while hasattr(node, "operator") and node.operator.symbol in "+-" and len(node.args) == 2:
        node, total = node.args[0], total + _most_terms(node.args[1], dot, distinct)  # a sum may be too long to recurse
    if not hasattr(node, "operator"):  # a single variable
        return min(total + 1, distinct)
    symbol, sizes = node.operator.symbol, [_most_terms(argument, dot, distinct) for argument in node.args]
    if symbol == ".":
        return min(total + dot, distinct)
    if symbol == "^":  # a power is a product of equal factors. So many of them would pass the limit anyway
        sizes = [max(sizes[0], 2)] * min(int(node.args[1].token), limits.MAX_TERMS.bit_length())
    if math.prod(sizes) > limits.MAX_TERMS:
        raise ValueError(f"the formula expands to more than the limit of {limits.MAX_TERMS:,} terms")
    # a:b has a term for each pair. a*b and a/b also keep terms of a and b themselves.
    return min(total + math.prod(sizes) + sum(sizes) * (symbol in "*/"), distinct)
