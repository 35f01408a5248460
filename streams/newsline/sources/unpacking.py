"""Decompresses gzip, bzip2, xz and zstd streams, a little at a time."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from typing import IO, Any
from zipfile import BadZipFile

from backports import zstd

from newsline.sources.allowance import Allowance
from newsline_models.errors import InputError

SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
START_BYTES = 10
STARTS = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "bzip2": re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"),
    "xz": re.compile(rb"\xfd7zXZ\x00"),
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),  # or a skippable frame
}
OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {
    "gzip": gzip.open,
    "bzip2": bz2.open,
    "xz": lzma.open,
    "zstd": zstd.open,
}
DAMAGE = (EOFError, OSError, BadZipFile, zlib.error, lzma.LZMAError, zstd.ZstdError)


class Rewound(io.RawIOBase):
    """Returns the bytes that were already read, and then the rest, because pipes cannot seek."""

    def __init__(self, start: bytes, read_more: Callable[[int], bytes]) -> None:
        self._start, self._read_more = io.BytesIO(start), read_more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._read_more(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def compressor_of(start: bytes) -> str | None:
    return next((name for name, pattern in STARTS.items() if pattern.match(start)), None)


def metered(unpacker: Any, name: str, *allowances: Allowance) -> io.BufferedReader:
    """Takes what `unpacker` gives from each allowance, and turns its errors into InputError."""

    def read(size: int) -> bytes:
        try:
            data: bytes = unpacker.read1(size)
        except DAMAGE as error:
            if "too much memory" in str(error):  # zstd --long
                raise InputError(
                    f"the {name} data needs over 128 MB to unpack; unpack it"
                ) from None
            raise InputError(
                f"the {name} data is cut off or damaged; the rest is not read"
            ) from None
        for allowance in allowances:
            allowance.spend(len(data))
        return data

    return io.BufferedReader(Rewound(b"", read))
