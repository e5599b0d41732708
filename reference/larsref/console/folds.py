"""The options of cross-validation."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

FOLDS_HELP = (
    "A number of folds, loo to leave one out, or a column whose values name each row's fold. "
    "The default is 10, or loo below 10 rows."
)
MODE_HELP = "step, fraction, norm or lambda. With fraction, the grid is that of R's cv.lars."


@dataclass(frozen=True)
class FoldOptions:
    folds: Annotated[str | None, Option(metavar="K|loo|COL", help=FOLDS_HELP)] = None
    segment_type: Annotated[
        str, Option(metavar="NAME", help="How K folds are filled: random, consecutive or interleaved.")
    ] = "random"
    seed: Annotated[int | None, Option(help="Fixes the random folds. The default is 0.")] = None
    mode: Annotated[str | None, Option(metavar="NAME", help=MODE_HELP)] = None

    @property
    def column(self) -> str | None:
        """The name of the column that holds the folds, if --folds gives one."""
        return None if self.folds is None or self.folds.lower() == "loo" or self.folds.isdecimal() else self.folds

    def keywords(self, data: Any) -> dict[str, Any]:
        """For `larsref.cv`. `data` was loaded with `folds=self.column`."""
        folds: Any = self.folds
        if self.column is not None:
            folds = data.folds
        elif folds is not None:
            folds = int(folds) if folds.isdecimal() else "loo"
        return {"folds": folds, "segment_type": self.segment_type, "seed": self.seed or 0, "mode": self.mode}
