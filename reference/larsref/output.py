"""Write users' text so that it stays text, and files so that they are whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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
    """Replace all of the files or none. Every one is written in full before the first takes its place.

    A file keeps its permissions. A symbolic link stays, and the file that it points to is replaced.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            with _errors_name(path):
                encoded = content.encode() if isinstance(content, str) else content
                if path.is_char_device() or path.is_fifo():  # such as /dev/stdout, which must not be replaced
                    path.write_bytes(encoded)
                else:
                    drafts[path] = _beside(_real(path))
                    _write_draft(drafts[path], _real(path), encoded)
        _put_in_place(drafts)
    finally:
        _remove(drafts.values())


def _write_draft(draft: Path, file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft.touch(exist_ok=False)
    if file.is_file():
        shutil.copymode(file, draft)  # first, so that private content is never open and a read-only file is refused
    draft.write_bytes(content)


def _put_in_place(drafts: dict[Path, Path]) -> None:
    """If one draft cannot take its place, the files that were replaced before it get their old content back."""
    backups = {path: _beside(_real(path)) for path in list(drafts)[:-1] if path.exists()}
    placed = []
    try:
        for path, backup in backups.items():
            with _errors_name(path):
                shutil.copy2(path, backup)
        for path, draft in drafts.items():
            with _errors_name(path):
                os.replace(draft, _real(path))
            placed.append(path)
    except BaseException:
        for path in placed if len(placed) < len(drafts) else ():
            os.replace(backups[path], _real(path)) if path in backups else _real(path).unlink()
        raise
    finally:
        _remove(backups.values())


@contextmanager
def _errors_name(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _beside(path: Path) -> Path:
    return path.with_name(f".draft-{secrets.token_hex(8)}")


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
