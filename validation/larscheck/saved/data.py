"""The data of a saved fit, and whether the data that a user gives is the data that was fitted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from larscheck.columns import told_apart
from larscheck.definitions.evidence import EPSILON, Array
from larscheck.saved.code import listed
from larsref.inputs import check_data
from larsref.tables.baselines import check_baselines

# A fit's own means and sums must come out again to half of the digits, which is also the rule of R's all.equal.
SAME_DATA = EPSILON["float64"] ** 0.5
ONES = "(Intercept)"  # the first column of R's model.matrix, which is often left in


class OtherData(ValueError):
    def __init__(self, evidence: str) -> None:
        super().__init__(f"the data is not the data that was fitted: {evidence}")


@dataclass(frozen=True, eq=False)
class Data:
    X: pd.DataFrame
    y: Any  # a Series, or a DataFrame for several responses
    weights: Array | None = None
    labels: list[Any] | None = None  # the user's own column labels, if X had any
    code: tuple[str, ...] = ()  # the lines of Python that give X, y and weights
    notes: tuple[str, ...] = ()
    levels: dict[str, list[str]] = field(default_factory=dict)  # of the factors, if it was read from a file

    @classmethod
    def of(cls, X: Any, y: Any, weights: Any = None, code: tuple[str, ...] = ()) -> "Data":
        checked = check_data(X, y, weights=weights, several=True)
        several = list(checked.response_names)
        responses = pd.DataFrame(checked.y, columns=several) if several else pd.Series(checked.y)
        labels = X.columns.tolist() if checked.named else None
        return cls(pd.DataFrame(checked.X, columns=list(checked.names)), responses, checked.weights, labels, code)

    @property
    def w(self) -> Array:
        return np.ones(len(self.y)) if self.weights is None else self.weights

    @property
    def arrays(self) -> tuple[Array, Array]:
        return self.X.to_numpy(), self.y.to_numpy()

    def mean(self, values: Any) -> Array:
        """The weighted mean over the rows."""
        mean: Array = np.average(values, axis=0, weights=self.w)
        return mean

    def column_sd(self) -> Array:
        """With the total weight as the divisor. It is exactly 0 for a constant column."""
        X = self.X.to_numpy()
        return np.where(np.ptp(X[self.w > 0], axis=0) > 0, self.mean((X - self.mean(X)) ** 2) ** 0.5, 0)

    def rows(self, chosen: Array) -> "Data":
        weights = None if self.weights is None else self.weights[chosen]
        return replace(self, X=self.X.iloc[chosen], y=self.y.iloc[chosen], weights=weights)

    def scaled_as_in_r(self) -> Iterator["Data"]:
        """With scale(X), and then with scale(y) too. Those are often fitted in place of the data itself."""
        data = self
        for name, values in (("X", self.X), ("y", self.y)):
            if not np.all(values.std() > 0):
                return
            code = f"{name} = ({name} - np.mean({name}, axis=0)) / np.std({name}, axis=0, ddof=1)"
            note = f"It was fitted to scale({name}), so the coefficients are in the units of that."
            scaled: dict[str, Any] = {name: (values - values.mean()) / values.std()}
            data = replace(data, **scaled, code=(*data.code, code), notes=(*data.notes, note))
            yield data

    def with_columns(self, names: list[str], count: int) -> "Data":
        """With the fit's `count` columns, in its order. `names` is empty if the fit has none."""
        own = list(self.X.columns)
        check_baselines(self.levels, own, names)
        if self.labels and ONES in names and ONES not in own:
            code = (*self.code, f"X = X.assign(**{{{ONES!r}: 1.0}})  # as model.matrix has it")
            with_ones = replace(self, X=self.X.assign(**{ONES: 1.0}), labels=[*self.labels, ONES], code=code)
            return with_ones.with_columns(names, count)
        if self.labels and names != own and len(set(names)) == count and set(names) <= set(own):
            label_of = dict(zip(own, self.labels, strict=True))
            labels = [label_of[name] for name in names]
            note = f"The fit's {count} predictors were picked from the {len(own)} given, by name and in its order."
            code = (*self.code, f"X = X[{listed(labels)}]")
            return replace(self, X=self.X[names], labels=labels, code=code, notes=(*self.notes, note))
        if len(own) != count:
            known = set(own)
            missing = [
                f" None is named {name!r}. Is it from a factor or a formula?"
                for name in names
                if self.labels and name not in known
            ]
            raise OtherData(f"the fit has {count} predictors, and the data has {len(own)}.{''.join(missing[:1])}")
        if self.labels and names and names != own:
            note = "The predictors have other names in the fit, so they were matched by their position."
            return replace(self, notes=(*self.notes, note))
        return self

    def check_rows(self, rows: int) -> None:
        if rows != len(self.y):
            raise OtherData(f"the fit has {rows} rows, and the data has {len(self.y)}")

    def check_responses(self, responses: int) -> None:
        if responses != (given := 1 if self.y.ndim == 1 else self.y.shape[1]):
            raise OtherData(f"the number of responses is {responses} in the fit, and {given} in the data")

    def check_columns(self, what: str, stored: Array, found: Array, allowed: float = SAME_DATA) -> None:
        """A figure of each column, such as its mean, against the one in the fit."""
        sizes = abs(self.X.to_numpy()).max(axis=0)
        for j in np.flatnonzero(~(abs(stored - found) <= allowed * np.maximum(sizes, abs(stored)))).tolist()[:1]:
            raise OtherData(_both(f"the {what} of column {self.X.columns[j]!r}", stored[j], found[j]))


def check_same(what: str, stored: Any, found: Any, size: Any, advice: str = "", allowed: float = SAME_DATA) -> None:
    """Numbers in the fit against the same numbers from the data. `size` is that of what was rounded on the way."""
    stored, found = np.atleast_1d(stored), np.atleast_1d(found)
    for place in np.argwhere(~(abs(stored - found) <= allowed * size))[:1]:
        where = what.format(row=place[0] + 1)
        raise OtherData(f"{_both(where, stored[tuple(place)], found[tuple(place)])}. {advice}".rstrip(". "))


def check_models(beta: Array, is_off: Array, what: str) -> None:
    """`is_off` marks the models that do not give `what` the fit stores for them.

    If later models use the same columns and come out as stored, the data is right and those models were changed.
    Earlier ones show nothing: ridge starts with coefficients so small that any X gives the stored figures.
    """
    if not is_off.any():
        return
    is_confirmed = beta[np.flatnonzero(is_off)[-1] + 1 :].any(axis=0)
    if not (is_confirmed.any() and is_confirmed[beta[is_off].any(axis=0)].all()):
        raise OtherData(
            f"its coefficients do not give {what} that it stores. X has other values, or its columns or rows "
            "are in another order. Or else the coefficients were changed after the fit"
        )


def _both(what: str, stored: float, found: float) -> str:
    return "{} is {} in the fit, and {} in the data".format(what, *told_apart(stored, found))
