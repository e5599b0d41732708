"""The faults: mutmut's operators, and a few for numerical code.

mutmut's own runner skips decorated functions, and so nearly every equation. Only its operators are used.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from libcst import matchers
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators

# A string is changed in one way. Changing its case as well would find the same holes again.
OPERATORS = [
    (kind, change) for kind, name, change in mutation_operators if name not in ("string.lower", "string.upper")
]
PAIRS = {"min": "max", "argmin": "argmax", "minimum": "maximum", "any": "all", "floor": "ceil"}
OPPOSITES = PAIRS | {second: first for first, second in PAIRS.items()}
# Types, imports and the ids of equations compute nothing.
SKIPPED = (
    matchers.Annotation()
    | matchers.Decorator()
    | matchers.Import()
    | matchers.ImportFrom()
    | matchers.If(test=matchers.Name("TYPE_CHECKING"))
)


class Mutant(NamedTuple):
    id: str  # it stays the same when other lines of the file change
    file: str
    lines: range  # of the statement that holds it
    start: int  # the characters of the file that it replaces
    end: int
    before: str
    after: str

    def applied_to(self, source: str) -> str:
        return source[: self.start] + self.after + source[self.end :]


def mutants_of(root: Path, file: str) -> Iterator[Mutant]:
    source = (root / file).read_text(encoding="utf-8")
    source_lines = source.split("\n")
    tree = MetadataWrapper(cst.parse_module(source))
    places, spans = tree.resolve(PositionProvider), tree.resolve(WhitespaceInclusivePositionProvider)
    seen: Counter[tuple[str, ...]] = Counter()
    for node, statement in walk(tree.module):
        for old, new in changes(node):
            start, end = offsets(source_lines, spans[old])
            before, after = source[start:end], tree.module.code_for_node(new)
            key = (file, source_lines[places[old].start.line - 1].strip(), before, after)
            seen[key] += 1
            name = hashlib.sha256(repr((key, seen[key])).encode()).hexdigest()[:8]
            place = places[statement or old]
            yield Mutant(name, file, range(place.start.line, place.end.line + 1), start, end, before, after)


def walk(node: cst.CSTNode, statement: cst.CSTNode | None = None) -> Iterator[tuple[cst.CSTNode, cst.CSTNode | None]]:
    """Each node that may be changed, with the simple statement that it is in, if any."""
    if matchers.matches(node, SKIPPED):
        return
    if isinstance(node, cst.BaseSmallStatement):
        statement = node
    yield node, statement
    for child in node.children:
        yield from walk(child, statement)


def changes(node: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
    """Pairs of a node and what to put in its place."""
    for kind, change in OPERATORS:
        if isinstance(node, kind):
            yield from ((node, new) for new in change(node))
    match node:
        case cst.Name(value=name) if name in OPPOSITES:
            yield node, node.with_changes(value=OPPOSITES[name])
        case cst.Call(func=cst.Name(value="abs"), args=[argument]):
            yield node, argument.value.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])
        case cst.Call(func=cst.Attribute(value=original, attr=cst.Name(value="copy"))):
            yield node, original
        case cst.Expr(value=cst.Call() as call):
            yield call, cst.Name("None")
        case cst.If(test=test):
            yield test, cst.Name("False")


def offsets(lines: list[str], span: CodeRange) -> tuple[int, int]:
    """From lines and columns to positions in the whole text."""
    start, end = (sum(len(line) + 1 for line in lines[: at.line - 1]) + at.column for at in (span.start, span.end))
    return start, end
