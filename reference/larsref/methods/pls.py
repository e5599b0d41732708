"""Partial least squares with one response."""

from larsref.arithmetic.components import RoundedComponents
from larsref.methods.components import ComponentMethod
from larsref.results.components import PlsStep
from larsref.results.fit import Stop
from larsref.text.pls import partial_least_squares
from larsref.text.symbols import Array, Components


class Pls(ComponentMethod):
    name, exhausted, step_type = "pls", Stop.KRYLOV, PlsStep

    def components(self, X: Array, y: Array, M: int, arithmetic: RoundedComponents) -> Components:
        return partial_least_squares(X, y, M, arithmetic)

    def repays_rotation(self, n: int, p: int, M: int, digits: int | None) -> bool:
        return p < 30 * M

    def weight_lengths(self, Z: Array, theta: Array) -> Array:
        """‖φ_m‖ = ⟨z_m, y⟩, for the z_m of a φ_m at length 1."""
        return (Z * theta * Z).sum(axis=0)


METHOD = Pls()
