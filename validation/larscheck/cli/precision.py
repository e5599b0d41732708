"""The options that say how precise an answer is, or must be."""

from typing import Annotated

from typer import Option

Dtype = Annotated[str, Option(metavar="NAME", help="The precision of the fit: float64 or float32.")]
Tolerance = Annotated[
    float | None,
    Option(help="Of an iterative solver, up to 0.01: on each c_j over ‖x_j‖‖y‖, or the duality gap over ‖y‖²."),
]
Digits = Annotated[
    float | None, Option(metavar="N", help="How many digits must be right. Default: 5, or as many as it prints.")
]
