"""Make a Typer application from functions whose options come in groups."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any

import typer


def application(description: str, commands: Iterable[Callable[..., Any]]) -> typer.Typer:
    app = typer.Typer(
        help=description,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in commands:
        app.command()(_with_groups_spelt_out(command))
    return app


def _with_groups_spelt_out(command: Callable[..., Any]) -> Callable[..., Any]:
    """Typer wants a parameter for each option. A command may instead take a dataclass, whose fields are options."""
    own = inspect.signature(command).parameters
    grouped_names = [name for name, p in own.items() if is_dataclass(p.annotation)]
    groups = {name: inspect.signature(own[name].annotation).parameters for name in grouped_names}
    spelt_out = [option for name, p in own.items() for option in groups.get(name, {name: p}).values()]

    @wraps(command)
    def call(**given: Any) -> Any:
        grouped = {name: own[name].annotation(**{key: given.pop(key) for key in keys}) for name, keys in groups.items()}
        return command(**given, **grouped)

    signature = inspect.Signature([option.replace(kind=option.KEYWORD_ONLY) for option in spelt_out])
    call.__signature__ = signature  # type: ignore[attr-defined]
    call.__annotations__ = {option.name: option.annotation for option in spelt_out}
    return call


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def changed(options: Any) -> dict[str, Any]:
    """The fields of a group of options that do not have their defaults."""
    return {f.name: getattr(options, f.name) for f in fields(options) if getattr(options, f.name) != f.default}


def one_of(names: Iterable[str]) -> str:
    """Help text for a choice: "a, b or c."."""
    *others, last = names
    return f"{', '.join(others)} or {last}."
