"""Opens a stream, decompressing it, so that its start can be inspected before it is read."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from newsline.sources.allowance import Allowance, check_layers
from newsline.sources.unpacking import OPENERS, START_BYTES, Rewound, compressor_of, metered
from newsline_models.errors import InputError
from newsline_models.records import Article

Reading = Article | InputError

MAX_RECORD_BYTES = 16 * 2**20  # per line, row or page, so a wrong file cannot fill the memory
TOO_LARGE = f"it is over {MAX_RECORD_BYTES // 2**20} MB, far more than any article"
NOT_UTF8 = "not UTF-8 text; save it as UTF-8"
UNDECODED = re.compile("[\udc80-\udcff]")
HEAD_BYTES = 2**17
MAX_COPY_BYTES = 4 * 2**30


@dataclass(frozen=True)
class Opened:
    """`start` and `head` preview the start. Reading `content` still gives the whole stream."""

    start: bytes
    head: str
    content: IO[bytes]
    encoding: str
    layers: int  # the archives and compressors around the content

    def text(self) -> IO[str]:
        """Invalid bytes become surrogates (see UNDECODED), so they spoil one record only."""
        return io.TextIOWrapper(self.content, self.encoding, errors="surrogateescape")

    def whole(self, limit: int = MAX_RECORD_BYTES) -> bytes:
        content = self.content.read(limit + 1)
        if len(content) > limit:
            raise InputError(f"it is over the limit of {limit // 2**20} MB")
        return content

    @contextmanager
    def on_disk(self) -> Iterator[IO[bytes]]:
        """Gives a temporary copy, for formats that cannot be read from start to end."""
        with TemporaryFile() as file:
            while chunk := self.content.read(HEAD_BYTES):
                file.write(chunk)
                if file.tell() > MAX_COPY_BYTES:
                    raise InputError(
                        f"it is over {MAX_COPY_BYTES // 2**30} GB; give it as a file of its own"
                    )
            file.seek(0)
            yield file


def open_stream(stream: io.BufferedIOBase, allowance: Allowance, layers: int = 0) -> Opened:
    from w3lib.encoding import read_bom

    content = stream if layers else _counted(stream, allowance)
    while True:
        check_layers(layers)
        start = content.read(START_BYTES)
        content = io.BufferedReader(Rewound(start, content.read1))
        if not (compressor := compressor_of(start)):
            break
        own = Allowance()  # so that a bomb cannot live off the size of a large zip around it
        content = metered(OPENERS[compressor](_counted(content, own)), compressor, allowance, own)
        layers += 1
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
    rewound = io.BufferedReader(Rewound(head, content.read1))
    start_of_text = io.TextIOWrapper(io.BytesIO(head), encoding, errors="replace").read()
    return Opened(head, start_of_text.lstrip(), rewound, encoding, layers)


def _counted(stream: io.BufferedIOBase, allowance: Allowance) -> io.BufferedReader:
    """The allowance grows only with what has been read, so a bomb is stopped near its start."""

    def read(size: int) -> bytes:
        data = stream.read1(size)
        allowance.packed += len(data)
        return data

    return io.BufferedReader(Rewound(b"", read))
