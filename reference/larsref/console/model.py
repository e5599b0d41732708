"""The options that choose a method and say how it is fitted."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from larsref import methods
from larsref.console.commands import flag, one_of
from larsref.inputs import check_choice
from larsref.tables.layout import find_name

if TYPE_CHECKING:
    from larsref.tables.data import Dataset

METHODS = f"{one_of(methods.ALL)} stepwise is orthogonal matching pursuit."
LAMBDAS_HELP = "Fit ridge at these λ. Default: 50 of them."
Normalize = Annotated[bool, Option("--normalize/--no-normalize", "--scale/--no-scale", help="Scale the columns alike.")]
Intercept = Annotated[bool, Option(help="Centre X and y.")]
Positive = Annotated[bool, Option("--positive", help="Keep the lasso's β ≥ 0.")]
Bound = Annotated[float | None, Option("--t", help="Stop where the scaled ‖β‖₁ reaches this.")]
L2 = Annotated[float | None, Option("--l2", help="Add ½ l2 ‖β‖² to the lasso, which makes it the elastic net.")]
PenaltyFactor = Annotated[
    list[str] | None,
    Option(
        metavar="NAME=VALUE",
        help="Multiply the lasso's penalty on a variable: 0 frees it, and inf leaves it out. May be repeated.",
    ),
]


@dataclass(frozen=True)
class ModelOptions:
    method: Annotated[str | None, Option(metavar="NAME", help=f"{METHODS} Default: lasso.")] = None
    normalize: Normalize = True
    intercept: Intercept = True
    positive: Positive = False
    l2: L2 = None
    penalty_factor: PenaltyFactor = None
    max_steps: Annotated[int | None, Option(help="Stop a path after this many steps.")] = None
    ncomp: Annotated[int | None, Option(help="The most components of pls, simpls or pcr.")] = None
    lambdas: Annotated[list[str] | None, Option(metavar="λ,λ", help=LAMBDAS_HELP)] = None
    df: Annotated[
        list[str] | None, Option(metavar="DF,DF", help="Fit ridge at these degrees of freedom, counting the intercept.")
    ] = None

    def __post_init__(self) -> None:
        check_choice("--method", self.name, methods.ALL)

    @property
    def name(self) -> str:
        return "lasso" if self.method is None else self.method

    def keywords(self, data: "Dataset", t: float | None = None) -> dict[str, Any]:
        """The method's keyword arguments for this data. An option that it would ignore is an error."""
        method = methods.ALL[self.name]
        own: dict[str, Any] = {"positive": self.positive or None, "l2": self.l2, "penalty_factor": self.penalty_factor}
        own |= {"t": t, "max_steps": self.max_steps, "ncomp": self.ncomp}
        own |= {"lambdas": numbers("--lambdas", self.lambdas), "df": numbers("--df", self.df)}
        given = {name: value for name, value in own.items() if value is not None}
        for name in given:
            if name not in method.option_names:
                raise ValueError(f"{flag(name)} does not apply to --method {self.name}")
        if data.y.ndim == 2 and not method.takes_several:
            others = one_of(name for name, other in methods.ALL.items() if other.takes_several)
            raise ValueError(f"--method {self.name} takes one response. For several, use {others}")
        if self.penalty_factor:
            given["penalty_factor"] = penalty_factors(self.penalty_factor, data)
        scaling = dict.fromkeys({"normalize", "scale"} & method.option_names, self.normalize)
        return given | scaling | {"intercept": self.intercept and data.intercept}


def numbers(option: str, given: list[str] | None) -> list[float] | None:
    """The values of an option that takes lists with commas, and may be repeated."""
    return [_number(option, text) for listed in given for text in listed.split(",")] if given else None


def penalty_factors(given: list[str] | None, data: "Dataset") -> dict[str, float] | None:
    """The values of --penalty-factor, by the name of the predictor."""
    names, factors = list(data.X.columns), {}
    for text in given or ():
        name, _, value = text.rpartition("=")
        if not name or ("=" in name and not find_name(name, names)):
            raise ValueError(f"--penalty-factor takes one NAME=VALUE, and may be repeated; {text!r} is not that")
        if len(found := find_name(name, names)) != 1:
            raise ValueError(f"--penalty-factor names {name!r}, which is not a predictor{_near(name, names)}")
        if names[found[0]] in factors:
            raise ValueError(f"--penalty-factor names {name!r} twice")
        factors[names[found[0]]] = _number(f"--penalty-factor {name}", value)
    return factors or None


def _near(name: str, names: list[str]) -> str:
    """A factor is a predictor for each level, so its own name is not among them."""
    near = [other for other in names if name.casefold() in other.casefold()]
    return f". There are {', '.join(map(repr, near[:6]))}" if near else ""


def _number(option: str, text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise ValueError(f"{option} takes numbers of at least 0, not {text!r}" + ". Write a list as 1,2,3" * (":" in text))
