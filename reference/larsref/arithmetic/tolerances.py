"""Every allowance for rounding. Each is a multiple of ε times the size of what was rounded."""

from larsref.arithmetic.numbers import Array, Number, epsilon

# Two quantities within this many roundings of each other are equal: a tie, or a zero.
TIE = 64
# PLS has no ties to keep together, and an early stop costs digits, so it goes nearer to the noise.
KRYLOV = 4
# Step lengths further apart than this share of γ̄ need no closer look for a tie.
NEAR = 1e-3

# Rounding made while Ĉ was large is cleared away each time that Ĉ has fallen by this factor.
REFRESH_FALL = 20
# The furthest fall that one computed step length is trusted to resolve.
TRUSTED_FALL = 1e6

# Coefficients whose rounding, this many times over, exceeds ‖y‖ no longer describe a fit.
SWAMPED = 1024
# A correlation this many roundings above Ĉ shows that a path has lost its way.
LOST = 8 * TIE
# A float64 path that loses its way is computed again with this many digits.
RESCUE_DIGITS = 40

# A Gram matrix squares the condition number. It is used only if the singular values that matter are at
# least this share of a column's length, so that it costs at most 1.5 digits more than an orthogonal route.
GRAM_SINGULAR_VALUE = 0.03
# Where column lengths differ by more than this factor, an ordinary SVD blurs the short ones.
GRADED = 100


def blur(lengths: Array, raw_lengths: Array, stored: Number) -> Array:
    """How far each centred column may be from the one meant: our rounding, and the `stored` ε of its values."""
    blurred: Array = TIE * epsilon(lengths) * lengths + stored * raw_lengths
    return blurred


def is_constant(lengths: Array, raw_lengths: Array, stored: Number) -> Array:
    """Columns of which centring leaves no more than the rounding of their values."""
    constant: Array = lengths <= stored * raw_lengths
    return constant


def fit_size(y_length: Number, lengths: Array, beta: Array) -> Number:
    """‖y‖ + Σ‖x_j‖|β_j|, the size of the terms in a residual."""
    return y_length + lengths @ abs(beta)


def is_close_fit(r_length: Number, size: Number, like: Array) -> bool:
    """Whether a third of the digits have cancelled in a residual, so that a plain bound on its noise is coarse."""
    return bool((r_length / size) ** 3 < epsilon(like))
