"""Packs internal records for Kafka and Redis: a version byte, then deflated msgpack."""

from __future__ import annotations

import zlib
from typing import TypeVar

import msgspec

from newsline_models.errors import InputError

PACKING_VERSION = 1
# Stops deflate bombs. It is eight times the largest value that a topic takes.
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


def unpack(packed: bytes | None, kind: type[T]) -> T:
    if not packed or packed[0] != PACKING_VERSION:
        raise InputError(f"not a record in Newsline's format {PACKING_VERSION}")
    try:
        inflater = zlib.decompressobj(wbits=-zlib.MAX_WBITS, zdict=_COMMON)
        body = inflater.decompress(packed[1:], MAX_UNPACKED_BYTES + 1)
        if len(body) > MAX_UNPACKED_BYTES:
            raise InputError(f"a damaged record: it unpacks to over {MAX_UNPACKED_BYTES:,} bytes")
        if not inflater.eof:
            raise InputError("a damaged record: it is cut short")
        return msgspec.msgpack.decode(body, type=kind)
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"a damaged record: {error}") from error
