"""Decide what each column of a table is for: a response, a predictor, a factor, or none of these."""

from collections.abc import Iterable
from dataclasses import dataclass

from larsref.tables.coding import Coding, columns_of
from larsref.tables.columns import positions, refuse_row_numbers, split_lists
from larsref.tables.factors import as_factor, is_factor, refuse_misspelt
from larsref.tables.formula import Model, names_in, plain_variable, read_formula
from larsref.tables.rows import find_level
from larsref.tables.table import Table


@dataclass(frozen=True)
class Request:
    """What the user has said about the columns. `read` describes each field."""

    y: list[str]
    formula: str | None
    columns: list[str]
    exclude: list[str]
    keep: list[str]
    factor: list[str]
    baseline: list[str]

    def __post_init__(self) -> None:
        if self.formula is None and not self.y:
            raise ValueError("say which column is the response, with --y COL or --formula 'COL ~ .'")
        if self.formula is not None and (self.y or self.columns):
            raise ValueError("--formula names the response and the predictors, so leave out --y and --columns")

    @property
    def header_names(self) -> list[str]:
        """Names by which the header line can be known."""
        if self.formula is not None:
            return names_in(self.formula)
        return [self.y[0], *self.y[0].replace(":", ",").split(",")]


def choose_model(table: Table, request: Request, roles: dict[int, str]) -> Model:
    """`roles` says what the columns are that serve another purpose, such as "the weights"."""
    left_out = set(positions(table, request.exclude))
    available = [j for j in table.named if j not in roles and j not in left_out]
    if request.formula is not None:
        model = read_formula(request.formula, table, available)
        if both := [name for name in columns_of(model.variables) if table.position(name) in left_out]:
            raise ValueError(f"{both[0]!r} is in the formula, but --exclude leaves it out")
        return model

    responses = positions(table, request.y)
    if taken := [j for j in responses if j in roles]:
        raise ValueError(f"{table.names[taken[0]]!r} cannot be both a response and {roles[taken[0]]}")
    roles = roles | dict.fromkeys(responses, "the response" if len(responses) == 1 else "a response")
    # A range of columns may well pass over the response, so only a column that is named is refused.
    named = [j for name in split_lists(table, request.columns) if (j := table.find(name)) is not None]
    if taken := [j for j in named if j in roles]:
        raise ValueError(f"{table.names[taken[0]]!r} cannot be both a predictor and {roles[taken[0]]}")
    chosen = positions(table, request.columns)
    terms = [(plain_variable(table, j),) for j in chosen or available if j not in roles and j not in left_out]
    return Model([plain_variable(table, j) for j in responses], terms, {table.names[j] for j in chosen})


def check_labels(table: Table, request: Request, columns: Iterable[int]) -> None:
    """A slip in a column that chooses rows or folds would put its row in the wrong set."""
    for j in set(columns).difference(positions(table, request.factor)):
        if table.columns[j].dtype == object:
            refuse_misspelt(table, j, f"Correct it, or pass --factor {table.names[j]!r} if these labels differ")


def choose_coding(table: Table, request: Request, model: Model, roles: dict[int, str]) -> Coding:
    """Which predictors are factors. One that may be a column of row labels is refused, unless the user has named it."""
    predictors = {name: table.position(name) for name in columns_of(model.variables)}
    baselines = dict(_baseline(table, text) for text in request.baseline)
    factors = {table.names[j] for j in positions(table, request.factor)} | baselines.keys()
    if others := sorted(factors - predictors.keys() - {table.names[j] for j in roles}):
        raise ValueError(f"{others[0]!r} is not a predictor, so it cannot be a factor")
    named = model.named | {table.names[j] for j in positions(table, request.keep)}
    declared = set(columns_of(variable for variable in model.variables if variable.is_factor))
    flags = set()
    for name, j in predictors.items():
        if name in factors:
            continue
        if is_factor(table, j, is_named=name in named, is_declared=name in declared):
            factors.add(name)
        elif table.is_flag(j):
            flags.add(name)
        elif name not in named:
            refuse_row_numbers(table, j)
    return Coding(model, factors, flags if request.formula else set(), baselines)


def _baseline(table: Table, text: str) -> tuple[str, str]:
    name, equals, level = text.partition("=")
    if not equals:
        raise ValueError(f"--baseline takes COL=LEVEL, not {text!r}")
    j = table.position(name)
    return table.names[j], find_level(table, j, list(as_factor(table, j).categories), level)
