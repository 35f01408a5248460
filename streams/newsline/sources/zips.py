"""Opens zip files and their members without believing the sizes that they state."""

from __future__ import annotations

import copy
import io
import lzma
import struct
from typing import IO, Any, cast
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from newsline.sources.allowance import Allowance
from newsline.sources.unpacking import OPENERS, Rewound, metered
from newsline_models.errors import InputError

MAX_LIST_BYTES = 32 * 2**20  # about 300,000 files
ENCRYPTED, LZMA_HAS_END_MARK = 0x1, 0x2
ZIP_ZSTD = 93
COMPRESSORS = {ZIP_BZIP2: "bzip2", ZIP_ZSTD: "zstd"}
DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, struct.error)


def open_zip(file: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(cast(IO[bytes], _ShortReads(file)))
    except (*DAMAGE, OverflowError):
        raise InputError("it is cut off or damaged (a zip, .xlsx or .docx file)") from None


def open_member(archive: ZipFile, member: ZipInfo, allowance: Allowance) -> io.BufferedReader:
    if member.flag_bits & ENCRYPTED:
        raise InputError("it is encrypted; unpack it with its password first")
    Allowance(member.compress_size).check(member.file_size)
    if member.file_size > allowance.left:
        allowance.spend(member.file_size)  # uses it up, so that no later member is tried
    try:
        return metered(_unpacker(archive, member), "zip", allowance)
    except (*DAMAGE, OverflowError):
        raise InputError("the zip data is cut off or damaged") from None


def _unpacker(archive: ZipFile, member: ZipInfo) -> Any:
    if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
        return archive.open(member)
    if member.compress_type not in (ZIP_LZMA, *COMPRESSORS):
        raise InputError("it is packed by an unusual method, such as Deflate64; unpack it first")
    # zipfile would unpack these in one piece of any size, so it is asked for the packed bytes.
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = ZIP_STORED, member.compress_size
    del stored.CRC
    packed = archive.open(stored)
    if member.compress_type in COMPRESSORS:
        return OPENERS[COMPRESSORS[member.compress_type]](packed)
    return _lzma_unpacker(packed, member)


def _lzma_unpacker(packed: IO[bytes], member: ZipInfo) -> lzma.LZMAFile:
    """Rewrites zip's LZMA header as that of an .lzma file."""
    size = -1 if member.flag_bits & LZMA_HAS_END_MARK else member.file_size
    header = packed.read(9)[4:] + struct.pack("<q", size)
    return lzma.LZMAFile(io.BufferedReader(Rewound(header, packed.read)), format=lzma.FORMAT_ALONE)


class _ShortReads:
    """zipfile reads the list of members in one call, and then needs ten times that memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > MAX_LIST_BYTES:
            raise InputError(f"its list of files is over {MAX_LIST_BYTES // 2**20} MB; split it")
        return self._file.read(size)
