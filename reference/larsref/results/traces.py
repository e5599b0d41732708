"""What all traces share: fields that know their symbol and equation, and their form as JSON."""

import dataclasses
from typing import Any

import numpy as np


def quantity(symbol: str, equation: str, over: str | None = None) -> Any:
    """A trace field. `over` says what a vector runs over: "variables", "active" or "rows"."""
    return dataclasses.field(metadata={"symbol": symbol, "equation": equation, "over": over})


def plain(values: Any) -> Any:
    """Numbers as JSON can hold them: lists for arrays, and null for what is infinite or undefined."""
    array = np.asarray(values)
    return np.where(np.isfinite(array), array.astype(object), np.array(None)).tolist()


def step_as_json(step: Any) -> dict[str, Any]:
    return {field.name: plain(getattr(step, field.name)) for field in dataclasses.fields(step)}


def equation_ids(step: Any) -> dict[str, str]:
    return {field.name: field.metadata["equation"] for field in dataclasses.fields(step)}
