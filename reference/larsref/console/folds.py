"""The options of cross-validation."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option


@dataclass(frozen=True)
class FoldOptions:
    folds: Annotated[str, Option(metavar="K", help="A number of folds, or loo to leave one out.")] = "10"
    seed: Annotated[int, Option(help="Fixes the random folds.")] = 0
    mode: Annotated[str | None, Option(metavar="NAME", help="step, fraction, norm or lambda.")] = None

    def keywords(self) -> dict[str, Any]:
        """For `larsref.cv`."""
        return {
            "folds": int(self.folds) if self.folds.isdecimal() else self.folds,
            "seed": self.seed,
            "mode": self.mode,
        }
