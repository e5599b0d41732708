"""larsref equations."""

import inspect
import sys
from typing import Annotated

from typer import Argument, Option

from larsref import catalogue


def equations(
    id: Annotated[list[str] | None, Argument(metavar="ID", help="Such as Notes 2.5, or Efron 5.17.")] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print the page docs/equations.md.")] = False,
) -> None:
    """List the equations, or show one with its code.

    \b
    Example: larsref equations Notes 2.5
    """
    if markdown:
        sys.stdout.write(catalogue.markdown())
    elif not id:
        print("\n".join(f"{entry.id:<32}{entry.formula}" for entry in catalogue.entries()))
    else:
        for entry in catalogue.find(" ".join(id)):
            print(", ".join([entry.id, *entry.aliases]), f"  {entry.formula}", f"  {entry.meaning}", sep="\n")
            print(f"  function  {entry.function_name}\n  test      {entry.test}\n")
            print(inspect.getsource(entry.function))
