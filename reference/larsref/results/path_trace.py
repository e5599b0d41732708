"""The quantities of each step, for comparing another implementation step by step."""

from dataclasses import dataclass

from larsref.results.traces import quantity
from larsref.text.symbols import Array


@dataclass(frozen=True)
class LarsStep:
    """One step, on the standardised data. Variables count from 0, and ∞ stands for "no such γ"."""

    c: Array = quantity("c", "Efron 2.8", over="variables")
    C: float = quantity("Ĉ", "Efron 2.9")
    A: Array = quantity("A", "Efron 2.9")
    s: Array = quantity("s", "Efron 2.10", over="active")
    k_A: float = quantity("k_A", "Notes 2.1")
    w_A: Array = quantity("w_A", "Notes 2.1", over="active")
    u_A: Array = quantity("u_A", "Notes 2.1", over="rows")
    a: Array = quantity("a", "Efron 2.11", over="variables")
    candidates: Array = quantity("γ_j", "Notes 2.5", over="variables")
    gamma_hat: float = quantity("γ̂", "Notes 2.5")
    gamma_tilde: float = quantity("γ̃", "Efron 3.5")
    gamma_bar: float = quantity("γ̄", "Notes §2.2 last step")
    gamma: float = quantity("γ", "Stop (2)")
    beta: Array = quantity("β", "Notes §2.2 update", over="variables")


@dataclass(frozen=True)
class StepwiseStep:
    c: Array = quantity("c", "Efron 2.8", over="variables")
    C: float = quantity("Ĉ", "Efron 2.9")
    A: Array = quantity("A", "Notes §2.1 stepwise")
    beta: Array = quantity("β", "Notes §2.2 least squares", over="variables")
