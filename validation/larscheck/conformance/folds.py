"""Look into the folds when the two sides' cross-validation differs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larscheck import arbiter
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.findings import check_stop
from larscheck.conformance.model import Quantity
from larscheck.conformance.quantities import match
from larscheck.conformance.witness import NOT_RECORDED
from larscheck.definitions.evidence import Array
from larscheck.definitions.verify import Verdict, verify
from larscheck.implementations.r import Reply
from larsref import Stop


def excuse_by_folds(
    data: Dataset,
    quantities: list[Quantity],
    inputs: Array,
    labels: Array,
    method: str,
    r_beta: Callable[[Array, Array], Reply],
    normalize: bool = True,
    ncomp: int | None = None,
) -> list[Quantity]:
    """Cross-validation may differ if, in some fold, R is wrong or β is not unique. Ours must be right in all.

    Raises:
        ArithmeticError: if larsref stops for rounding in a fold that is not nearly singular.
    """
    if all(q.matches for q in quantities):
        return quantities
    note = None
    options: dict[str, Any] = {"normalize": normalize, "intercept": True, "ncomp": ncomp}
    for label in np.unique(labels):
        X, y = inputs[labels != label], data.y[labels != label]
        ours, theirs = arbiter.solve(X, y, method, digits=None, **options), r_beta(X, y)
        if not (stop := Verdict.of(check_stop(ours, X))):
            raise ArithmeticError(f"in fold {label:g} larsref's {stop.violations[0]}")
        complete = ours.stop != Stop.ROUNDING
        if theirs.error == NOT_RECORDED or not verify(X, y, ours.beta, method, complete=complete, **options):
            return quantities
        if theirs.error or not np.isfinite(theirs.value).all():
            note = note or f"in fold {label:g} R gives no result"
        elif not (verdict := verify(X, y, theirs.value, method, **options)):
            note = note or f"in fold {label:g} R's {verdict.violations[0]}"
        else:
            rows = len(theirs.value) if ncomp or theirs.value.shape == ours.beta.shape else 1
            if not match(data, "β", theirs.value[-rows:] * ours.x_scale, ours.beta[-rows:] * ours.x_scale).matches:
                note = note or f"in fold {label:g} both meet the definition, but it does not fix β"
    return [q if q.matches or not note else Quantity(name=q.name, note=note) for q in quantities]
