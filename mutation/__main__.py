"""Put one small fault at a time into a copy of larsref, and list those that go unnoticed.

./run pip install --editable ".[mutation]"
./run python -m mutation --out first.jsonl
./run python -m mutation --survivors first.jsonl
./run python -m mutation --against report --changing-values
"""

import argparse
import contextlib
import json
import math
import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from threadpoolctl import threadpool_limits

from mutation import checks
from mutation.mutants import Mutant, mutants_of
from mutation.trial import Result, try_mutants
from mutation.values import Values

ROOT = Path(__file__).resolve().parent.parent
LARSREF = ROOT / "reference/larsref"
MUTATED = [LARSREF / folder for folder in ("text", "methods", "results")]
TESTS = ["tests/reference", "tests/sources"]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m mutation", None, __doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILES", help="files or folders; by default text, methods and results")
    add("--against", choices=("tests", "report"), default="tests", help="what is to notice; by default the tests")
    add("--tests", action="append", metavar="PATH", help=f"in place of {' and '.join(TESTS)}; may be repeated")
    add("--sample", type=int, metavar="N", help="only N mutants, chosen at random")
    add("--seed", type=int, default=0, metavar="S", help="fixes the sample")
    add("--survivors", type=Path, metavar="FILE", help="only those that survived the run that wrote this file")
    add("--changing-values", action="store_true", help="only those that change a public quantity of a fit or a cv")
    add("--seconds", type=float, default=math.inf, metavar="T", help="give a mutant only T seconds' worth of tests")
    add("--out", type=Path, metavar="FILE", help="write a line of JSON for each mutant")
    return parser


def chosen_mutants(options: argparse.Namespace) -> list[Mutant]:
    files: list[Path] = []
    for path in map(Path.resolve, options.files or MUTATED):
        if not path.is_relative_to(LARSREF) or not (path.is_dir() or path.suffix == ".py"):
            raise ValueError(f"{path} is not a Python file or a folder in {LARSREF}")
        files += sorted(path.rglob("*.py")) if path.is_dir() else [path]
    mutants = [mutant for file in dict.fromkeys(files) for mutant in mutants_of(ROOT, str(file.relative_to(ROOT)))]
    if options.survivors:
        survivors = survivors_in(options.survivors)
        mutants = [mutant for mutant in mutants if mutant.id in survivors]
    if options.sample is not None:
        if options.sample < 1:
            raise ValueError(f"--sample must be at least 1, not {options.sample}")
        sample = set(random.Random(options.seed).sample(mutants, min(options.sample, len(mutants))))
        mutants = [mutant for mutant in mutants if mutant in sample]
    return mutants


def survivors_in(file: Path) -> set[str]:
    try:
        rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
        return {row["id"] for row in rows if row["outcome"] == "survived"}
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{file} was not written by --out") from error


@contextlib.contextmanager
def in_a_copy() -> Iterator[None]:
    """Work in a copy of the checkout, and import larsref and larscheck from there."""
    with tempfile.TemporaryDirectory(prefix="mutation-") as folder:
        copy = Path(folder).resolve() / "checkout"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        sources = [str(copy / "reference"), str(copy / "validation")]
        sys.path[:0] = sources
        os.environ["PYTHONPATH"] = os.pathsep.join([*sources, *filter(None, [os.environ.get("PYTHONPATH")])])
        tempfile.tempdir = folder  # a child that is killed cannot clear up after itself
        with contextlib.chdir(copy):
            yield


def changing_values(mutants: list[Mutant]) -> list[Mutant]:
    results: dict[Mutant, Result] = {}
    try_mutants(Values(), mutants, results.__setitem__)
    return [mutant for mutant in mutants if results[mutant].outcome != "survived"]


def run(options: argparse.Namespace, mutants: list[Mutant], out: TextIO) -> Counter[str]:
    """Print each survivor as it is found, and count the outcomes."""
    counts: Counter[str] = Counter()

    def record(mutant: Mutant, result: Result) -> None:
        counts[result.outcome] += 1
        place = f"{mutant.file}:{mutant.lines.start}"
        before, after = (" ".join(code.split()) for code in (mutant.before, mutant.after))
        row = {"id": mutant.id, "place": place, "before": before, "after": after} | result._asdict()
        print(json.dumps(row, ensure_ascii=False), file=out, flush=True)
        if result.outcome == "survived":
            untried = f"  ({result.untried} tests not tried)" if result.untried else ""
            print(f"{place}: {before}  →  {after}{untried}", flush=True)

    judge = checks.report if options.against == "report" else partial(checks.tests, options.tests or TESTS)
    with in_a_copy(), threadpool_limits(1):  # threads do not survive a fork
        if mutants and options.changing_values:
            total, mutants = len(mutants), changing_values(mutants)
            print(f"{len(mutants)} of {total} mutants change a value.", flush=True)
        if mutants:
            try_mutants(judge, mutants, record, options.seconds, on_disk=options.against == "report")
    return counts


def main() -> int:
    options = parser().parse_args()
    try:
        mutants = chosen_mutants(options)
        with open(options.out or os.devnull, "w", encoding="utf-8") as out:
            counts = run(options, mutants, out)
    except (OSError, ValueError, RuntimeError) as error:
        print(f"mutation: {error}", file=sys.stderr)
        return 2
    outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("killed", "timed out", "survived"))
    print(f"{counts.total()} mutants: {outcomes}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
