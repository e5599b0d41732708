"""Time larsref and its peers in turn, and print the tables of docs/performance.md.

./run pip install --editable ".[peers]"
./run python benchmarks/run.py
"""

import argparse
import statistics
import warnings
from pathlib import Path

import numpy as np
from contestants import component_race, cv_race, path_race, verify_race
from threadpoolctl import threadpool_limits

from larscheck.conformance.datasets import from_r
from larscheck.conformance.run import python_versions
from larscheck.implementations import r

PATH_SHAPES = [(442, 10), (442, 64), (5000, 200), (100_000, 100), (5000, 1000), (200, 10_000)]
COMPONENT_SHAPES = [(442, 10), (5000, 200), (100_000, 100), (200, 10_000)]
WORK = {
    "lar": (path_race, "lar", PATH_SHAPES),
    "lasso": (path_race, "lasso", PATH_SHAPES),
    "pls": (component_race, "pls", COMPONENT_SHAPES),
    "pcr": (component_race, "pcr", COMPONENT_SHAPES),
    "cv-lasso": (cv_race, "lasso", PATH_SHAPES),
    "cv-pls": (cv_race, "pls", COMPONENT_SHAPES),
    "cv-pcr": (cv_race, "pcr", COMPONENT_SHAPES),
    "verify": (verify_race, "lasso", PATH_SHAPES),
}
PEERS = ["R", "scikit-learn", "mlpack", "ikpls"]
DIABETES = {(442, 10): "diabetes$x", (442, 64): "diabetes$x2"}


def design(n, p, seed):
    """R's diabetes data, or Gaussian columns in mixed units that share five factors."""
    if (n, p) in DIABETES:
        data = from_r(DIABETES[n, p])
        return data.X, data.y
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, p)) + rng.standard_normal((n, 5)) @ rng.standard_normal((5, p)) / 3
    signal = X @ (rng.standard_normal(p) * (rng.random(p) < min(0.3, 20 / p)))
    return X * rng.uniform(0.5, 20, p) + rng.uniform(-50, 50, p), signal + signal.std() * rng.standard_normal(n) / 2


def fastest(check, settings):
    """The least time among the settings whose answer is right, or else among all; and whether it was right."""
    results = [(not check(answer), seconds) for seconds, answer in (setting() for setting in settings)]
    wrong, seconds = min(results)
    return seconds, not wrong


def race(name, shapes, peers, seed):
    enter, method, usual = WORK[name]
    ratios = {peer: [] for peer in PEERS}
    for n, p in shapes or usual:
        check, sides = enter(*design(n, p, seed), method)
        ours, right = fastest(check, sides["larsref"])
        if not right:
            raise SystemExit(f"larsref's answer is wrong for {name} at {n} × {p}")
        cells = []
        for peer in PEERS:
            if peer in peers and sides.get(peer):
                seconds, right = fastest(check, sides[peer])
                ratios[peer] += [seconds / ours] * right
                cells.append(f"{seconds / ours:.1f}×" if right else f"({seconds / ours:.1f}×, wrong)")
            else:
                cells.append("")
        print(f"| {name} | {n:,} × {p:,} | {1000 * ours:,.2f} | {' | '.join(cells)} |", flush=True)
    means = [f"**{statistics.geometric_mean(found):.1f}×**" if found else "" for found in ratios.values()]
    print(f"| **{name}** | **geometric mean** | | {' | '.join(means)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--work", nargs="+", choices=WORK, default=list(WORK))
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--shapes", nargs="+", metavar="NxP", type=lambda text: tuple(map(int, text.split("x"))))
    parser.add_argument("--threads", type=int, default=1, help="for every BLAS alike")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    # Every library is loaded before the limit is set, so that it reaches each one's BLAS.
    versions = python_versions() | r.versions("lars", "pls")
    for peer in set(options.peers) - {"R"}:
        versions[peer] = __import__({"scikit-learn": "sklearn"}.get(peer, peer)).__version__
    cpu = Path("/proc/cpuinfo")
    names = [line for line in cpu.read_text().splitlines() if "model name" in line] if cpu.exists() else []
    print(*(name.split(": ")[1] for name in names[:1]), f"{options.threads} thread(s)", versions, "\n")
    print(f"| work | shape | larsref, ms | {' | '.join(PEERS)} |\n|---|---|--:|{'--:|' * len(PEERS)}")
    warnings.simplefilter("ignore")
    with threadpool_limits(options.threads):
        for name in options.work:
            race(name, options.shapes, options.peers, options.seed)


if __name__ == "__main__":
    main()
