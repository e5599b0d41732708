"""pandas row labels. Rows are paired by position, which is safe only if their labels line up."""

import sys
from typing import Any


def is_pandas(value: object, *kinds: str) -> bool:
    # Whoever has a DataFrame has imported pandas. Others need not wait for it.
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple([getattr(pandas, kind) for kind in kinds]))


def row_labels(values: Any) -> Any:
    """The index of a DataFrame or a Series, and None for anything else."""
    return values.index if is_pandas(values, "DataFrame", "Series") else None


def check_labels(labels: Any, values: Any, name: str) -> None:
    """Refuse `values` if it has as many row labels as the data, but not the same ones in the same order."""
    own = row_labels(values)
    if labels is None or own is None or len(own) != len(labels) or own.equals(labels):
        return
    expected, found = labels.tolist(), own.tolist()
    if not (differing := [row for row in range(len(own)) if repr(expected[row]) != repr(found[row])]):
        return  # the same labels, held in another type of index
    row = differing[0]
    fault = "the same row labels in different orders" if set(labels) == set(own) else "different row labels"
    raise ValueError(
        f"the data and {name} have {fault}: "
        f"row {row + 1} (counting from 1) is {expected[row]!r} in one and {found[row]!r} in the other. "
        f"Pass {name}.loc[X.index] to pair rows by label, or {name}.to_numpy() to pair them by position"
    )
