"""A falsifying input as a script that stands alone, ready for a bug report."""

import inspect
import shlex
from pathlib import Path

from larscheck.grading.results import CaseResult
from larscheck.implementations.function import parameters
from larscheck.implementations.interface import Implementation
from larscheck.implementations.peers import PEERS
from larscheck.report.text import render


def script(subject: Implementation, result: CaseResult) -> tuple[str, str]:
    """The file's suffix and its text."""
    assert result.example
    request, (target, *rest) = result.example.request, subject.target
    context = {"result": result, "request": request, "subject": subject, "expected": result.example.expected}
    peer = PEERS.get(target)
    if peer and peer.r_call:
        return ".R", render("bug.R.j2", **context, call=peer.r_call)
    if rest:
        source = {"command": shlex.split(rest[0]), "line": request.model_dump_json(exclude_none=True)}
        return ".py", render("bug.py.j2", **context, kind="command", **source)
    offered = {"method": request.method, "lambdas": request.lambdas} if request.lambdas else {"method": request.method}
    if peer:
        named = {name: value for name, value in offered.items() if name in parameters(peer.fit)}
        return ".py", render(
            "bug.py.j2",
            **context,
            kind="source",
            source=inspect.getsource(peer.fit),
            name=peer.fit.__name__,
            named=named,
        )
    file, _, name = target.rpartition(":")
    return ".py", render("bug.py.j2", **context, kind="file", file=str(Path(file).resolve()), name=name, named=offered)
