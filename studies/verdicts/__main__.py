"""Count the right answers that larscheck calls wrong, and the wrong ones that it passes. Exits 1 if there is any."""

import argparse
import shlex
import sys
import textwrap

from threadpoolctl import threadpool_limits

from studies.verdicts import table, trials

COMMAND = "python -m studies.verdicts"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(COMMAND, description=__doc__)
    parser.add_argument("--quick", action="store_true", help="some answers on a few small data sets")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument(
        "--only", default="*", metavar="PATTERN", help="family/data/problem/answer, as in 'real/*/pls*'"
    )
    parser.add_argument("--no-reports", action="store_true", help="leave out the reports against R")
    options = parser.parse_args(arguments)
    if options.seed < 0:
        parser.error(f"the seed must be 0 or more, not {options.seed}")

    done = []
    with threadpool_limits(1):
        for trial in trials.run(options.seed, options.only, options.quick, reports=not options.no_reports):
            done.append(trial)
            if trial.miss:
                print(f"{trial.miss}: {COMMAND} --seed {options.seed} --only {shlex.quote(trial.name)}")
                print(textwrap.indent(trial.message, "    "), end="\n\n", flush=True)
    if not done:
        parser.error(f"nothing in the study matches {options.only!r}")
    print(table.error_rates(done), table.outcomes(done), sep="\n\n")
    return int(any(trial.miss for trial in done))


if __name__ == "__main__":
    sys.exit(main())
