"""Check what a caller hands to `verify`, and make of it an offer and the convention that was asked for."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from larscheck.definitions.evidence import Array
from larscheck.identify.model import GLMNET, OPTIONS, SKLEARN, Model
from larscheck.identify.offer import Claim, Offer
from larscheck.identify.units import SCALINGS
from larscheck.verdicts.arguments import as_lambdas
from larscheck.verdicts.problem import Terms
from larscheck.verdicts.verify import as_answer, check_call
from larsref import Fit
from larsref.inputs import Data, check_choice, check_data, check_flags, check_not_negative
from larsref.labels import is_pandas
from larsref.tables.arrange import by_name
from larsref.tables.model_labels import GLMNET_LAMBDA, MODES

METHOD_OF_LABELS = {"ncomp": "pls", "df": "ridge"}
LIBRARY_OF_LABELS = {GLMNET_LAMBDA: GLMNET, "alpha": SKLEARN}


def take_in(
    X: Any, y: Any, beta: Any, given: dict[str, Any], terms: Terms, intercepts: Any = None
) -> tuple[Offer, Model]:
    """`given` has the options of `verify`. One that is None was not given."""
    beta = _laid_out(beta, check_data(X, y, several=True))
    mode = beta.index.names[0] if is_pandas(beta, "DataFrame") else None
    if given.get("method") is None:
        given = given | {"method": METHOD_OF_LABELS.get(str(mode))}
    if given.get("normalize") is None and (given.get("per_scaled_column") or given.get("scale_by_sd")):
        given = given | {"normalize": True}
    data, options = check_call(X, y, beta, given)
    answer = as_answer(beta, data, intercepts)
    claim = _stated(options, len(answer.beta))
    if claim is None and mode in (*MODES, GLMNET_LAMBDA) and options["t"] is None:
        claim = _labelled(beta, mode, len(answer.beta), options["ncomp"])

    grid = options.get("grid")
    check_flags(grid=False if grid is None else grid)
    if grid is False and options["lambdas"] is not None:
        raise ValueError("rows at given lambdas are not a path")
    # Of several rows, t and ncomp say where the last one is. Separate models would leave that unchecked.
    ends = [name for name in ("t", "ncomp") if options[name] is not None and claim is None]
    if ends and grid:
        raise ValueError(f"{ends[0]} says where a whole sequence of models ends, so it does not go with a grid")
    if ends:
        grid = False
    elif grid is None and mode == GLMNET_LAMBDA:
        grid = True
    elif grid is None and isinstance(beta, Fit) and options["lambdas"] is None:
        grid = False
    limits = {name: options[name] for name in ("t", "ncomp", "complete", "penalty_factor")}
    # Other conventions are tried later, and by then the caller may have changed the arrays.
    data, answer = replace(data, X=data.X.copy("K"), y=data.y.copy()), replace(answer, beta=answer.beta.copy("K"))
    return Offer(data, answer, terms, claim, grid, LIBRARY_OF_LABELS.get(str(mode)), **limits), _convention(options)


def _laid_out(beta: Any, data: Data) -> Any:
    """With a row for each model, if its names or its shape show that it has one for each variable."""
    is_named_series = is_pandas(beta, "Series") and not is_pandas(beta.index, "RangeIndex")
    if data.named and (is_named_series or is_pandas(beta, "DataFrame")):
        table = by_name(pd.DataFrame(beta), data.names, data.response_names)
        if table is not None:
            return table
    if getattr(beta, "ndim", None) != 2:
        return beta
    (rows, columns), p = beta.shape, len(data.names)
    if is_pandas(beta, "DataFrame"):
        names_its_columns = not is_pandas(beta.columns, "RangeIndex")
        return beta if names_its_columns or data.response_names or columns == p or rows != p else beta.T
    if data.response_names:  # scikit-learn has one model with a row for each response
        return beta.T if rows == len(data.response_names) != columns == p else beta
    return beta.T if rows == p != columns else beta


def _stated(options: dict[str, Any], count: int) -> Claim | None:
    if (lambdas := as_lambdas(options["lambdas"], count)) is not None:
        return Claim("lambda", lambdas, "lambdas")
    for option, mode in (("ncomp", "ncomp"), ("t", "norm")):
        if count == 1 and options[option] is not None:
            return Claim(mode, check_not_negative(option, [options[option]]), option)
    return None


def _labelled(beta: pd.DataFrame, mode: Any, count: int, ncomp: int | None) -> Claim | None:
    labels = beta.index.get_level_values(0)
    values: Array = np.asarray(labels, dtype=float)[:: max(len(labels) // max(count, 1), 1)]
    if not count or np.isnan(values).any():
        return None
    if mode == "ncomp" and ncomp is not None and values.max() != ncomp:
        raise ValueError(f"beta has up to {values.max():g} components, but ncomp is {ncomp}")
    return Claim(mode, check_not_negative(f"the {mode} of each row", values))


def _convention(options: dict[str, Any]) -> Model:
    model = Model(**{name: options[name] for name in OPTIONS if name in options})
    check_flags(scale_by_sd=model.scale_by_sd)
    if model.per_scaled_column is not None:
        check_choice("per_scaled_column", model.per_scaled_column, SCALINGS)
        if not model.normalize:
            raise ValueError("coefficients per scaled column are those of a fit that scales the columns")
    if model.scale_by_sd and (model.intercept or not model.normalize):
        raise ValueError("scaling by the standard deviation is an option of a fit that scales and has no intercept")
    if check_not_negative("l2_per_lambda", model.l2_per_lambda, single=True) and (model.method != "lasso" or model.l2):
        raise ValueError("l2 as a multiple of λ is for the lasso only, and takes the place of a fixed l2")
    return model
