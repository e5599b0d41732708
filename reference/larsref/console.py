"""What the commands of larsref and larscheck share: options, loading data, progress and errors."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from larsref import datasets, methods
from larsref.output import printable
from larsref.tables import UTF8 as UTF8

if TYPE_CHECKING:
    import pandas as pd

File = Annotated[
    Path | None, Argument(metavar="FILE", help="A CSV or similar file with a header. Default: the diabetes data.")
]
Y = Annotated[str | None, Option("--y", metavar="COL", help="The response column.")]


def one_of(names: Iterable[str]) -> str:
    """Help text for a choice: "a, b or c."."""
    *others, last = names
    return f"{', '.join(others)} or {last}."


def _columns(text: str) -> Any:
    return Option(metavar="COL,COL", help=text)


Columns = Annotated[list[str] | None, _columns("Use only these predictors.")]
Exclude = Annotated[list[str] | None, _columns("Leave these columns out.")]
Keep = Annotated[list[str] | None, _columns("These are predictors, though they look like row numbers.")]
DecimalMark = Annotated[str | None, Option("--decimal", metavar="MARK", help="'.' or ',', if the file is ambiguous.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The file's text encoding.")]
Method = Annotated[str, Option(metavar="NAME", help=one_of(methods.TRACED))]
Normalize = Annotated[bool, Option("--normalize/--no-normalize", "--scale/--no-scale", help="Scale the columns alike.")]
Intercept = Annotated[bool, Option(help="Centre X and y.")]
Positive = Annotated[bool, Option("--positive", help="Keep the lasso's β ≥ 0.")]
Bound = Annotated[float | None, Option("--t", help="Stop where the scaled ‖β‖₁ reaches this.")]


def application(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def load(
    file: Path | None,
    y: str | None,
    columns: list[str] | None,
    exclude: list[str] | None,
    keep: list[str] | None,
    decimal: str | None,
    encoding: str,
    exact: bool = False,
) -> "tuple[pd.DataFrame, pd.Series[float]]":
    from larsref.tables.data import read_data

    if file is None:
        file, y = Path(datasets.__file__).with_name("diabetes.csv"), y or "y"
    if y is None:
        raise ValueError(f"say which column of {file} is the response, with --y COL")
    return read_data(file, y, columns or (), exclude or (), keep or (), decimal, encoding, exact)


def load_coefficients(path: Path, names: Sequence[str]) -> "pd.DataFrame":
    """The columns `names` of a file of coefficients."""
    from larsref.tables.data import read_coefficients

    return read_coefficients(path, names)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress on a terminal, and nothing elsewhere. Yields a function of the work done and its total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(description, total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)


def run(app: typer.Typer, name: str, arguments: list[str] | None) -> int:
    """Run a command. A user's mistake gets one line and exit status 2."""
    words = sys.argv[1:] if arguments is None else arguments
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
    except typer.TyperException as error:
        message = f"{error.format_message()} Try --help."
    else:
        return int(status or 0)
    print(f"{name}: {printable(message)}", file=sys.stderr)
    return 2
