"""Turn a table's columns into a model's numbers, and treat later rows as the fitted rows were treated."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables.design import model_matrix
from larsref.tables.expressions import Variable, evaluate
from larsref.tables.factors import as_factor, with_baseline
from larsref.tables.formula import Model
from larsref.tables.table import Table, first_few
from larsref.text.symbols import Array


def columns_of(variables: Iterable[Variable]) -> list[str]:
    return list(dict.fromkeys(column for variable in variables for column in variable.columns))


@dataclass(frozen=True)
class Coding:
    """The first rows that it codes fix the levels of each factor."""

    model: Model
    factors: set[str]  # the columns that hold labels
    flags: set[str]  # the columns of T and F that are named as R names them, such as flagTRUE
    baselines: dict[str, str]
    levels: dict[str, Any] = field(default_factory=dict)  # a CategoricalDtype by variable
    known: dict[ast.AST, Array] = field(default_factory=dict)

    def learn(self, table: Table) -> None:
        """R computes poly() and scale() before it leaves out the rows with missing values."""
        for variable in (*self.model.responses, *self.model.variables):
            if variable.learns:
                evaluate(variable, [self._column(table, name) for name in variable.columns], self.known)

    def predictors(self, table: Table) -> pd.DataFrame:
        values = {variable.name: self._value(table, variable) for variable in self.model.variables}
        terms = [[variable.name for variable in term] for term in self.model.terms]
        return model_matrix(values, terms, self.model.intercept)

    def responses(self, table: Table) -> pd.DataFrame:
        values = {variable.name: self._value(table, variable) for variable in self.model.responses}
        for name, value in values.items():
            if isinstance(value, pd.Categorical):
                raise ValueError(f"the response {name!r} must be numbers")
            values[name] = value.astype(float) if isinstance(value, np.ndarray) and value.dtype == bool else value
        return model_matrix(values)

    def _column(self, table: Table, name: str) -> Any:
        j = table.position(name)
        if name in self.factors:
            factor = as_factor(table, j)
            return with_baseline(factor, self.baselines[name]) if name in self.baselines else factor
        values = table.values(j)
        return values.astype(bool) if name in self.flags and np.isin(values, (0, 1)).all() else values

    def _value(self, table: Table, variable: Variable) -> Any:
        columns = [self._column(table, name) for name in variable.columns]
        if variable.tree is not None:
            value = _computed(table, variable, evaluate(variable, columns, self.known))
        elif len(columns) > 1:
            value = table.numbers([table.position(name) for name in variable.columns])
        else:
            value = columns[0]
            if variable.name in self.flags and value.dtype != bool:
                row = int(np.isin(value, (0, 1)).argmin())
                raise ValueError(f"{table.place(table.position(variable.name), row)}: it must be TRUE or FALSE")
        return self._with_fitted_levels(table, variable.name, value) if isinstance(value, pd.Categorical) else value

    def _with_fitted_levels(self, table: Table, name: str, factor: Any) -> Any:
        if name not in self.levels:
            if unused := factor.categories.difference(factor.dropna().unique().tolist()).tolist():
                raise ValueError(f"{name!r} has the level {unused[0]!r} in none of the rows that are fitted")
            self.levels[name] = factor.dtype
        fitted = self.levels[name]
        coded = factor.set_categories(fitted.categories, ordered=fitted.ordered)
        if coded.isna().any():
            row = int(coded.isna().argmax())
            level = "its value" if pd.isna(factor[row]) else repr(factor[row])
            known = first_few(fitted.categories)
            raise ValueError(f"{name!r}, {table.line(row)}: {level} is not among the levels that are fitted: {known}")
        return coded


def _computed(table: Table, variable: Variable, value: Any) -> Any:
    """A value for each row. The several columns of poly() are numbered, as in R."""
    if isinstance(value, pd.Categorical):
        return value
    if not isinstance(value, np.ndarray) or value.shape[:1] != (len(table),):
        raise ValueError(f"{variable.name!r} in the formula does not give a value for each row")
    value = value.reshape(len(table), -1)
    if not (finite := np.isfinite(value.astype(float)).all(axis=1)).all():
        raise ValueError(f"{table.line(int(finite.argmin()))}: {variable.name!r} is not a finite number")
    if value.shape[1] == 1:
        return value[:, 0]
    return pd.DataFrame(value, columns=[f"{variable.name}{k + 1}" for k in range(value.shape[1])])
