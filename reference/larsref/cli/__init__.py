"""The larsref command."""

from larsref.cli import equations, explain, fitting
from larsref.console.commands import application
from larsref.console.running import run

app = application(
    "A literal reference for least angle regression, the lasso path, PLS and PCR.\n\nExample: larsref fit --method lar",
    [fitting.fit, fitting.cv, explain.explain, equations.equations],
)


def main(arguments: list[str] | None = None) -> int:
    return run(app, "larsref", arguments)
