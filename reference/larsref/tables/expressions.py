"""The variables of a formula, such as `x`, `log(x + 1)` or `poly(x, 2)`.

Python's parser gives each its structure, but nothing is run: `evaluate` knows only arithmetic and the functions below.
"""

import ast
import inspect
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables.design import for_arithmetic, orthogonal_polynomials
from larsref.tables.factors import factor_of_numbers, level_name, with_baseline
from larsref.tables.tokens import Token, as_r_prints
from larsref.text.symbols import Array

CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "pi": np.pi}
MAX_EXACT_POWER = 100  # a higher power of a fraction has too many digits


@dataclass(frozen=True)
class Variable:
    name: str
    columns: tuple[str, ...]  # the columns of the file that it needs
    tree: ast.expr | None = None  # None for a plain column, or for the several columns of an R matrix

    @property
    def learns(self) -> bool:
        """Whether its value in one row depends on the other rows."""
        return self.tree is not None and any(_function(node) in LEARNERS for node in ast.walk(self.tree))

    @property
    def is_factor(self) -> bool:
        """Whether it says of a plain column that it is a factor."""
        return isinstance(self.tree, ast.Call) and _function(self.tree) in ("factor", "as.factor", "relevel")


def parse_variable(tokens: list[Token], names: Sequence[str], column: Callable[[str], str]) -> Variable:
    """`column` gives the file's spelling of a name. In the tree, the kth column of the variable is called xk."""
    name, columns, words = as_r_prints(tokens), list[str](), []
    for k, (kind, text) in enumerate(tokens):
        if kind == "function":
            if text not in FUNCTIONS:
                raise ValueError(f"a formula cannot use {text}(). Its functions are: {', '.join(FUNCTIONS)}")
            words.append(f"f{list(FUNCTIONS).index(text)}")
        elif kind == "name" and tokens[k + 1 : k + 2] == [Token("sign", "=")]:
            words.append(text if text.isidentifier() else "unknown")
        elif kind == "name" and text in CONSTANTS and (text not in names or tokens[k - 1].text == "="):
            words.append(repr(CONSTANTS[text]))
        elif kind == "name":
            words.append(f"x{len(columns)}")
            columns.append(column(text))
        else:
            words.append(repr(text) if kind == "text" else repr(float(text)) if kind == "number" else text)
    try:
        tree = ast.parse(" ".join("**" if word == "^" else word for word in words), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"{name!r} in the formula cannot be read") from None
    if not columns:
        raise ValueError(f"{name!r} in the formula uses no column")
    return Variable(name, tuple(columns), tree)


def evaluate(variable: Variable, columns: Sequence[Any], known: dict[ast.AST, Array]) -> Any:
    """`known` keeps the values that poly and scale first saw, so that later rows are treated as those were."""
    is_exact = any(column.dtype == object for column in columns)

    def value(node: ast.AST | None) -> Any:
        match node:
            case ast.Name(id=name) if name.startswith("x"):
                return columns[int(name[1:])]
            case ast.Constant(value=constant):
                return Fraction(repr(constant)) if is_exact and isinstance(constant, float) else constant
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=x):
                return -_numbers(value(x)) if isinstance(sign, ast.USub) else _numbers(value(x))
            case ast.BinOp(left=a, op=sign, right=b) if type(sign) in ARITHMETIC:
                return ARITHMETIC[type(sign)](_numbers(value(a)), _numbers(value(b)))
            case ast.Compare(left=a, ops=[sign], comparators=[b]) if type(sign) in COMPARISONS:
                return _compare(COMPARISONS[type(sign)], value(a), value(b))
            case ast.Call(args=[_, *_] as given, keywords=keywords) if function := _function(node):
                arguments = [value(argument) for argument in given]
                if function in LEARNERS:
                    arguments.insert(0, known.setdefault(node, _floats(arguments[0])))
                return _call(function, arguments, {str(keyword.arg): value(keyword.value) for keyword in keywords})
        raise ValueError("it is not arithmetic that is known here")

    try:
        with np.errstate(all="ignore"):  # the caller names the row whose value is not finite
            return value(variable.tree)
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"{variable.name!r} in the formula cannot be computed: {error}") from None


def _function(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Name(id=name)) if name.startswith("f"):
            return list(FUNCTIONS)[int(name[1:])]
    return None


def _call(name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    try:
        inspect.signature(FUNCTIONS[name]).bind(*arguments, **keywords)
    except TypeError:
        raise ValueError(f"{name}() does not take these arguments here") from None
    return FUNCTIONS[name](*arguments, **keywords)


def _numbers(x: Any) -> Any:
    if isinstance(x, pd.Categorical | str | list):
        raise ValueError("it needs numbers, not text")
    if isinstance(x, np.ndarray):
        return for_arithmetic(x)
    return x if isinstance(x, Fraction) else np.float64(x)


def _floats(x: Any) -> Array:
    return np.asarray(_numbers(x), dtype=float)


def _power(x: Any, k: Any) -> Any:
    is_exact = isinstance(k, Fraction) and k.denominator == 1 and abs(k) <= MAX_EXACT_POWER
    return x ** int(k) if is_exact else _floats(x) ** _floats(k)


def _compare(comparison: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    if isinstance(a, pd.Categorical) and comparison in (operator.eq, operator.ne) and np.isscalar(b):
        return comparison(np.asarray(a), level_name(b))
    return comparison(_numbers(a), _numbers(b))


def _log(x: Any, base: Any = None) -> Any:
    return np.log(_floats(x)) / (1 if base is None else np.log(_floats(base)))


def _of_floats(function: Callable[[Array], Any]) -> Callable[[Any], Any]:
    return lambda x: function(_floats(x))


def _poly(known: Array, x: Any, degree: Any = 1, *, raw: bool = False) -> Any:
    if np.ndim(x) != 1 or np.ndim(degree) or degree % 1 or not 1 <= degree <= MAX_EXACT_POWER:
        raise ValueError(f"poly() takes one column and a whole degree from 1 to {MAX_EXACT_POWER}")
    if raw:
        return np.column_stack([_numbers(x) ** k for k in range(1, int(degree) + 1)])
    known = known[~np.isnan(known)]
    if degree >= len(np.unique(known)):
        raise ValueError("the degree must be less than the number of different values")
    return orthogonal_polynomials(_floats(x), known, int(degree))


def _scale(known: Array, x: Any, center: bool = True, scale: bool = True) -> Any:
    if np.ndim(x) != 1 or not isinstance(center, bool) or not isinstance(scale, bool):
        raise ValueError("scale() takes one column, and TRUE or FALSE for center and scale")
    known = known[~np.isnan(known)]
    mean = known.mean() if center else 0
    return (_floats(x) - mean) / (np.sqrt(np.sum((known - mean) ** 2) / max(len(known) - 1, 1)) if scale else 1)


def _factor(x: Any, levels: list[Any] | None = None) -> Any:
    if not isinstance(x, pd.Categorical | np.ndarray) or x.ndim != 1:
        raise ValueError("a factor is made from one column")
    factor = x if isinstance(x, pd.Categorical) else factor_of_numbers(x.tolist())
    return factor if levels is None else factor.set_categories([level_name(level) for level in levels])


ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
}
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "I": lambda x: x,
    "log": _log,
    **{name: _of_floats(getattr(np, name)) for name in ("log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos")},
    "poly": _poly,
    "scale": _scale,
    "factor": _factor,
    "as.factor": lambda x: _factor(x),
    "relevel": lambda x, ref: with_baseline(_factor(x), _baseline(ref)),
    "c": lambda *values: list(values),
}
LEARNERS = ("poly", "scale")


def _baseline(ref: Any) -> str:
    if not isinstance(ref, str):  # to R, a number is a position among the levels
        raise ValueError("put the level that is to be the baseline in quotes")
    return ref
