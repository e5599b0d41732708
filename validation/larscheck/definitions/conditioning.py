"""Whether X is so close to singular that a fit in float64 may stop before its end.

A solver's own word for that cannot be trusted, since a broken solver would give the same excuse.
"""

import numpy as np
from scipy.linalg import svd

from larscheck.definitions.evidence import EPSILON, Array, Outcome, Property, gather

NEARLY_SINGULAR = 1e8  # the Gram matrix, with the square of this condition number, is singular in float64
ROUNDING_STOP = Property(
    "rounding-stop", "Notes §2.2 last step", "it stops for rounding only if the condition number of X is large"
)


def condition_number(X: Array) -> float:
    """The condition number of X with its columns centred and of length 1, leaving exact dependence aside."""
    eps = EPSILON["float64"]
    e = gather(X, np.zeros(len(X)), np.zeros((1, X.shape[1])), eps, normalize=False, intercept=True)
    varies = e.bare_lengths > 0
    if not varies.any():
        return 1.0
    lengths = e.bare_lengths[varies]
    # The default driver can raise a singular value of 0 to 16ε, which would pass for a near dependence.
    _, d, Vt = svd(e.X[:, varies] / lengths, full_matrices=False, lapack_driver="gesvd")
    # An exact dependence leaves only the rounding of the SVD, and that of the stored values in its own columns.
    # Those were rounded before centring, so a large mean magnifies their share.
    magnified = np.linalg.norm(X[:, varies], axis=0) / lengths
    independent = d > eps * (4 * d[0] + 2 * abs(Vt) @ magnified)
    return float(d[0] / d[independent].min(initial=d[0]))


def may_stop_for_rounding(X: Array, step: int) -> Outcome:
    """Judge a fit with an intercept that ends at this step and blames rounding."""
    kappa = condition_number(X)
    return ROUNDING_STOP.judge([0 if kappa > NEARLY_SINGULAR else np.inf], NEARLY_SINGULAR, kappa, step)
