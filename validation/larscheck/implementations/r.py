"""Call the functions of r_scripts/ through rpy2.

Only rpy2's low-level interface is used. Its converters turn y into an array that lars refuses and a fit into
a list that coef ignores, and they hand out views of memory that R's collector may free.
"""

import logging
import threading
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import as_file, files
from typing import Any

import numpy as np

SCRIPTS = ("bridge.R", "lars.R", "pls.R", "glmnet.R", "timing.R")
HOW_TO_GET_R = (
    "In a clone, ./run sets up R for you. Otherwise install R with its packages lars and pls, "
    "and then rpy2 (pip install rpy2)"
)
INTEGER_NA = -(2**31)

_lock = threading.RLock()  # R has one thread


class NoR(ValueError):
    """R, rpy2 or an R package is missing."""


@dataclass(frozen=True)
class Reply:
    """What became of one call. `value` is None if it failed."""

    value: Any = None
    error: str | None = None
    hung: bool = False
    warnings: tuple[str, ...] = ()


def call(function: str, seconds: float = 60, **arguments: Any) -> Reply:
    """Call a function of r_scripts/. An error, a warning or a hang is part of the reply."""
    with _lock:
        r, scripts = _session()
        values = r.baseenv["list"](**{name: _to_r(r, value) for name, value in arguments.items()})
        reply = _from_r(r, scripts["guarded"](function, float(seconds), values))
    warnings = tuple(reply["warnings"])
    if "error" not in reply:
        return Reply(reply["value"], warnings=warnings)
    hung = bool(reply["hung"][0])
    return Reply(None, f"no answer within {seconds:g} s" if hung else reply["error"][0].strip(), hung, warnings)


def versions(*packages: str) -> dict[str, str]:
    """The versions of R and of these packages. Raises NoR if any is missing."""
    found = {name: value[0] for name, value in call("versions", packages=packages).value.items()}
    if missing := [name for name in packages if not found[name]]:
        raise NoR(f"R lacks the package {missing[0]}. {HOW_TO_GET_R}")
    return found | {"rpy2": version("rpy2")}


@cache
def _session() -> tuple[Any, Any]:
    logging.getLogger("rpy2").setLevel(logging.CRITICAL)
    try:
        from rpy2 import rinterface
        from rpy2.rinterface_lib import callbacks

        callbacks.consolewrite_print = callbacks.consolewrite_warnerror = lambda text: None
        rinterface.initr()
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise NoR(f"cannot start R ({' '.join(str(error).split())}). {HOW_TO_GET_R}") from None
    scripts = rinterface.baseenv["new.env"](parent=rinterface.globalenv)
    for name in SCRIPTS:
        with as_file(files("larscheck.r_scripts") / name) as path:
            rinterface.baseenv["sys.source"](str(path), envir=scripts)
    return rinterface, scripts


def _to_r(r: Any, value: Any) -> Any:
    if isinstance(value, bool):
        return r.BoolSexpVector([value])
    if isinstance(value, str | tuple):
        return r.StrSexpVector([value] if isinstance(value, str) else value)
    array = np.asarray(value, dtype=np.float64)
    vector = r.FloatSexpVector.from_memoryview(memoryview(array.flatten(order="F")))
    if array.ndim == 2:
        vector.do_slot_assign("dim", r.IntSexpVector(array.shape))
    return vector


def _from_r(r: Any, value: Any) -> Any:
    """A named list as a dict, text as a list, and numbers as a float64 copy."""
    if isinstance(value, r.ListSexpVector):
        return {name: _from_r(r, item) for name, item in zip(value.names, value, strict=True)}
    if isinstance(value, r.StrSexpVector):
        return list(value)
    if value is r.NULL or not len(value):
        return np.zeros(0)
    array = np.array(value.memoryview(), dtype=np.float64)
    if not isinstance(value, r.FloatSexpVector):
        array[array == INTEGER_NA] = np.nan
    return array
