"""The options that say which implementation is graded, and what it does."""

from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from larscheck.cases.question import FEATURES, VARIANTS
from larscheck.cli.precision import Digits, Dtype, Tolerance
from larscheck.implementations.interface import Declaration, Implementation
from larscheck.implementations.peers import PEERS
from larscheck.implementations.process import Process, split_command
from larscheck.implementations.worker import Worker
from larsref.console.commands import one_of
from larsref.inputs import check_choice

Target = Annotated[str | None, Argument(metavar="TARGET", help=f"FILE.py:FUNCTION, or one of {', '.join(PEERS)}.")]
Exec = Annotated[str | None, Option("--exec", metavar="COMMAND", help="A program that answers JSON lines.")]
Methods = Annotated[
    list[str] | None, Option(metavar="NAME", help="What it implements. May be repeated. Default: lasso.")
]
Supports = Annotated[list[str] | None, Option(metavar="NAME", help=f"It takes {one_of(FEATURES)} May be repeated.")]
Scales = Annotated[bool, Option("--normalize", help="It always scales the columns.")]
Centres = Annotated[bool, Option("--intercept", help="It always centres X and y.")]
Scaling = Annotated[
    str | None,
    Option(
        metavar="NAME", help="It gives each column a length, sd or sample-sd of 1, and its t, λ and l2 go with that."
    ),
]
MeanLoss = Annotated[bool, Option("--mean-loss", help="Its λ and l2 go with the sum of squares over n.")]
OneModel = Annotated[
    bool, Option("--one-model", help="It gives the model at one t, λ or number of components, and no path.")
]
Timeout = Annotated[float, Option(min=0.01, max=86_400, metavar="SECONDS", help="How long one case may take.")]
HABITS = ("normalize", "intercept", "scaling", "mean_loss", "one_model", "dtype", "tolerance", "digits")


@dataclass(frozen=True)
class SubjectOptions:
    target: Target = None
    command: Exec = None
    method: Methods = None
    supports: Supports = None
    normalize: Scales = False
    intercept: Centres = False
    scaling: Scaling = None
    mean_loss: MeanLoss = False
    one_model: OneModel = False
    dtype: Dtype = "float64"
    tolerance: Tolerance = None
    digits: Digits = None
    timeout: Timeout = 10

    def start(self) -> Implementation:
        """The implementation, declaring what it says of itself and what the options add."""
        target, habits = self.target, {name: getattr(self, name) for name in HABITS}
        words = split_command(self.command or "")
        if bool(target) == bool(words):
            raise ValueError(f"give either a TARGET (FILE.py:FUNCTION, or one of {', '.join(PEERS)}) or --exec COMMAND")
        own = PEERS[target].declaration if target in PEERS else Declaration(methods=())
        wanted = tuple(dict.fromkeys(name for given in self.method or () for name in given.split(",")))
        for name in wanted if own.methods else ():
            check_choice(f"--method for {target}", name, own.methods)
        declared = Declaration(
            methods=wanted or own.methods or ("lasso",),
            features=tuple(name.replace("-", "_") for given in self.supports or () for name in given.split(",")),
            **own.habits | Declaration(methods=(), **habits).habits,
        ).checked()
        subject = Worker(target, self.timeout) if target else Process(words, declared, self.timeout)
        if target and (
            lacking := set(VARIANTS).intersection(declared.features).difference(subject.declaration.features)
        ):
            subject.close()
            raise ValueError(f"{target} has no parameter {min(lacking)!r}, so --supports cannot give it one")
        features = tuple(dict.fromkeys(subject.declaration.features + declared.features))
        subject.declaration = declared.model_copy(update={"features": features})
        return subject
