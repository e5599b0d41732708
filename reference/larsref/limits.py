"""The stated limits. Input past one is refused before the memory or the time is spent."""

MAX_CELLS = 200_000_000  # of X, and of the coefficients along a path: 1.6 GB each
MAX_FILE_BYTES = 2_000_000_000
MAX_TERMS = 1_000_000  # that a formula forms as it is expanded, counting repeats
MAX_COMPONENTS = 100_000

# Squares and products of lengths must fit in float64, with room for rounding terms.
MIN_LENGTH, MAX_LENGTH = 1e-130, 1e130
# Unscaled PLS meets fourth powers of the ratio between column lengths.
MAX_UNSCALED_RATIO = 1e100

# Weights, penalty factors and l2 multiply those lengths. This bounds them from above, and its reciprocal from below.
MAX_MULTIPLIER = 1e100

MIN_DIGITS, MAX_DIGITS = 17, 1000
MAX_ARBITER_WORK = 30_000_000  # n · p · min(n, p)
MAX_ARBITER_CELLS = 2_000_000


def check_size(n: int, p: int, digits: int | None, what: str = "X") -> None:
    if n * p > MAX_CELLS:
        raise ValueError(f"{what} has {n:,} × {p:,} cells; the limit is {MAX_CELLS:,}")
    if digits is not None and not arbiter_takes(n, p):
        raise ValueError(
            f"{what} ({n:,} × {p:,}) is too large for digits={digits}: the limits are {MAX_ARBITER_CELLS:,} "
            f"cells and n·p·min(n, p) ≤ {MAX_ARBITER_WORK:,}. Leave digits out to fit in float64"
        )


def length_error(names: tuple[str, ...], j: int, response_names: tuple[str, ...] = ()) -> ValueError:
    """For column j of X or, past the last column, for a response."""
    responses = [f"y column {name!r}" for name in response_names] or ["y"]
    place = f"X column {names[j]!r}" if j < len(names) else responses[j - len(names)]
    return ValueError(
        f"{place} is too large or too small: its length "
        f"must lie between {MIN_LENGTH:g} and {MAX_LENGTH:g}. Change its units"
    )


def arbiter_takes(n: int, p: int) -> bool:
    return n * p <= MAX_ARBITER_CELLS and n * p * min(n, p) <= MAX_ARBITER_WORK
