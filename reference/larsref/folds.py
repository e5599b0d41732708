"""Which rows each fold of a cross-validation holds out."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from larsref.inputs import Data, check_choice, check_whole
from larsref.labels import check_labels, is_pandas
from larsref.text.symbols import Array

DEFAULT_FOLDS = 10
SEGMENT_TYPES = ("random", "consecutive", "interleaved")
# The types of pandas' NA and of rpy2's, which neither need be imported for.
MISSING_TYPES = ("NAType", "NAIntegerType", "NACharacterType", "NALogicalType")


def make_folds(
    data: Data, folds: Any, seed: int, groups: Any = None, segment_type: str = "random"
) -> tuple[Array, ...]:
    """The rows that each fold holds out. Every row is held out exactly once, unless its weight is 0."""
    check_whole("seed", seed, 0)
    check_choice("segment_type", segment_type, SEGMENT_TYPES)
    if data.n < 2:
        raise ValueError("cross-validation needs at least 2 rows")
    counts = np.full(len(data.y), True) if data.weights is None else data.weights != 0
    group_of = None if groups is None else _group_numbers(data, groups)
    is_splitter = hasattr(folds, "get_n_splits")
    if not is_splitter and (isinstance(folds, str) or not np.iterable(folds)):
        (rows,) = counts.nonzero()
        return _dealt(rows, rows if group_of is None else group_of[rows], folds, seed, segment_type)

    if segment_type != "random":
        raise ValueError("segment_type is for a number of folds; these folds already say which rows they hold")
    given = _given_folds(data, folds.split(data.X, data.y, group_of) if is_splitter else folds)
    if group_of is not None:
        _check_groups_are_whole(given, group_of)
    kept = tuple(fold[counts[fold]] for fold in given if counts[fold].any())
    if len(kept) < 2:
        raise ValueError("all the rows whose weight is above 0 are in one fold")
    return kept


def _dealt(rows: Array, groups: Array, folds: Any, seed: int, segment_type: str) -> tuple[Array, ...]:
    """Deal whole groups into a number of folds. Without groups, each row is one."""
    _, first_rows, group_of = np.unique(groups, return_index=True, return_inverse=True)
    order = first_rows.argsort()
    if len(order) < 2:
        raise ValueError("cross-validation needs at least 2 groups")
    if folds == "loo":
        folds, segment_type = len(order), "consecutive"
    elif folds is None:
        folds = min(DEFAULT_FOLDS, len(order))
        segment_type = segment_type if len(order) >= DEFAULT_FOLDS else "consecutive"
    check_whole('folds, unless "loo" or a list,', folds, 2, len(order))

    if segment_type == "random":
        order = np.random.default_rng(seed).permutation(order)
    turns = np.arange(len(order)) % int(folds)  # 0, 1, 2, 0, 1, 2, 0
    fold_of = np.empty(len(order), dtype=np.intp)
    fold_of[order] = turns if segment_type == "interleaved" else np.sort(turns)
    labels = fold_of[group_of]
    return tuple(np.split(rows[labels.argsort(kind="stable")], np.bincount(labels).cumsum()[:-1]))


def _group_numbers(data: Data, groups: Any) -> Array:
    """For each row, the place of its label among the sorted labels."""
    check_labels(data.labels, groups, "groups")
    labels = _entries(groups, "groups") if _is_list(groups) and not isinstance(groups, Mapping) else None
    if labels is None or any(map(_is_list, labels)):
        raise ValueError("groups must be a label for each row")
    numbers = np.empty(len(data.y), dtype=np.intp)
    for number, rows in enumerate(_by_label(labels, len(data.y), "groups")):
        numbers[rows] = number
    return numbers


def _check_groups_are_whole(folds: tuple[Array, ...], group_of: Array) -> None:
    is_taken = np.full(len(group_of), False)
    for fold in folds:
        if len(parted := fold[is_taken[group_of[fold]]]):
            raise ValueError(
                f"folds parts row {parted[0] + 1} (counting from 1) from other rows of its group. "
                "Pass a number of folds, or a splitter that uses groups, such as GroupKFold"
            )
        is_taken[group_of[fold]] = True


def _given_folds(data: Data, folds: Any) -> tuple[Array, ...]:
    n = len(data.y)
    check_labels(data.labels, folds, "folds")
    given = _entries(folds, "folds")
    if not any(map(_is_list, given)):
        return _partition(_by_label(given, n, "folds"), n)
    are_pairs = all(isinstance(entry, tuple | list) and len(entry) == 2 and _is_list(entry[1]) for entry in given)
    held_out = [test for _, test in given] if are_pairs else given
    counted = data.labels is None or data.labels.tolist() == list(range(n))
    if not counted and any(is_pandas(fold, "Index") for fold in held_out):
        raise ValueError("folds holds row labels, where positions are needed; pass X.index.get_indexer(…) of each")
    if are_pairs:
        _check_training_rows(given, n)
    return _partition(held_out, n)


def _is_list(value: Any) -> bool:
    return np.iterable(value) and not isinstance(value, str | bytes)


def _entries(values: Any, name: str) -> list[Any]:
    """A label for each row, or the rows of each fold."""
    if isinstance(values, Mapping):  # R's list of segments has names, so it is often converted to a dict
        if not all(map(_is_list, values.values())):
            raise ValueError("folds must be a label for each row, or a list of the rows in each fold; not a mapping")
        return list(values.values())
    if is_pandas(values, "DataFrame"):
        if values.shape[1] != 1:
            raise ValueError(f"{name} must be a single column of labels; its shape is {values.shape}")
        return list(values.iloc[:, 0])
    return list(values)


def _by_label(labels: list[Any], n: int, name: str) -> list[Array]:
    if len(labels) != n:
        raise ValueError(f"{name} has {len(labels)} labels for {n} rows")
    rows = defaultdict(list)
    for row, label in enumerate(labels):
        # NaN differs from itself. The other kinds of missing value refuse to say, so they come first.
        if label is None or label is np.ma.masked or type(label).__name__ in MISSING_TYPES or label != label:
            raise ValueError(f"{name} has a missing label in row {row + 1} (counting from 1)")
        rows[label].append(row)
    try:
        return [np.array(rows[label]) for label in sorted(rows)]
    except TypeError:  # numbers and text together have no order
        return [np.array(fold) for fold in rows.values()]


def _check_training_rows(pairs: list[Any], n: int) -> None:
    """A splitter gives pairs of training and test rows, but a fold is always fitted to all the other rows."""
    for number, (training, test) in enumerate(pairs, start=1):
        if _first_row(np.append(training, test), n) is None:
            raise ValueError(
                f"split {number} of folds does not train on exactly the rows that it does not test on. "
                "Use a splitter that does, such as KFold, GroupKFold or LeaveOneOut"
            )


def _partition(given: list[Any], n: int) -> tuple[Array, ...]:
    """The folds, counted from 0. Row 0 or row n is in one of them, so there is no doubt how they are counted."""
    with suppress(ValueError, TypeError):  # a fold may not even be an array
        folds = [np.array(fold) for fold in given]
        are_rows = len(folds) > 1 and all(fold.ndim == 1 and fold.size and fold.dtype.kind in "iuf" for fold in folds)
        if are_rows and (first := _first_row(np.concatenate(folds), n)) is not None:
            return tuple(fold.astype(np.intp) - first for fold in folds)
    raise ValueError(
        f"folds must be two or more sets of rows that hold each of 0 … {n - 1} exactly once, or each of 1 … {n} "
        "as in R. No row may be held out twice, or never"
    )


def _first_row(rows: Array, n: int) -> int | None:
    """0 or 1, if these are all the n rows as counted from there."""
    in_order = np.sort(rows)
    return next((first for first in (0, 1) if np.array_equal(in_order, np.arange(n) + first)), None)
