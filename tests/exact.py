"""Paths in exact fractions, by brute force. It shares nothing with larsref, and suits only a few columns."""

from fractions import Fraction
from itertools import combinations

import numpy as np


def fractions(values):
    return np.vectorize(Fraction, otypes=[object])(values)


def solve(G, b):
    """G⁻¹b for a Gram matrix, or None if it is singular."""
    M = np.column_stack([G, b])
    for i in range(len(M)):
        if M[i, i] == 0:
            return None
        M[i] /= M[i, i]
        for k in set(range(len(M))) - {i}:
            M[k] -= M[k, i] * M[i]
    return M[:, -1]


def direction(G, s, tied, bound):
    """The change in β per unit fall in λ: try every subset of the tied variables until one is optimal.

    Those that leave out a free variable come last. Otherwise dependent columns can take turns without end.
    """
    subsets = [list(subset) for size in range(len(tied), 0, -1) for subset in combinations(tied, size)]
    for subset in sorted(subsets, key=lambda subset: len(set(tied) - set(bound) - set(subset))):
        if (moving := solve(G[np.ix_(subset, subset)], s[subset])) is not None:
            d = fractions(np.zeros(len(s)))
            d[subset] = moving
            rates = s * (G @ d)
            if all(rates[j] >= 1 and s[j] * d[j] >= 0 if j in bound else rates[j] == 1 for j in tied):
                return d
    raise AssertionError("no direction")


def exact_path(X, y, method, intercept=True):
    """λ, the fit and β at each knot, as floats, for columns that are not normalised."""
    X, y = fractions(X), fractions(y)
    if intercept:
        X, y = X - X.sum(axis=0) / len(y), y - y.sum() / len(y)
    knots = [(float(C), (X @ beta).astype(float), beta.astype(float)) for C, beta in exact_knots(X, y, method)]
    return tuple(map(np.array, zip(*knots, strict=True)))


def exact_knots(X, y, method):
    """λ and β at each knot, for X and y in fractions."""
    G, beta = X.T @ X, fractions(np.zeros(X.shape[1]))
    while True:
        c = X.T @ (y - X @ beta)
        C = abs(c).max()
        yield C, beta
        if C == 0:
            return
        tied = [j for j in range(len(c)) if abs(c[j]) == C]
        bound = {"lar": [], "lasso": [j for j in tied if beta[j] == 0], "forward.stagewise": tied}[method]
        d = direction(G, fractions(np.sign(c)), tied, bound)
        a = G @ d
        falls = [(C - k * c[j]) / (1 - k * a[j]) for j in range(len(c)) for k in (1, -1) if k * a[j] != 1]
        if method == "lasso":
            falls += [-beta[j] / d[j] for j in range(len(c)) if d[j]]
        beta = beta + d * min([C] + [fall for fall in falls if fall > 0])


def distance_from_exact(path, X, y, intercept=True):
    """The greatest difference between the fits at equal λ, over the knots of both paths, relative to y."""
    lambdas, fits, _ = exact_path(X, y, path.method, intercept)
    ours = path.beta @ (X - intercept * X.mean(axis=0)).T
    grid = np.union1d(lambdas, path.lambda_)
    exact = np.array([np.interp(grid, lambdas[::-1], column[::-1]) for column in fits.T])
    found = np.array([np.interp(grid, path.lambda_[::-1], column[::-1]) for column in ours.T])
    return abs(exact - found).max() / (abs(y).max() or 1)
