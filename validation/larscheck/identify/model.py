"""A description of one model, which is enough to fit it again to the same data."""

from dataclasses import dataclass, replace

from larscheck.definitions.registry import DEFINITIONS

LARSREF, LARS, PLS, GLMNET, SKLEARN = "larsref", "R's lars", "R's pls", "glmnet", "scikit-learn"
AS_TYPED = 0.01  # a penalty that is found from a default fit has two digits of the one that was typed
# The fields of a Model that make up a convention. `verify` has an option for each.
OPTIONS = ("method", "normalize", "intercept", "positive", "l2", "l2_per_lambda", "scale_by_sd", "per_scaled_column")


@dataclass(frozen=True)
class Model:
    """The options mean what they do in larsref, and the penalties are in its units.

    With no `lambda_`, `step` or `ncomp`, it describes a whole path, or a convention that many models share.
    """

    method: str = "lasso"
    normalize: bool = True
    intercept: bool = True
    positive: bool = False
    l2: float = 0.0
    scale_by_sd: bool = False  # the columns are not centred, and yet are scaled by their spread about the mean
    per_scaled_column: str | None = None  # β is that of columns with this scaling: "sample-sd", "sd" or "length"
    lambda_: float | None = None  # of the lasso or ridge
    step: float | None = None  # on a path; step 0 is the empty model
    ncomp: int | None = None
    library: str | None = None  # the one that made it, if that is known
    digits: int = 7  # how many digits of its penalties are worth printing
    l2_per_lambda: float = 0.0  # along a grid of elastic nets, l2 is this multiple of λ, as with a fixed `alpha`

    @property
    def has_components(self) -> bool:
        return "ncomp" in DEFINITIONS[self.method].options

    @property
    def is_ridge(self) -> bool:
        return DEFINITIONS[self.method].needs_lambdas

    @property
    def has_penalty(self) -> bool:
        """Whether a model of this method is known by its λ."""
        return "lambdas" in DEFINITIONS[self.method].options

    def at_lambda(self, lambda_: float) -> "Model":
        return replace(self, lambda_=lambda_, l2=self.l2_per_lambda * lambda_ if self.l2_per_lambda else self.l2)

    def number(self, value: float) -> str:
        return f"{float(f'{value:.{self.digits}g}'):.12g}"
