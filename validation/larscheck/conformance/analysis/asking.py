"""From the options of the command to an Analysis. An option that would have no effect is refused."""

import shlex
from typing import Any

import numpy as np
import pandas as pd

import larsref
from larscheck.conformance.analysis.data import Analysis, Folding
from larscheck.conformance.counterparts import LASSO_AT_LAMBDA
from larscheck.conformance.datasets import MAX_CELLS, VARIANT_CELLS, VARIANT_COLUMNS, Dataset, check_size
from larscheck.definitions.definition import Definition
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.between import MODES
from larscheck.definitions.hybrid import Hybrid
from larscheck.definitions.registry import DEFINITIONS
from larsref.console.commands import changed, flag, one_of
from larsref.console.folds import FoldOptions
from larsref.console.model import ModelOptions, numbers, penalty_factors
from larsref.inputs import check_choice

MAX_FOLD_CELLS = 10 * MAX_CELLS  # the default ten folds, on the largest data that a report takes


def as_typed(options: dict[str, Any]) -> str:
    """Options as they are written on the command line."""
    words = []
    for name, value in options.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        elif value is not None:
            words += [word for each in np.ravel(value).tolist() for word in (flag(name), str(each))]
    return shlex.join(words)


def analysis_of(
    plain: Dataset, table: Any, model: ModelOptions, folding: FoldOptions, t: float | None, digits: int | None
) -> Analysis:
    """`plain` holds the numbers of `table`, which is what the reader gave."""
    check_size(plain)
    options = _method_options(table, model, t, folding.mode)
    methods, left_out = _methods(plain, model.method, options)
    by_method = {d.name: {name: value for name, value in options.items() if _takes(d, name, value)} for d in methods}
    cv = folding.keywords(table)
    weights = None if table.weights is None else table.weights.to_numpy(dtype=float)
    if digits is not None:
        left_out.append(f"--digits. R has only float64, so larsref takes the same float64 values to {digits} digits.")
    return Analysis(
        plain.name,
        plain.about,
        plain.X,
        plain.y,
        plain.names,
        labels=tuple(label for d in methods for label in _labels(d, by_method[d.name], weights is not None)),
        responses=plain.responses,
        note=plain.note,
        asked=plain.asked,
        by_method=by_method,
        normalize=model.normalize,
        intercept=model.intercept and table.intercept,
        weights=weights,
        digits=digits,
        folding=_folding(plain, weights, {name: cv[name] for name in changed(folding) if name != "mode"}),
        test=None if table.test is None else _test_rows(table.test),
        not_compared=left_out,
    )


def _method_options(table: Any, model: ModelOptions, t: float | None, mode: str | None) -> dict[str, Any]:
    """The options that only some methods take, as far as they were given."""
    if model.lambdas and model.df:
        raise ValueError("--lambdas and --df both say which fits to make; pass only one of them")
    if model.ncomp == 0:
        raise ValueError("--ncomp must be at least 1, since R's pls fits no fewer components")
    if mode is not None:
        check_choice("--mode", mode, (*MODES, "ncomp"))
    options: dict[str, Any] = {"positive": model.positive or None, "l2": model.l2, "t": t}
    options |= {"max_steps": model.max_steps, "ncomp": model.ncomp, "mode": mode}
    options |= {"lambdas": numbers("--lambdas", model.lambdas), "df": numbers("--df", model.df)}
    if factors := penalty_factors(model.penalty_factor, table):
        options["penalty_factor"] = np.array([factors.get(name, 1.0) for name in table.X.columns])
    return {name: value for name, value in options.items() if value is not None}


def _takes(definition: Definition, name: str, value: Any) -> bool:
    has_steps = definition.is_path or isinstance(definition, Hybrid)
    if name == "mode":
        return value in (MODES if has_steps else ["lambda"] if definition.needs_lambdas else ["ncomp"])
    if name in ("lambdas", "df"):
        return definition.needs_lambdas
    return has_steps if name == "max_steps" else name in definition.options


def _methods(plain: Dataset, method: str | None, options: dict[str, Any]) -> tuple[list[Definition], list[str]]:
    """The methods to compare, and what is left out, in words."""
    able = [d for d in DEFINITIONS.values() if not plain.responses or "responses" in d.options]
    methods = [d for d in able if method in (None, d.name)]
    if not methods:
        raise ValueError(f"--method {method} takes one response. For several, use {one_of(d.name for d in able)}")
    for name, value in options.items():
        if not any(_takes(d, name, value) for d in methods):
            whom = f"--method {method}" if method else "the methods that take several responses"
            raise ValueError(f"{as_typed({name: value}) if name == 'mode' else flag(name)} does not apply to {whom}")
    if method or plain.takes_variants:
        return methods, []
    is_wanted = {"lambdas", "df"} & options.keys()
    large = [d for d in methods if d.counterparts[0].variant and not (d.needs_lambdas and is_wanted)]
    reason = f"Past {VARIANT_COLUMNS} columns or {VARIANT_CELLS:,} cells, each is compared only if --method names it."
    return [d for d in methods if d not in large], [f"{'; '.join(d.name for d in large)}. {reason}"]


def _labels(definition: Definition, options: dict[str, Any], has_weights: bool) -> list[str]:
    """Of R's packages, only glmnet has bounds and penalty factors. It is also the only one with weights of its own."""
    if options.keys() & {"positive", "penalty_factor"}:
        return [LASSO_AT_LAMBDA.label]
    if options.get("l2"):
        return [c.label for c in definition.counterparts if c.options == ("l2",)]
    plain = [c.label for c in definition.counterparts if not c.options and c.compares != "stop"]
    return [*plain, LASSO_AT_LAMBDA.label] if has_weights and "l2" in definition.options else plain


def _folding(plain: Dataset, weights: Array | None, asked: dict[str, Any]) -> Folding:
    """The folds that `larsref.cv` makes. Those of a column are found without it, and so are a check on it."""
    folds, seed = asked.get("folds"), asked.get("seed")
    counts = np.full(len(plain.y), True) if weights is None else weights > 0
    if isinstance(folds, pd.Series):
        _check_work(plain, folds.nunique())
    elif folds is not None:
        _check_work(plain, int(counts.sum() if folds == "loo" else folds))
    labels, order = np.zeros(len(plain.y), dtype=int), asked.get("segment_type", "random")
    if isinstance(folds, pd.Series):
        labels[counts] = pd.factorize(folds[counts], sort=True)[0] + 1
        asked, about = asked | {"folds": labels}, f"The column {folds.name} gives {labels.max()} folds"
    else:
        made = larsref.cv(plain.X, plain.y, "pcr", ncomp=0, weights=weights, **asked).folds
        for number, rows in enumerate(made, start=1):
            labels[rows] = number
        about = f"There are {len(made)} {order} folds" + f", from seed {seed or 0}" * (order == "random")
    sizes = np.bincount(labels[counts])[1:]
    if sizes.max() == 1:
        about = "Each row is left out in turn"
    else:
        about += f", of {' to '.join(map(str, np.unique([sizes.min(), sizes.max()])))} rows each"
    if seed is not None and (isinstance(folds, pd.Series) or sizes.max() == 1 or order != "random"):
        raise ValueError(f"--seed has no effect, since the folds are not random. {about}")
    return Folding(asked, labels, f"{about}.")


def _check_work(plain: Dataset, folds: int) -> None:
    if folds <= len(plain.y) and folds * plain.X.size > MAX_FOLD_CELLS:
        raise ValueError(
            f"a report fits every fold in R and in larsref, so it takes up to {MAX_FOLD_CELLS:,} cells times folds. "
            f"Use at most {MAX_FOLD_CELLS // plain.X.size} folds, not {folds:,}"
        )


def _test_rows(test: Any) -> tuple[Array, Array]:
    return test.X.to_numpy(dtype=float), test.y.to_numpy(dtype=float)
