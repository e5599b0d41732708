"""Open the file that R's saveRDS writes. It is only parsed: there is no R here that could run any of it."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable
from typing import Any, BinaryIO

from rdata.parser import RObject, RObjectInfo, RObjectType
from rdata.parser._xdr import ParserXDR

from larscheck.saved.rvalue import RValue

MAX_BYTES = 500_000_000  # once it is unpacked
MAX_OBJECTS = 2_000_000  # each string is one; a vector of numbers is one, however long
MAX_DEPTH = 100_000  # a formula is nested as deep as it has terms

UNPACKERS: dict[bytes, Callable[[BinaryIO], Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
BINARY_FORMAT = b"X\n"
AGAIN = 'Save the fit with saveRDS(fit, "model.rds")'

# R's codes for kinds of object (R Internals, "Serialization Formats").
RAW, PERSISTENT, PACKAGE, BASE_NAMESPACE, UNBOUND = 24, 247, 248, 250, 252
INSIDE_BYTECODE = (2, 6, 21, 239, 240, 243, 244)
HAS_ATTRIBUTES = 1 << 9


def read_rds(content: BinaryIO) -> RValue:
    """The object in an open file, which may be a pipe."""
    data = _unpacked(content)
    if data[:2] == b"RD":
        raise ValueError(f"it is a workspace (.RData) from save(), which holds many objects. {AGAIN}")
    if data[:2] != BINARY_FORMAT:
        raise ValueError(f"it is not an .rds file in R's usual binary format. {AGAIN}")

    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(MAX_DEPTH)
    try:
        parsed = _Parser(data[2:]).parse_all()
    except _TooManyObjects:
        raise ValueError(f"it holds more than {MAX_OBJECTS:,} strings and lists, which is the limit") from None
    except Exception:  # rdata has no error of its own, and fails in whatever way the bytes lead to
        raise ValueError(f"it is cut off or damaged. {AGAIN}") from None
    finally:
        sys.setrecursionlimit(usual_depth)
    return RValue(parsed.object)


def _unpacked(content: BinaryIO) -> bytes:
    data = _read_up_to_the_limit(content)
    if data[:2] not in UNPACKERS:
        return data
    try:
        return _read_up_to_the_limit(UNPACKERS[data[:2]](io.BytesIO(data)))
    except (EOFError, OSError, zlib.error, lzma.LZMAError):
        raise ValueError(f"it is cut off or damaged. {AGAIN}") from None


def _read_up_to_the_limit(stream: BinaryIO) -> bytes:
    """In pieces, since one large read would reserve the whole limit."""
    data = io.BytesIO()
    while piece := stream.read(1 << 20):
        data.write(piece)
        if data.tell() > MAX_BYTES:
            raise ValueError(f"unpacked, it is larger than {MAX_BYTES:,} bytes, which is the limit")
    return data.getvalue()


class _TooManyObjects(Exception):
    pass


class _Parser(ParserXDR):
    """rdata's parser, taught to step over what it does not know.

    A formula keeps the variables of the function in which it was written. So a fit that was made inside a function
    brings along unused arguments, raw bytes and compiled functions, none of which we need.
    """

    def __init__(self, data: bytes) -> None:
        # RValue expands compact vectors, and only those that are asked for.
        super().__init__(memoryview(data), expand_altrep=False, altrep_constructor_dict={})
        self.objects = 0

    def parse_int(self) -> int:
        """Several times quicker than through NumPy."""
        if len(four := self.file.read(4)) < 4:
            raise ValueError("the file ends early")
        return int.from_bytes(four, signed=True)

    def parse_R_object(
        self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: int | None = None
    ) -> RObject:
        self.objects += 1
        if self.objects > MAX_OBJECTS:
            raise _TooManyObjects
        references = [] if reference_list is None else reference_list
        if info_int in INSIDE_BYTECODE:
            return super().parse_R_object(references, bytecode_rep_list, info_int)

        flags = self.parse_int()
        if flags & 0xFF in (RAW, PERSISTENT, PACKAGE, BASE_NAMESPACE, UNBOUND):
            return self._skip(flags, references)
        self.file.seek(-4, io.SEEK_CUR)
        # A compiled function inside another has its own table of repeats, so the outer one is not passed on.
        return super().parse_R_object(references)

    def _skip(self, flags: int, references: list[RObject]) -> RObject:
        null = RObject(RObjectInfo(RObjectType.NILVALUE, False, False, False, 0, 0), None, None)
        if flags & 0xFF == RAW:
            self.file.read(self.parse_int())
            if flags & HAS_ATTRIBUTES:
                self.parse_R_object(references)
        elif flags & 0xFF in (PERSISTENT, PACKAGE):  # a 0, and then its name as a list of strings
            self.parse_int()
            for _ in range(self.parse_int()):
                self.parse_R_object(references)
            references.append(null)
        return null
