"""Write users' text so that it stays text, and files so that they are whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path


def printable(text: str, keep: str = "") -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal or break XML."""
    return "".join(ch if ch.isprintable() or ch in keep else ascii(ch)[1:-1] for ch in text)


def spreadsheet_text(text: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace the file whole or not at all."""
    write_together({path: content})


def write_together(contents: dict[Path, str | bytes]) -> None:
    """Replace all of the files or none. Every one is written in full before the first takes its place."""
    drafts = {path: _beside(path) for path in contents}
    earlier: dict[Path, Path | None] = {}  # a copy of what each file held, in case a later one fails
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path].write_bytes(content.encode() if isinstance(content, str) else content)
        for path in list(contents)[:-1]:
            earlier[path] = copy = _beside(path) if path.exists() else None
            if copy:
                shutil.copy2(path, copy)
        placed = []
        try:
            for path in contents:
                os.replace(drafts[path], path)
                placed.append(path)
        except BaseException:
            for done in earlier.keys() & placed:
                os.replace(copy, done) if (copy := earlier[done]) else done.unlink()
            raise
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for leftover in filter(None, [*drafts.values(), *earlier.values()]):
            with suppress(OSError):
                leftover.unlink()


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}")
