"""Run a command, and turn the way it ends into an exit status."""

import io
import os
import sys
from typing import Any

import typer

from larsref.output import printable

# Click's class. Newer versions of Typer hold their own copy of Click, and none of them exports it.
UsageError: Any = typer.BadParameter.__base__


def run(app: typer.Typer, name: str, arguments: list[str] | None) -> int:
    """Run a command. A user's mistake gets one line and exit status 2."""
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe or a file would get a code page that has no λ
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        status = app(words or ["--help"], prog_name=name, standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except (ValueError, OSError) as error:
        message = str(error)
    except UsageError as error:
        message = f"{error.format_message()} Try --help."
    else:
        return int(status or 0)
    print(f"{name}: {printable(message)}", file=sys.stderr)
    return 2
