"""Run a command, and turn the way it ends into an exit status."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import typer

from larsref.output import printable

# Status 1 means that a check failed. Python and Typer also use it for a crash and a closed pipe, so those get others.
BAD_INPUT, CRASHED, INTERRUPTED, PIPE_CLOSED = 2, 70, 130, 141

# Click's class. Newer versions of Typer hold their own copy of Click, and none of them exports it.
UsageError: Any = typer.BadParameter.__base__


def run(app: typer.Typer, name: str, arguments: list[str] | None) -> int:
    """Run a command. A user's mistake gets one line on stderr."""
    try:
        with _checked_stdout():
            return _invoke(app, name, sys.argv[1:] if arguments is None else arguments)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except UsageError as error:
        message = f"{error.format_message()} Try --help."
    except (ValueError, OSError) as error:
        message = str(error)
    except MemoryError:
        message = "there is not enough memory"
    except Exception:
        tell(f"{traceback.format_exc()}{name}: this is a fault in {name}; please report it")
        return CRASHED
    tell(f"{name}: {printable(message)}")
    return BAD_INPUT


def tell(message: str) -> None:
    """Write a line to stderr. If no one can read it, the work goes on and the exit status stays right."""
    if sys.stderr is not None:
        try:
            print(message, file=sys.stderr, flush=True)
        except OSError:
            sys.stderr = None  # or Python would try again as it exits, and change the status


def _invoke(app: typer.Typer, name: str, words: list[str]) -> int:
    command = typer.main.get_command(app)
    try:
        with command.make_context(name, list(words) or ["--help"]) as context:
            return int(command.invoke(context) or 0)
    except typer.Exit as ending:  # as after --help
        return ending.exit_code


@contextmanager
def _checked_stdout() -> Iterator[None]:
    """Give the command a stdout that writes all of its text, or raises an error.

    Python's own, if it is unbuffered, drops what a full disk does not take, and says nothing.
    """
    stdout = sys.stdout
    if stdout is None:
        raise ValueError("stdout is closed, so the result would be lost")
    if sys.stdout is not sys.__stdout__:  # the caller collects the text itself
        yield
        return
    # A file or a pipe gets UTF-8 everywhere. A terminal shows only its own encoding, which may have no λ.
    encoding = stdout.encoding if stdout.isatty() else "utf-8"
    with (
        open(stdout.fileno(), "w", buffering=1, encoding=encoding, errors="namereplace", closefd=False) as out,
        redirect_stdout(out),
    ):
        yield
