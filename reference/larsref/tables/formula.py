"""Read an R formula as responses and terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from larsref.tables.columns import group
from larsref.tables.expressions import Variable, parse_variable
from larsref.tables.table import Table
from larsref.tables.terms import expand
from larsref.tables.tokens import Token, as_r_prints, tokenize

TILDE, COMMA, DOT = Token("sign", "~"), Token("sign", ","), Token("sign", ".")


@dataclass(frozen=True)
class Model:
    responses: list[Variable]
    terms: Sequence[tuple[Variable, ...]]
    named: set[str]  # the columns that the user has named, and not merely left in
    intercept: bool = True
    removed: tuple[str, ...] = ()  # the columns that are only in terms that the formula takes out

    @cached_property
    def variables(self) -> list[Variable]:
        """Those of the terms, once each."""
        return list({variable.name: variable for term in self.terms for variable in term}.values())


def names_in(formula: str) -> list[str]:
    return [text for kind, text in tokenize(formula) if kind == "name"]


def read_formula(formula: str, table: Table, available: Sequence[int]) -> Model:
    """A dot stands for the columns `available`, but for those of the response."""
    tokens = tokenize(formula)
    if tokens.count(TILDE) != 1 or TILDE in (tokens[0], tokens[-1]):
        raise ValueError(f"a formula is a response, one ~ and the predictors, as in 'y ~ a + b'; {formula!r} is not")
    left, right = tokens[: tokens.index(TILDE)], tokens[tokens.index(TILDE) + 1 :]
    responses = [_variable(part, table) for part in _responses(left)]
    parts = [part if isinstance(part, Token) else _variable(part, table) for part in _parts(right)]
    written = [part for part in parts if isinstance(part, Variable)]
    dot = _dot(table, available, responses, written) if DOT in parts else []

    # R orders the variables of a product as they first appear in the formula.
    in_order = (each for part in parts for each in (dot if part == DOT else [part]) if isinstance(each, Variable))
    variables = list({variable.name: variable for variable in in_order}.values())
    if clashes := {v.name for v in written if v.tree} & {v.name for v in (*written, *dot) if not v.tree}:
        raise ValueError(f"{min(clashes)!r} is both a column and a function in the formula; rename the column")
    placeholders = {variable.name: f"v{k}" for k, variable in enumerate(variables)}
    outline = " ".join(placeholders[part.name] if isinstance(part, Variable) else part.text for part in parts)
    expanded = expand(outline, [placeholders[variable.name] for variable in dot], formula)
    terms = [tuple(variables[k] for k in term) for term in sorted(expanded, key=len) if term]

    used = {variable.name: variable for term in terms for variable in term}
    if both := [response.name for response in responses if response.name in used]:
        raise ValueError(f"{both[0]!r} is a response, so it cannot be a predictor too")
    needed = {column for variable in used.values() for column in variable.columns}
    named = {column for variable in written for column in variable.columns}
    return Model(responses, terms, named, intercept=[] in expanded, removed=tuple(sorted(named - needed)))


def plain_variable(table: Table, j: int) -> Variable:
    return Variable(table.names[j], (table.names[j],))


def _variable(tokens: list[Token], table: Table) -> Variable:
    def one_column(name: str) -> str:
        if len(members := group(table, name)) > 1:
            raise ValueError(f"{name!r} is several columns, so it cannot stand inside {as_r_prints(tokens)!r}")
        return table.names[members[0]]

    if len(tokens) > 1 or tokens[0].kind != "name":
        return parse_variable(tokens, table.names, one_column)
    members = group(table, tokens[0].text)
    if len(members) == 1:
        return plain_variable(table, members[0])
    return Variable(tokens[0].text, tuple(table.names[j] for j in members))


def _depths(tokens: list[Token]) -> list[int]:
    """How many brackets are open after each token."""
    return list(accumulate({"(": 1, ")": -1}.get(text, 0) if kind == "sign" else 0 for kind, text in tokens))


def _responses(tokens: list[Token]) -> list[list[Token]]:
    """The arguments of cbind(), or else the whole left side."""
    if tokens[0] != Token("function", "cbind") or 0 in _depths(tokens)[1:-1]:
        return [tokens]
    parts: list[list[Token]] = [[]]
    for token, depth in zip(tokens[2:-1], _depths(tokens[2:-1]), strict=True):
        if token == COMMA and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    if not all(parts):
        raise ValueError("cbind() lacks a response")
    return parts


def _parts(tokens: list[Token]) -> Iterator[Token | list[Token]]:
    """The signs and numbers of the right side one by one, and each variable as a list of its tokens."""
    depths, k = _depths(tokens), 0
    while k < len(tokens):
        end = k
        if tokens[k].kind == "function":
            end = next((i for i in range(k + 1, len(tokens)) if depths[i] == depths[k]), len(tokens))
        yield tokens[k] if tokens[k].kind in ("sign", "number") else tokens[k : end + 1]
        k = end + 1


def _dot(table: Table, available: Sequence[int], responses: list[Variable], written: list[Variable]) -> list[Variable]:
    """An R matrix that the formula names is one variable here too, so that `. - NIR` takes it out."""
    taken = {column for response in responses for column in response.columns}
    owners = {column: variable for variable in written if variable.tree is None for column in variable.columns}
    return [owners.get(table.names[j]) or plain_variable(table, j) for j in available if table.names[j] not in taken]
