"""Small inputs that break real implementations. The report and the tests both read them from here.

They are meant to be centred and not scaled. The corpus has frozen copies of some, already centred, which must never
change. R's recorded replies stand for these very numbers, so record them again after changing an input that the
report uses.
"""

from pathlib import Path

import numpy as np

from larscheck.definitions.evidence import Array

# The rows of [X y].
TABLES = {
    # Ordinary data, and the same with one thing changed.
    "base_6x3": "1 2 0 1; 0 1 3 2; 3 1 1 7; 2 5 2 3; 1 1 0 0; 4 0 2 5",
    "tiny_y": "1 2 0 1e-11; 0 1 3 2e-11; 3 1 1 7e-11; 2 5 2 3e-11; 1 1 0 0; 4 0 2 5e-11",
    "y_constant": "1 2 0 3; 0 1 3 3; 3 1 1 3; 2 5 2 3; 1 1 0 3; 4 0 2 3",
    "y_in_span": "1 2 0 0; 0 1 3 -1; 3 1 1 5; 2 5 2 -1; 1 1 0 1; 4 0 2 8",
    "constant_column": "1 2 0 1 1; 0 1 3 1 2; 3 1 1 1 7; 2 5 2 1 3; 1 1 0 1 0; 4 0 2 1 5",
    "pls_duplicate_column": "1 2 0 1 1; 0 1 3 0 2; 3 1 1 3 7; 2 5 2 2 3; 1 1 0 1 0; 4 0 2 4 5",
    "rank_2_of_3": "1 2 1 1; 0 1 0 2; 3 1 3 7; 2 5 2 3; 1 1 1 0; 4 0 4 5",
    # Ties and signs on a path.
    "tie_orthogonal": "1 1 2; 1 -1 0; -1 1 0; -1 -1 -2",  # two orthogonal columns tie from the start
    "tie_must_not_enter": "1 0 0 2; 0 1 2 2; 0 0 0 1; 2 2 1 1",  # three variables tie, and only two may enter
    "double_drop": "2 3 3 2; 3 3 0 0; 2 2 1 3; 1 0 1 3",  # two lasso coefficients reach 0 at once
    "lar_sign_change": "1 1 1 0; 2 1 0 3; 1 0 3 1; 0 3 3 0",  # a LAR coefficient crosses 0
    "positive_end": "0 1 1; 1 0 0; 0 0 1",  # non-negative least squares leaves a coefficient at 0
    "stagewise_wrong": "0 0 0 0; 2 0 0 1; 1 1 2 3; 0 2 1 0",  # a tie at a knot
    "stagewise_hang": "2 2 0 0; 0 0 0 0; 0 1 2 4; 1 0 1 1",  # a tied variable gets weight 0
    # Lost rank.
    "duplicate_column": "1 0 1 2; 0 0 0 0; 0 1 0 1",
    "duplicate_df": "0 0 0 0; 1 0 1 1; 0 0 0 1; 0 1 0 0",  # df must not count the copy
    "wide_4x6": "1 2 0 1 4 0 1; 0 1 3 0 1 9 2; 3 1 1 9 1 1 7; 2 5 2 4 25 4 3",
    # Components that end early.
    "pls_orthogonal_exact": "1 1 3; 1 -1 1; -1 1 0; -1 -1 0",  # one component is exact
    "pls_y_orthogonal": "1 1 1; 1 -1 -1; -1 1 -1; -1 -1 1",  # there is no component at all
}
# Larger ones, each in a CSV file beside this one.
FILES = (
    "large_means",  # columns with means up to 1e8, two of them another plus a constant; to be used without centring
    "mean_column",  # three readings and their mean, as R's write.csv saves it, with 15 digits
)


def hard_input(name: str) -> tuple[Array, Array]:
    """X and y of an input in TABLES or FILES, or of "simpls_200x30", which has many components."""
    if name == "simpls_200x30":  # too large to write out
        rng = np.random.default_rng(0)
        return rng.integers(-9, 10, (200, 30)).astype(float), rng.integers(-9, 10, 200).astype(float)
    if name in FILES:
        table = np.loadtxt(Path(__file__).with_name(f"{name}.csv"), delimiter=",", skiprows=1)
    else:
        table = np.array([row.split() for row in TABLES[name].split(";")], dtype=float)
    return table[:, :-1], table[:, -1]
