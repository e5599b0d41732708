"""Measure how well the default grids of larsref.cv do, and print the tables of docs/cross-validation.md.

./run python benchmarks/grids.py
"""

import io
import subprocess
from collections.abc import Iterator

import numpy as np

import larsref
from larsref.text.symbols import Array

NEW_ROWS, SEEDS = 2000, range(10)
FINE_LAMBDAS = np.geomspace(1e5, 1e-13, 3600)  # 200 for each power of ten


def from_r(expression: str) -> tuple[Array, Array]:
    """A table of R's, with the response in its first column."""
    code = f"library(pls); write.table({expression}, row.names = FALSE, col.names = FALSE)"
    text = subprocess.run(["Rscript", "-e", code], capture_output=True, text=True, check=True).stdout
    table = np.loadtxt(io.StringIO(text))
    return table[:, 1:], table[:, 0]


def spectra(n: int, p: int, seed: int = 0) -> tuple[Array, Array]:
    """Mixtures of eight broad peaks, measured with little noise."""
    random = np.random.default_rng(seed)
    peaks = np.exp(-(((np.linspace(0, 1, p) - random.random((8, 1))) / random.uniform(0.05, 0.2, (8, 1))) ** 2))
    amounts = random.random((n, 8))
    X = amounts @ peaks + 1e-5 * random.normal(size=(n, p))
    return X, 5 * amounts @ random.normal(size=8) + 0.03 * random.normal(size=n)


def gaussian(n: int, p: int, seed: int = 0) -> tuple[Array, Array]:
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, p))
    return X, X[:, :5].sum(axis=1) + random.normal(size=n)


def least_errors(X: Array, y: Array) -> Iterator[float]:
    """The least error of each default grid, as a multiple of that of a very fine grid on the same folds."""
    for method in ("lasso", "forward.stagewise", "lasso.ols", "ridge", "lar", "stepwise"):
        default = larsref.cv(X, y, method)
        s, mode = (
            (np.arange(0, default.s[-1] + 1, 0.05), "step") if default.mode == "step" else (FINE_LAMBDAS, "lambda")
        )
        yield default.error.min() / larsref.cv(X, y, method, s=s, mode=mode).error.min()


def errors_on_new_rows(X: Array, y: Array) -> Array:
    """Of the lasso as R's grid and as fine fractions choose it, each as a multiple of that by default."""
    n = len(y) - NEW_ROWS
    errors = []
    for grid in ({}, {"mode": "fraction"}, {"s": np.geomspace(1e-8, 1, 400)}):
        result = larsref.cv(X[:n], y[:n], **grid)
        errors.append(((result.predict(X[n:]) - y[n:]) ** 2).mean())
    ratios: Array = np.array(errors[1:]) / errors[0]
    return ratios


def main() -> None:
    tables = {
        "gasoline": from_r("cbind(gasoline$octane, unclass(gasoline$NIR))"),
        "yarn": from_r("cbind(yarn$density, unclass(yarn$NIR))"),
        "longley": from_r("longley[7:1]"),
        "mtcars": from_r("mtcars"),
        "simulated spectra, 150 × 30": spectra(150, 30),
        "simulated spectra, 30 × 80": spectra(30, 80),
    }
    print("| data | lasso | stagewise | lasso.ols | ridge | lar | stepwise |\n" + "|---" * 7 + "|")
    for name, (X, y) in tables.items():
        print(f"| {name} | {' | '.join(f'{ratio:.3f}' for ratio in least_errors(X, y))} |", flush=True)

    print("\n| simulated data | R's grid: mean | worst | fine fractions: mean | worst |\n" + "|---" * 5 + "|")
    for make, n, p in [
        (gaussian, 100, 15),
        (gaussian, 34, 30),
        (spectra, 60, 30),
        (spectra, 32, 30),
        (spectra, 30, 60),
    ]:
        ratios = np.array([errors_on_new_rows(*make(n + NEW_ROWS, p, seed)) for seed in SEEDS])
        cells = " | ".join(f"{column.mean():.2f} | {column.max():.2f}" for column in ratios.T)
        print(f"| {make.__name__}, {n} × {p} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
