"""K-fold cross-validation, written once for every method."""

from collections.abc import Callable
from typing import Any

import numpy as np

from larsref import methods
from larsref.crossval.tally import Tally
from larsref.folds import make_folds
from larsref.inputs import check_data
from larsref.results.crossval import CrossValidation
from larsref.results.errors import check_test_set


def cv(
    X: Any,
    y: Any,
    method: str = "lasso",
    *,
    folds: Any = None,
    groups: Any = None,
    segment_type: str = "random",
    seed: int = 0,
    s: Any = None,
    mode: str | None = None,
    weights: Any = None,
    test: tuple[Any, Any] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Any,
) -> CrossValidation:
    """Cross-validate any method. Centring and scaling are redone inside each fold.

    Args:
        method: a method of `lars`, or "pls", "simpls", "pcr" or "ridge".
        folds: a number of folds; "loo"; a fold label for each row; a list of the rows that each fold holds out,
            counted from 0 or, as in R's segments, from 1; or a scikit-learn splitter, or what its `split` gives.
            The default is 10 folds, or leave-one-out below 10 rows.
        groups: a label for each row. Rows with one label stay in one fold. A splitter is given these labels.
        segment_type: how a number of folds is filled: "random", "consecutive" or "interleaved", as in R's pls.
        seed: fixes the random folds.
        s: the grid: path positions, numbers of components, or ridge's λs. A λ or a norm is one on the path of
            all rows, and is converted to the size of each fold. A fold whose path ends before s predicts from
            its end.
        mode: what s measures on a path, as in `coef`. As in R, s is a "fraction" for the lasso and stagewise
            and a "step" for the others, and mode="fraction" alone gives the grid of R's cv.lars. With neither
            s nor mode, the lasso and stagewise try fine grids of λ and of fractions, and keep the better.
        weights: of the rows. They count in the errors as well as in the fits.
        test: (X_test, y_test), for `test_rmsep`. These rows have no part in any fit or choice.
        progress: called with the folds done and their total.
        options: passed to each fit, such as normalize=False or ncomp=5.
    """
    chosen = methods.find_pls(options.pop("algorithm", "nipals")) if method == "pls" else methods.find(method)
    if unknown := set(options) - chosen.option_names:
        raise ValueError(f"{method} has no option {unknown.pop()!r}")
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise ValueError("test must be the pair (X_test, y_test)")
    data = check_data(X, y, options.get("digits"), weights, chosen.takes_several)
    test_rows = None if test is None else check_test_set(data, *test, names=("X_test", "y_test"))
    held_out = make_folds(data, folds, seed, groups, segment_type)
    search = chosen.search(data, chosen.options(**options), s, mode)

    tallies = [Tally(data, search.whole, grid) for grid in search.grids]
    for done, rows in enumerate(held_out, start=1):
        fit, unseen = search.refit(data.rows(np.delete(np.arange(len(data.y)), rows))), data.rows(rows)
        for tally in tallies:
            tally.add(fit, unseen)
        if progress:
            progress(done, len(held_out))

    usable = [tally for tally in tallies if tally.carries_over] or tallies
    results = [tally.result(held_out, test_rows) for tally in usable]
    return min(results, key=lambda result: result.error[result.reached].min())
