"""Packs internal records for Kafka and Redis: a version byte, then compressed msgpack."""

from __future__ import annotations

import threading
import zlib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
import zstandard

from newsline_models.errors import InputError

PACKING_VERSION, TIGHT_VERSION, COMPACT_VERSION = 1, 2, 3
# Trained on the timelines of the invented articles in `newsline_models.training`. Like _COMMON,
# they are part of the format and must never change.
ZSTD_DICTIONARIES = {TIGHT_VERSION: "timelines.zdict", COMPACT_VERSION: "compact.zdict"}
ZSTD_LEVEL = 9
# Stops compression bombs. It is eight times the largest value that a topic takes.
MAX_UNPACKED_BYTES = 128 * 2**20

# Most records are too short to compress on their own, so deflate gets a preset dictionary of common
# words. These bytes are part of the format: changing one makes stored data unreadable.
_COMMON = b"".join(
    msgspec.msgpack.encode(word)
    for phrase in (
        "version buckets revision retraction annotation coverage commit nonce names events",
        "schema entity cursor previous upserts removes replaced",
        "entity id name article title url source published sketch claims key field text start",
        "trigger sentence offset date date_basis stated date_text status planned summary",
        "salience signature lemma words vector",
        "event id date date_basis inferred status happened trigger summary reports mention_count",
        "salience mentions article url title source published trigger sentence field start offset",
        "members",
    )
    for word in phrase.split()
)

T = TypeVar("T")


def pack(value: object) -> bytes:
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON)
    body = deflater.compress(msgspec.msgpack.encode(value)) + deflater.flush()
    return bytes([PACKING_VERSION]) + body


def pack_tightly(value: object) -> bytes:
    """For a timeline's parts in Redis. Workers of earlier formats cannot read it from a topic."""
    return compress(msgspec.msgpack.encode(value), TIGHT_VERSION)


def compress(body: bytes, version: int = COMPACT_VERSION) -> bytes:
    return bytes([version]) + _zstd(version).compressor.compress(body)


def decompress(packed: bytes) -> bytes:
    _check_size(zstandard.frame_content_size(packed[1:]))
    return _zstd(packed[0]).decompressor.decompress(packed[1:])


def is_compact(packed: bytes) -> bool:
    return packed[0] == COMPACT_VERSION


def unpack(packed: bytes | None, kind: type[T]) -> T:
    if not packed or packed[0] not in (PACKING_VERSION, TIGHT_VERSION):
        raise InputError(f"not a record in Newsline's format {PACKING_VERSION} or {TIGHT_VERSION}")
    try:
        body = _inflated(packed[1:]) if packed[0] == PACKING_VERSION else decompress(packed)
        return msgspec.msgpack.decode(body, type=kind)
    except (
        zlib.error,
        zstandard.ZstdError,
        msgspec.DecodeError,
        UnicodeDecodeError,
        RecursionError,
    ) as error:
        raise InputError(f"a damaged record: {error}") from error


def _inflated(content: bytes) -> bytes:
    inflater = zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON)
    body = inflater.decompress(content, MAX_UNPACKED_BYTES + 1)
    _check_size(len(body))
    if not inflater.eof:
        raise InputError("a damaged record: it is cut short")
    return body


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"a damaged record: it unpacks to over {MAX_UNPACKED_BYTES:,} bytes")


class _Zstd(threading.local):
    """Its objects serve one thread at a time."""

    def __init__(self, content: bytes) -> None:
        dictionary = zstandard.ZstdCompressionDict(content)
        self.compressor = zstandard.ZstdCompressor(ZSTD_LEVEL, dictionary, write_dict_id=False)
        self.decompressor = zstandard.ZstdDecompressor(dictionary)


@cache
def _zstd(version: int) -> _Zstd:
    return _Zstd(files(__package__).joinpath(ZSTD_DICTIONARIES[version]).read_bytes())
