"""Code variables and terms as columns of numbers, as R's model.matrix does. Nothing here runs a name as code."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from larsref import limits
from larsref.text.symbols import Array

Term = Sequence[str]  # the names of the variables that it multiplies
Columns = list[tuple[str, Array]]

PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"  # in the order of the Unicode Collation Algorithm


def model_matrix(
    frame: "pd.DataFrame | Mapping[str, Any]", terms: Sequence[Term] | None = None, intercept: bool = True
) -> pd.DataFrame:
    """R's model.matrix without its column of ones. By default each variable is a term.

    A variable is numbers, booleans, text, a Categorical, or a DataFrame whose columns keep their names. The first
    level of a factor is its baseline. An ordered Categorical gets polynomial contrasts, as in R.
    """
    terms = [(str(name),) for name in frame] if terms is None else terms
    if not terms:
        raise ValueError("no column is left to be a predictor")
    variables = {name: _as_variable(frame[name]) for term in terms for name in term}
    factors = {name for name, values in variables.items() if isinstance(values, pd.Categorical)}
    plan = list(zip(terms, _with_all_levels(terms, factors, intercept), strict=True))
    width = sum(math.prod(_width(variables[name], name in full) for name in term) for term, full in plan)
    limits.check_size(len(variables[terms[0][0]]), width, None)

    columns: Columns = []
    for term, full in plan:
        columns += _products([_columns(name, variables[name], name in full) for name in term])
    names = [name for name, _ in columns]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"two predictors would both be named {repeated[0]!r}; rename a column")
    index = frame.index if isinstance(frame, pd.DataFrame) else None
    return pd.DataFrame(np.array([values for _, values in columns]).T, index, names, copy=False)


def sorted_levels(labels: Iterable[str]) -> list[str]:
    """The order of R in an English locale: by letter first, then by accent, and then with small letters first."""

    def key(label: str) -> tuple[list[tuple[int, str]], str, str]:
        accented = unicodedata.normalize("NFD", label.casefold())
        plain = [character for character in accented if not unicodedata.combining(character)]
        ranks = [(PUNCTUATION.index(c) if c in PUNCTUATION else len(PUNCTUATION), c) for c in plain]
        return ranks, accented, label.swapcase()

    return sorted(set(labels), key=key)


def orthogonal_polynomials(x: Array, known: Array, degree: int) -> Array:
    """At x, the polynomials of degree 1 and up that are orthonormal over the values `known`."""
    from formulaic.transforms import poly

    state: dict[str, Any] = {}
    poly(known, degree, _state=state)
    return np.asarray(poly(x, degree, _state=state))


def for_arithmetic(values: Array) -> Array:
    """Decimals would round their products, and do not mix with floats. Fractions do neither."""
    if values.dtype != object:
        return values.astype(float, copy=False)
    return np.array([Fraction(value) if math.isfinite(value) else float(value) for value in values], dtype=object)


def _as_variable(values: Any) -> Any:
    """An array of numbers, a Categorical or a DataFrame."""
    if isinstance(values, pd.DataFrame) or (isinstance(values, np.ndarray) and values.dtype == float):
        return values
    kind = pd.api.types.infer_dtype(values)
    if kind == "categorical":
        return pd.Categorical(values)
    if kind == "boolean":
        return pd.Categorical(values, [False, True]).rename_categories({False: "FALSE", True: "TRUE"})
    if kind == "string":
        return pd.Categorical(values, sorted_levels(pd.Series(values).dropna()))
    return np.asarray(values, dtype=object if np.asarray(values).dtype == object else float)


def _with_all_levels(terms: Sequence[Term], factors: set[str], intercept: bool) -> list[set[str]]:
    """For each term, the factors that keep a column for every level.

    A factor loses its baseline only if the rest of its term is in the model already. The rest of a main effect
    is the intercept; where there is none, the first factor stands in for it.
    """
    full: list[set[str]] = []
    lacks_constant = not intercept
    for k, term in enumerate(terms):
        own = [name for name in term if name in factors]
        rests = {name: set(term) - {name} for name in own}
        full.append({name for name, rest in rests.items() if rest and not any(map(rest.issubset, terms[:k]))})
        if own and lacks_constant:
            full[-1].add(own[0])
            lacks_constant = False
    return full


def _width(values: Any, all_levels: bool) -> int:
    if isinstance(values, pd.Categorical):
        return len(values.categories) - (not all_levels)
    return values.shape[1] if values.ndim == 2 else 1


def _columns(name: str, values: Any, all_levels: bool) -> Columns:
    if isinstance(values, pd.DataFrame):
        return list(zip(map(str, values.columns), values.to_numpy().T, strict=True))
    if not isinstance(values, pd.Categorical):
        return [(name, values)]
    levels, codes = values.categories, np.where(values.codes < 0, np.nan, values.codes)
    if len(levels) < 2:
        raise ValueError(f"the factor {name!r} has only one level in the rows that are fitted; --exclude it")
    if values.ordered and not all_levels:
        contrasts = orthogonal_polynomials(codes, np.arange(len(levels)), len(levels) - 1)
        suffixes = [".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, len(levels)))]
        return [(name + suffix, column) for suffix, column in zip(suffixes, contrasts.T, strict=False)]
    coded = range(0 if all_levels else 1, len(levels))
    return [(f"{name}{levels[k]}", np.where(np.isnan(codes), np.nan, codes == k)) for k in coded]


def _products(variables: list[Columns]) -> Columns:
    """Every product of one column from each variable. The first variable changes fastest."""
    product, *others = variables
    for columns in others:
        product = [(f"{a}:{b}", for_arithmetic(u) * for_arithmetic(v)) for b, v in columns for a, u in product]
    return product
