"""A long run of the designs that the tests sample: python tests/sweep.py [DESIGNS] [SEED]

Every method is judged against the certified truth on degenerate designs, and paths on tied integer designs are also
compared with exact fractions. It exits 1 if anything is wrong.
"""

import sys
from collections import Counter

import numpy as np
from exact import distance_from_exact
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from support import METHODS, fit_and_verify

import larsref
from larscheck.cases import strategies


def sweep(designs, start):
    counts, failures = Counter(), []

    @seed(start)
    @settings(
        max_examples=designs,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(strategies.degenerate, strategies.ordinary), st.booleans(), st.booleans())
    def run(design, normalize, intercept):
        X, y = design
        counts["designs"] += 1
        for method in METHODS:
            counts["fits"] += 1
            try:
                verdict = fit_and_verify(X, y, method, normalize, intercept)
                counts[verdict.outcome] += 1
                problem = None if verdict.ok else verdict.message + verdict.established
            except Exception as error:
                problem = repr(error)
            if problem:
                failures.append((method, normalize, intercept, problem, X, y))
        if X.shape[1] <= 6 and all((v == v.round()).all() and abs(v).max() < 20 for v in design):
            for method in ("lar", "lasso", "forward.stagewise"):
                counts["exact paths"] += 1
                path = larsref.lars(X, y, method, normalize=False, intercept=intercept)
                if (distance := distance_from_exact(path, X, y, intercept)) > 1e-10:
                    failures.append((method, False, intercept, f"{distance:.1e} from exact", X, y))

    run()
    return counts, failures


if __name__ == "__main__":
    counts, failures = sweep(*map(int, [*sys.argv[1:], 0][:2] if sys.argv[1:] else (20_000, 0)))
    for failure in failures:
        print(*failure[:4], *(np.asarray(part).tolist() for part in failure[4:]))
    print(dict(counts), f"{len(failures)} wrong")
    sys.exit(bool(failures))
