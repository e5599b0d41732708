"""What the headline of a cross-validation adds, where its choice alone could mislead."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from larsref.results.grid import UNFINISHED, has_larger_models


def cautions(result: Any) -> Iterator[str]:
    """Sentences on this CrossValidation."""
    usable = result.s[result.reached]
    last = usable.min() if result.mode == "lambda" else usable.max()
    # A refit is one model along a whole step, so the models are compared, and not their positions.
    if np.array_equal(result.coef(), result.coef(last)) and has_larger_models(result.fit, last, result.mode):
        yield "The least error is at the end of a grid that was cut short; a larger model may be better."
    if stopped := _stopped_fits(result):
        if result.mode == "fraction":
            yield f"{stopped} The fractions of such a path are shares of the part that it has."
        elif not result.reached.all():
            yield f"{stopped} So no model past {result.mode} {last:.6g} is chosen."


def _stopped_fits(result: Any) -> str | None:
    """A sentence on the fits that ended sooner than they were asked to, if there are any."""
    in_folds = [stop for stop in result.fold_stops if stop in UNFINISHED]
    fits = [f"{len(in_folds)} of the {len(result.folds)} folds"] if in_folds else []
    if result.fit.stop in UNFINISHED:
        fits.append("the fit to all rows")
    return f"In {' and in '.join(fits)}, the method {[*in_folds, result.fit.stop][0]}." if fits else None
