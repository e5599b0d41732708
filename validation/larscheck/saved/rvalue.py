"""An R object as data. A part is converted only when it is asked for, so functions and environments never are."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from rdata.parser import CharFlags, RObject, RObjectType

from larscheck.definitions.evidence import Array
from larsref.limits import MAX_CELLS

Type = RObjectType
NUMBERS = (Type.LGL, Type.INT, Type.REAL)


class Malformed(ValueError):
    """The object has a known class, but not the parts that belong to it."""

    def __init__(self, part: str) -> None:
        super().__init__(f"its part {part} is missing, or is not as R writes it")


class RValue:
    """`fit["beta"]` is R's fit$beta. A part that is not there is NULL, which is false."""

    def __init__(self, node: RObject | None, place: str = "fit") -> None:
        self._node = node.referenced_object if node and node.referenced_object else node
        self.place = place  # for messages

    def __bool__(self) -> bool:
        return self._type not in (Type.NIL, Type.NILVALUE)

    def __getitem__(self, name: str) -> "RValue":
        return next((part for key, part in self.items() if key == name), RValue(None, f"{self.place}${name}"))

    def items(self) -> list[tuple[str, "RValue"]]:
        """The names and the parts of a list. For a call, the first is its function, and the others its arguments."""
        if self._type in (Type.LIST, Type.LANG):
            return list(self._linked_items())
        plain = self._unwrapped()
        if plain._type != Type.VEC:
            return []
        parts = plain._value
        names = self.attribute("names").strings() or [""] * len(parts)
        return [(name, RValue(part, f"{self.place}${name}")) for name, part in zip(names, parts, strict=False)]

    def parts(self) -> list["RValue"]:
        return [part for _, part in self.items()]

    def attribute(self, name: str) -> "RValue":
        """Also a slot of an S4 object."""
        if self._type == Type.ALTREP:
            return RValue(self._value[2], self.place)[name]
        return RValue(self._node.attributes if self._node else None, self.place)[name]

    @property
    def classes(self) -> list[str]:
        return self.attribute("class").strings()

    @property
    def is_code(self) -> bool:
        return self._type in (Type.SYM, Type.LANG, Type.CLO, Type.PROM)

    @property
    def is_logical(self) -> bool:
        return self._unwrapped()._type == Type.LGL

    @property
    def is_text(self) -> bool:
        plain = self._unwrapped()
        return plain._type == Type.STR or plain._compact_kind == "deferred_string"

    def dimnames(self, axis: int) -> list[str]:
        """The names along an axis, or none."""
        axes = (self.attribute("dimnames") or self.attribute("Dimnames")).parts()
        return axes[axis].strings() if axis < len(axes) else []

    def strings(self) -> list[str]:
        """A character vector, or the name of a symbol. Anything else has none."""
        plain = self._unwrapped()
        if plain._compact_kind == "deferred_string":  # numbers that R has not yet turned into text
            return [f"{number:.15g}" for number in RValue(plain._value[1].value[0]).numbers().ravel()]
        if plain._type == Type.SYM:
            return [_text(plain._value)]
        return [_text(each) for each in plain._value] if plain._type == Type.STR else []

    def numbers(self, *shape: int | None) -> Array:
        """A vector, a matrix, an array or a dgCMatrix, with NaN for NA. In a demanded shape, None is any length."""
        values = self._from_sparse() if "dgCMatrix" in self.classes else self._unwrapped()._flat_numbers()
        if dim := self.attribute("dim"):
            values = values.reshape(dim.numbers().astype(int), order="F")
        if len(shape) == 1:
            values = values.ravel()
        fits = values.ndim == len(shape) and all(a in (None, b) for a, b in zip(shape, values.shape, strict=True))
        if shape and not fits:
            raise Malformed(self.place)
        return values

    def number(self) -> float:
        return float(self.numbers(1)[0])

    @property
    def _type(self) -> RObjectType:
        return self._node.info.type if self._node else Type.NIL

    @property
    def _value(self) -> Any:
        return self._node.value if self._node else None

    @property
    def _compact_kind(self) -> str:
        """R stores some vectors in a compact form, ALTREP, as the name of a kind, a state and the attributes."""
        return RValue(self._value[0]).parts()[0].strings()[0] if self._type == Type.ALTREP else ""

    def _unwrapped(self) -> "RValue":
        if self._compact_kind.startswith("wrap_"):
            return RValue(self._value[1].value[0], self.place)._unwrapped()
        return self

    def _linked_items(self) -> Iterator[tuple[str, "RValue"]]:
        link = self._node
        while link and link.info.type in (Type.LIST, Type.LANG):
            name = "".join(RValue(link.tag).strings())
            first, link = link.value
            yield name, RValue(first, f"{self.place}${name}")

    def _flat_numbers(self) -> Array:
        if self._compact_kind in ("compact_intseq", "compact_realseq"):
            length, start, step = RValue(self._value[1], self.place).numbers(3)
            self._check_size(length)
            sequence: Array = start + step * np.arange(length)
            return sequence
        if self._type not in NUMBERS:
            raise Malformed(self.place)
        values: Array = np.ma.filled(self._value.astype(float), np.nan)
        return values

    def _from_sparse(self) -> Array:
        n, p = self.attribute("Dim").numbers(2).astype(int).tolist()
        self._check_size(n * p)
        rows, starts = self.attribute("i").numbers(None).astype(int), self.attribute("p").numbers(p + 1).astype(int)
        if starts[0] != 0 or starts[-1] != len(rows) or (np.diff(starts) < 0).any() or ((rows < 0) | (rows >= n)).any():
            raise Malformed(self.place)
        dense = np.zeros((n, p))
        dense[rows, np.repeat(np.arange(p), np.diff(starts))] = self.attribute("x").numbers(len(rows))
        return dense

    def _check_size(self, cells: float) -> None:
        if not cells <= MAX_CELLS:
            raise ValueError(f"its part {self.place} has {cells:,.0f} numbers; the limit is {MAX_CELLS:,}")


def literal(argument: RValue) -> Array | None:
    """The numbers in an argument such as 0.5, FALSE, F or c(1, -2). None if it would take R to find its value."""
    if not argument.is_code:
        return argument.numbers()
    if constant := argument.strings():
        return {"T": np.ones(1), "F": np.zeros(1)}.get(constant[0])
    function, *rest = argument.parts() or [RValue(None)]
    if function.strings() not in (["c"], ["-"]):
        return None
    values = [value for part in rest if (value := literal(part)) is not None]
    if not values or len(values) < len(rest):
        return None
    if function.strings() == ["c"]:
        return np.concatenate([value.ravel() for value in values])
    return -values[0] if len(values) == 1 else None


def _text(string: RObject) -> str:
    if string.value is None:
        return "NA"
    text: str = string.value.decode("latin-1" if string.info.gp & CharFlags.LATIN1 else "utf-8", errors="replace")
    return text
