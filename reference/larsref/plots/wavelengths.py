"""Find the wavelengths of a spectrum in the names of its columns, and the gaps between its bands."""

import re
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import median_filter

from larsref.arithmetic.numbers import Array
from larsref.cells import as_array, as_numbers

NUMBER = r"\d+(?:[.,]\d+)?"
# Units as people write them, and as R's make.names changes them: "cm-1" becomes "cm.1".
UNITS = {
    "wavelength (nm)": r"nm",
    "wavelength (µm)": r"[uµμ]m|microns?",
    "wavenumber (cm⁻¹)": r"cm\W{0,2}[1¹]|cm⁻¹|1/cm",
}
NO_UNIT = "wavelength or wavenumber"
# What may stand before a number that has no unit. R and janitor put an X before a name that starts with a digit.
SPECTRAL_PREFIX = r"|x|w|wl|wn|wave\w*|lambda|λ|a|abs\w*|r|refl\w*|nir|mir|ir|ftir|raman|spc|spec\w*"
LEAST_WHOLE_WAVELENGTH = 100  # whole numbers that start lower, with no unit, count the columns
GAP = 2.5  # times the steps around it. Wavelengths that were rounded can have one step of twice the others.


class Wavelengths(NamedTuple):
    values: Array  # one for each column
    label: str  # for the axis


def find_wavelengths(names: tuple[str, ...], given: Any = None) -> Wavelengths | None:
    """The wavelengths that the caller gives or, failing that, those in the names, if they hold any."""
    if given is not None:
        return Wavelengths(_check_wavelengths(given, len(names)), NO_UNIT)
    if (parts := _split_names(names)) is None:
        return None
    prefix, values, suffix = parts
    if len(np.unique(values)) < len(values) or not np.isfinite(values).all():
        return None
    for label, unit in UNITS.items():
        if re.search(rf"(?<![a-z])(?:{unit})(?![a-z])", f"{prefix} {suffix}", re.IGNORECASE):
            return Wavelengths(values, label)
    is_spectral = re.fullmatch(SPECTRAL_PREFIX, prefix.strip(" ._-"), re.IGNORECASE) and not suffix
    return Wavelengths(values, NO_UNIT) if is_spectral and not _count_columns(values, prefix) else None


def band_starts(wavelengths: Array) -> Array:
    """Where each band but the first starts, in wavelengths that rise.

    A step is compared with those near it, so that a change of resolution is not taken for a gap.
    """
    steps = np.diff(wavelengths)
    return np.flatnonzero(steps > GAP * median_filter(steps, size=7, mode="mirror")) + 1


def _split_names(names: tuple[str, ...]) -> tuple[str, Array, str] | None:
    """The text before a number, each name's number, and the text after it, if the names differ in that alone."""
    pieces = [re.split(f"({NUMBER})", name) for name in names]  # text and numbers take turns
    if len({len(each) for each in pieces}) > 1:
        return None
    differing = [k for k, column in enumerate(zip(*pieces, strict=True)) if len(set(column)) > 1]
    if len(differing) != 1 or differing[0] % 2 == 0:
        return None
    (k,) = differing
    numbers = np.array([float(each[k].replace(",", ".")) for each in pieces])
    return "".join(pieces[0][:k]), numbers, "".join(pieces[0][k + 1 :])


def _count_columns(values: Array, prefix: str) -> bool:
    """Whether the numbers only count, as in x1, x2, … or in a part of those, such as x101, x102, …."""
    if (values != values.round()).any():
        return False
    return bool(values.min() < LEAST_WHOLE_WAVELENGTH or (prefix == "x" and np.diff(np.sort(values)).min() == 1))


def _check_wavelengths(given: Any, count: int) -> Array:
    values = as_array(given, "wavelengths")
    if values.shape != (count,):
        raise ValueError(f"wavelengths must be a number for each of the {count} columns; its shape is {values.shape}")
    values = as_numbers(values, "wavelengths", (), exact=False)
    distinct, times = np.unique(values, return_counts=True)
    if times.max() > 1:
        raise ValueError(f"wavelengths holds {distinct[times.argmax()]:g} more than once")
    return values
