"""The digits on which two arrays agree."""

import numpy as np

from larscheck.definitions.evidence import Array

MOST = 16.0  # float64 holds no more


def digits(found: Array, expected: Array, scale: float | None = None) -> float:
    """−log₁₀ of the greatest difference, relative to `scale` or the greatest entry. NaN agrees only with NaN."""
    if found.shape != expected.shape or (np.isnan(found) != np.isnan(expected)).any():
        return 0.0
    error = np.nanmax(abs(found - expected), initial=0)
    size = np.nanmax(abs(expected), initial=0) if scale is None else scale
    if error >= size:
        return 0.0 if error else MOST
    return round(min(MOST, -float(np.log10(error / size))), 1) if error else MOST
