"""Run the checks on each mutant, cheaply.

The checks first run once on the true code, to learn which lines each one reaches and how long it takes. A mutant
then meets only those that reach it, likely killers first, until one fails. All of this happens in the current
folder, which must be a copy of the checkout.
"""

import contextlib
import gc
import importlib
import importlib.util
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

from coverage import Coverage

from mutation.checks import Checks, Judge
from mutation.child import Send, die_after, in_child, processor_seconds
from mutation.mutants import Mutant

IMPORT = "import"  # stands for a check, where a line runs on import
SPARE_SECONDS, SLOWDOWN = 2, 10  # a check may take this much, plus this many times what it took on the true code
IMPORT_SECONDS = 60


class Result(NamedTuple):
    outcome: str  # "killed", "timed out" or "survived"
    check: str | None = None  # the one that failed or did not end
    untried: int = 0  # how many checks reach a survivor, but did not fit into its time


class Baseline(NamedTuple):
    """What the checks do on the true code."""

    seconds: dict[str, float]
    failed: list[str]
    reached_by: dict[tuple[str, int], list[str]]  # the checks that run each line of each file
    modules: list[str]  # all that is imported by the end


def try_mutants(
    judge: Judge,
    mutants: Sequence[Mutant],
    record: Callable[[Mutant, Result], None],
    seconds: float = math.inf,
    on_disk: bool = False,
) -> None:
    """Record a result for each mutant. Its checks may take `seconds` in all, as timed on the true code.

    Checks that do their work in other processes need `on_disk`: every mutant is then written, and meets every check.
    """
    baseline = measure(judge, sorted({mutant.file for mutant in mutants}))
    if on_disk:  # a control: checks that failed for some other reason would seem to kill every mutant
        limits = time_limits(list(baseline.seconds), baseline.seconds, math.inf)
        if failed := _reimported(mutants[0]._replace(after=mutants[0].before), judge, limits).check:
            raise RuntimeError(f"{failed} fails with no mutant")
    kills: dict[str, Counter[str]] = defaultdict(Counter)  # by file

    def try_all(checks: Checks) -> None:
        for name in baseline.modules:  # once here, and not in every child
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        functions = [each for each in gc.get_objects() if type(each) is FunctionType and _is_ours(each.__module__)]
        for mutant in mutants:
            reaching = {name for line in mutant.lines for name in baseline.reached_by.get((mutant.file, line), ())}
            written = on_disk or IMPORT in reaching  # what a line makes on import may be used anywhere
            if written:
                reaching = set(baseline.seconds)
            queue = in_order(reaching, baseline.seconds, kills[mutant.file])
            limits = time_limits(queue, baseline.seconds, seconds)
            result = _reimported(mutant, judge, limits) if written else _swapped(mutant, functions, checks, limits)
            if result.check:
                kills[mutant.file][result.check] += 1
            record(mutant, result if result.check else result._replace(untried=len(queue) - len(limits)))

    forget_our_modules()
    judge(try_all)


def measure(judge: Judge, files: list[str]) -> Baseline:
    def work(send: Send) -> None:
        coverage = Coverage(data_file=None, config_file=False, include=files)
        coverage.start()
        coverage.switch_context(IMPORT)

        def run_all(checks: Checks) -> None:
            seconds, failed = {}, []
            for name, passes in checks.items():
                coverage.switch_context(name)
                start = processor_seconds()
                if not passes():
                    failed.append(name)
                seconds[name] = processor_seconds() - start
            coverage.stop()
            lines = {file: coverage.get_data().contexts_by_lineno(str(Path(file).resolve())) for file in files}
            reached_by = {(file, line): names for file in files for line, names in lines[file].items()}
            send(Baseline(seconds, failed, reached_by, [name for name in sys.modules if not _is_ours(name)]))

        forget_our_modules()
        judge(run_all)

    baselines: list[Baseline] = in_child(work)
    if not baselines:
        raise RuntimeError("the checks cannot be run, even with no mutant")
    if baselines[0].failed:
        raise RuntimeError(f"{baselines[0].failed[0]} fails with no mutant")
    return baselines[0]


def in_order(names: set[str], seconds: dict[str, float], kills: Counter[str]) -> list[str]:
    """Quick checks first, and those that have killed before. The cases of one test are alike, so they take turns."""
    turns: Counter[str] = Counter()
    costs = {}
    for name in sorted(names):
        test = name.partition("[")[0]
        turns[test] += 1
        costs[name] = seconds[name] / (20 * kills[name]) if kills[name] else seconds[name] * turns[test]
    return sorted(costs, key=costs.__getitem__)


def time_limits(queue: list[str], seconds: dict[str, float], budget: float) -> dict[str, float]:
    """The checks that start within the budget, each with the time after which it counts as hung."""
    limits = {}
    for name in queue:
        if budget > 0:
            limits[name] = SPARE_SECONDS + SLOWDOWN * seconds[name]
        budget -= seconds[name]
    return limits


def forget_our_modules() -> None:
    """The next import of larsref, larscheck or a test reads its file again."""
    for name in list(filter(_is_ours, sys.modules)):
        del sys.modules[name]


def _is_ours(module: str | None) -> bool:
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return file is not None and Path(file).is_relative_to(Path.cwd())


def _swapped(mutant: Mutant, functions: list[FunctionType], checks: Checks, limits: dict[str, float]) -> Result:
    """The quick way, for the body of a function: give the function new code, where it is already loaded."""
    file = Path(mutant.file).resolve()
    codes = _codes_in(compile(mutant.applied_to(file.read_text(encoding="utf-8")), file, "exec"))

    def work(send: Send) -> None:
        for function in functions:
            old = function.__code__
            if old.co_filename == str(file) and "<" not in old.co_qualname:  # no lambda, and nothing nested
                function.__code__ = codes[old.co_qualname]
        _run(limits, send, checks)

    return _result(in_child(work))


def _codes_in(code: CodeType) -> dict[str, CodeType]:
    """The code of each function and method, by its full name."""
    found = {code.co_qualname: code}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            found |= _codes_in(constant)
    return found


def _reimported(mutant: Mutant, judge: Judge, limits: dict[str, float]) -> Result:
    """The slow way: write the file, and import everything of ours again."""
    file = Path(mutant.file)
    source = file.read_text(encoding="utf-8")

    def work(send: Send) -> None:
        sys.dont_write_bytecode = True
        send(Result("killed", IMPORT))
        die_after(IMPORT_SECONDS)
        forget_our_modules()
        importlib.import_module("larsref")  # many fail here, before the cost of collecting the tests
        judge(partial(_run, limits, send))

    _rewrite(file, mutant.applied_to(source))
    try:
        return _result(in_child(work))
    finally:
        _rewrite(file, source)


def _rewrite(file: Path, source: str) -> None:
    file.write_text(source, encoding="utf-8")
    # Python would trust the compiled copy of a file that had the same size in the same second.
    Path(importlib.util.cache_from_source(str(file))).unlink(missing_ok=True)


def _run(limits: dict[str, float], send: Send, checks: Checks) -> None:
    """The process may die at any time, so the last result that it has sent is always the one that would then hold."""
    for name, limit in limits.items():
        send(Result("timed out", name))
        die_after(limit)
        with contextlib.suppress(Exception):
            if checks[name]():
                continue
        send(Result("killed", name))
        return
    send(Result("survived"))


def _result(sent: list[Result]) -> Result:
    if not sent:
        raise RuntimeError("a mutant could not be put in place")
    return sent[-1]
