"""A first attempt at LAR, straight from Notes 2.1–2.5, to grade:

    larscheck check examples/my_lar.py:fit --method lar

Do not copy it: it is wrong on ties and on dependent columns, and is here for the grader to catch. To write your
own, follow docs/specification.md, as port.js beside this file does.
"""

import numpy as np


def fit(X, y):
    knots = [np.zeros(X.shape[1])]
    A = [abs(X.T @ y).argmax()]
    for _ in range(min(X.shape)):
        c = X.T @ (y - X @ knots[-1])
        C, s = abs(c).max(), np.sign(c[A])
        X_A = X[:, A] * s
        G_inv_1 = np.linalg.solve(X_A.T @ X_A, np.ones(len(A)))
        k_A = G_inv_1.sum() ** -0.5
        w_A = k_A * G_inv_1
        a = X.T @ (X_A @ w_A)

        inactive = [j for j in range(X.shape[1]) if j not in A and len(A) < len(X)]
        roots = [((C - sign * c[j]) / (k_A - sign * a[j]), j) for j in inactive for sign in (1, -1)]
        gamma, entrant = min([(root, j) for root, j in roots if root > 0], default=(C / k_A, None))

        knots.append(knots[-1].copy())
        knots[-1][A] += gamma * s * w_A
        A.append(entrant)
    return knots
