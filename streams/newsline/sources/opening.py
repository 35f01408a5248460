"""Opens a stream, decompressing gzip, so that its start can be inspected before it is read."""

from __future__ import annotations

import gzip
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from newsline_models.errors import InputError
from newsline_models.records import Article

Reading = Article | InputError

MAX_RECORD_BYTES = 16 * 2**20  # per line, row or page, so a wrong file cannot fill the memory
TOO_LARGE = f"it is over {MAX_RECORD_BYTES // 2**20} MB, far more than any article"
NOT_UTF8 = "not UTF-8 text; save it as UTF-8"
UNDECODED = re.compile("[\udc80-\udcff]")
HEAD_BYTES = 2**17
GZIP_START = b"\x1f\x8b"
# Stops gzip bombs. News compresses to about a third, and one repeated byte to a thousandth.
MAX_EXPANSION = 500


@dataclass(frozen=True)
class Opened:
    """`head` is a preview of the start. Reading `content` still gives the whole stream."""

    head: str
    content: IO[bytes]
    encoding: str

    def text(self) -> IO[str]:
        """Invalid bytes become surrogates (see UNDECODED), so they spoil one record only."""
        return io.TextIOWrapper(self.content, self.encoding, errors="surrogateescape")

    def whole(self, limit: int = MAX_RECORD_BYTES) -> bytes:
        content = self.content.read(limit + 1)
        if len(content) > limit:
            raise InputError(f"it is over the limit of {limit // 2**20} MB")
        return content


def open_stream(stream: io.BufferedIOBase) -> Opened:
    from w3lib.encoding import read_bom

    start = stream.read(len(GZIP_START))
    source = _Rewound(start, stream.read1)
    content = io.BufferedReader(_unpacked(source) if start == GZIP_START else source)
    head = content.readline(HEAD_BYTES)
    # JSON Lines may arrive slowly from a pipe, so one whole line is enough.
    if not head.rstrip().endswith(b"}"):
        head += content.read(HEAD_BYTES)
    while head.isspace() and len(head) <= MAX_RECORD_BYTES and (more := content.read(len(head))):
        head += more
    if len(head) > MAX_RECORD_BYTES:
        raise InputError(f"it starts with over {MAX_RECORD_BYTES // 2**20} MB of blank space")
    encoding, mark = read_bom(head)
    encoding = encoding or "utf-8"
    head = head.removeprefix(mark or b"") if encoding == "utf-8" else head
    # These codecs drop the byte order mark themselves, and XML parsers need it.
    encoding = encoding.removesuffix("-le").removesuffix("-be")
    rewound = io.BufferedReader(_Rewound(head, content.read1))
    start_of_text = io.TextIOWrapper(io.BytesIO(head), encoding, errors="replace").read()
    return Opened(start_of_text.lstrip(), rewound, encoding)


class _Rewound(io.RawIOBase):
    """Returns the bytes that were already read, and then the rest, because pipes cannot seek."""

    def __init__(self, start: bytes, read_more: Callable[[int], bytes]) -> None:
        self._start, self._read_more = io.BytesIO(start), read_more
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._read_more(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


def _unpacked(packed: _Rewound) -> _Rewound:
    archive = gzip.GzipFile(fileobj=io.BufferedReader(packed))

    def read(size: int) -> bytes:
        if unpacked.count > MAX_RECORD_BYTES + MAX_EXPANSION * packed.count:
            raise InputError(
                f"it unpacks to over {MAX_EXPANSION} times its size; if that is right, gunzip it"
            )
        return archive.read1(size)

    unpacked = _Rewound(b"", read)
    return unpacked
