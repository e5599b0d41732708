"""From what a user holds, a file or an object, to a fit that larsref has repeated."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from larscheck.saved import estimators, r_glmnet, r_lars, r_pls
from larscheck.saved.data import Data, OtherData
from larscheck.saved.rds import read_rds
from larscheck.saved.repeat import Repeat, SavedFit
from larscheck.saved.rvalue import RValue

READERS = {"lars": r_lars, "mvr": r_pls, "glmnet": r_glmnet, "cv.glmnet": r_glmnet}
NO_DATA = "it does not hold its data. Give that as FILE --y COL, or as X and y in Python"


def name_of(fit: Any) -> str:
    if _is_path(fit):
        return Path(fit).name
    return "The R fit" if _is_from_rpy2(fit) else "The estimator"


def contents_of(fit: Any) -> SavedFit:
    with _errors_name(fit):
        value = _as_r_value(fit)
        saved: SavedFit = _reader(value).contents(value)
        return saved


def repeat_fit(fit: Any, data: Data | None) -> tuple[Repeat, str]:
    """The repeated fit, and the Python that repeats it."""
    if not (_is_path(fit) or _is_from_rpy2(fit)) and hasattr(fit, "get_params"):
        if data is None:
            raise ValueError("an estimator does not hold its data. Pass the X and y that it was fitted to")
        repeat = estimators.repeat(fit, data)
    else:
        with _errors_name(fit):
            value = _as_r_value(fit)
            reader = _reader(value)
            repeat = _repeat_from_r(reader, value, data or _own_data(reader.contents(value)))
    return repeat, _program(fit, [*repeat.data.code, *repeat.code])


def _repeat_from_r(reader: ModuleType, value: RValue, data: Data) -> Repeat:
    """If the data is not that of the fit, its scaled copy may be."""
    repeat: Callable[[RValue, Data], Repeat] = reader.repeat
    try:
        return repeat(value, data)
    except OtherData:
        for scaled in data.scaled_as_in_r():
            with suppress(OtherData):
                return repeat(value, scaled)
        raise


def _own_data(saved: SavedFit) -> Data:
    if saved.X is None or saved.y is None:
        raise ValueError(NO_DATA)
    code = ("X, y = saved.X, saved.y", *["weights = saved.weights"] * (saved.weights is not None))
    return replace(Data.of(saved.X, saved.y, saved.weights), code=code)


def _program(fit: Any, lines: list[str]) -> str:
    text = "\n".join(lines)
    imports = ["import larsref"]
    if "saved." in text:
        source = repr(os.fspath(fit)) if _is_path(fit) else "fit"
        imports, text = ["import larscheck", *imports], f"saved = larscheck.read_fit({source})\n{text}"
    return "\n".join(["import numpy as np"] * ("np." in text) + imports + ["", text, ""])


def _is_path(fit: Any) -> bool:
    return isinstance(fit, str | os.PathLike)


def _is_from_rpy2(fit: Any) -> bool:
    return any(kind.__module__.startswith("rpy2.") for kind in type(fit).__mro__)


def _as_r_value(fit: Any) -> RValue:
    if _is_path(fit):
        with open(fit, "rb") as file:
            return read_rds(file)
    if not _is_from_rpy2(fit):
        kinds = "the path of an .rds file, an rpy2 object or a fitted estimator of scikit-learn"
        raise ValueError(f"it must be {kinds}, and not {type(fit).__name__}")
    from rpy2 import rinterface

    # R would evaluate a call that is passed as an argument, but never a list.
    if not isinstance(fit, rinterface.ListSexpVector):
        raise ValueError("it is not an R list. Pass the fit as R returns it, with rpy2's conversions off")
    with tempfile.TemporaryDirectory() as folder:  # rpy2 would hand over the bytes one at a time
        path = os.path.join(folder, "fit.rds")
        rinterface.baseenv["saveRDS"](fit, path, compress=False)
        return _as_r_value(path)


def _reader(value: RValue) -> ModuleType:
    for name in value.classes:
        if name in READERS:
            return READERS[name]
    kind = f"has the class {value.classes[0]!r}" if value.classes else "has no class"
    raise ValueError(f"the object {kind}. A fit of lars, plsr, pcr, glmnet or cv.glmnet is needed")


@contextmanager
def _errors_name(fit: Any) -> Iterator[None]:
    name = os.fspath(fit) if _is_path(fit) else "fit"
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
