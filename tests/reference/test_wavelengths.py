"""Which names hold wavelengths, and where a spectrum has gaps."""

import numpy as np
import pytest

from larsref.plots.wavelengths import band_starts, find_wavelengths

NM, CM, NO_UNIT = "wavelength (nm)", "wavenumber (cm⁻¹)", "wavelength or wavenumber"


@pytest.mark.parametrize(
    ("pattern", "numbers", "label"),
    [
        ("{}", [900, 902, 904], NO_UNIT),
        ("{}", [350, 351, 352], NO_UNIT),
        ("{}", [9.98, 9.96, 9.94], NO_UNIT),
        ("X{}", [900, 900.5, 901], NO_UNIT),
        ("x{}", [900, 902, 904], NO_UNIT),
        ("wl_{}", [900, 1000, 1100], NO_UNIT),
        ("{} nm", [998, 1000, 1002], NM),
        ("NIR.{} nm", [900, 1000, 1100], NM),
        ("NIR.{}.nm", [900, 900.5, 1100], NM),
        ("nm{}", [1000, 1010, 1020], NM),
        ("scan2 ({}nm)", [10, 11, 12], NM),
        ("{} µm", [2, 3, 4], "wavelength (µm)"),
        ("{} cm-1", [4000, 3996.1, 3992.3], CM),
        ("X{}.cm.1", [4000, 3996, 3992], CM),
    ],
)
def test_wavelengths_in_names(pattern, numbers, label):
    found = find_wavelengths(tuple(pattern.format(number) for number in numbers))
    assert (found.values.tolist(), found.label) == (numbers, label)


def test_decimal_commas():
    assert find_wavelengths(("900,5", "901", "901,5")).values.tolist() == [900.5, 901, 901.5]


@pytest.mark.parametrize(
    "names",
    [
        "x1 x2 x3",
        "x1 x3 x5",
        "x101 x102 x103",
        "X1 X2 X3",
        "0 1 2",
        "V200 V201 V202",
        "NIR.1 NIR.2 NIR.3",
        "rs1000000 rs1000007 rs1000014",
        "sum1 sum2 sum3",
        "year1990 year2000 year2010",
        "900 902 temperature",
        "900 900.0 902",
        "a900 b902 c904",
        "900",
    ],
)
def test_other_names_are_not_wavelengths(names):
    assert find_wavelengths(tuple(names.split())) is None


@pytest.mark.parametrize(
    ("given", "message"),
    [([1, 2], "each of the 3 columns"), ([1, 2, 2], "2 more than once"), ([1, 2, np.nan], "wavelengths")],
)
def test_bad_wavelengths_are_refused(given, message):
    with pytest.raises(ValueError, match=message):
        find_wavelengths(("a", "b", "c"), given)


@pytest.mark.parametrize(
    ("wavelengths", "starts"),
    [
        (np.r_[900:1000:2, 1200:1300:2], [50]),
        (np.r_[900:1000:2, 1100, 1200:1300:2], [50, 51]),
        (np.r_[800, 900:1000:2, 1100], [1, 51]),
        (np.r_[900:1000:2, 1000:1500:10], []),  # a change of resolution
        (np.r_[900:1000:2, 1200:1500:10], [50]),
        (np.arange(900, 1000, 1.2).round(), []),
        (1e7 / np.arange(12000, 4000, -8), []),  # even in wavenumber, so uneven in nm
        (np.array([900.0, 1000]), []),
        (np.array([900.0]), []),
    ],
)
def test_gaps(wavelengths, starts):
    assert band_starts(wavelengths).tolist() == starts
