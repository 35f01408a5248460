"""Undoes the Content-Encoding of a crawled page."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress

from newsline.sources.unpacking import DAMAGE, OPENERS
from newsline_models.errors import InputError

# Some servers put the character set in this header.
NOT_ENCODED = re.compile(r"identity|none|binary|[78]bit|utf-?8|iso-8859-\d+")
MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z][^\x00-\x08]{12}")


def decoded(content: bytes, encoding: str, limit: int) -> bytes:
    """Stops at about `limit` bytes."""
    if NOT_ENCODED.fullmatch(encoding):
        return content
    if encoding not in DECODERS:
        raise InputError(f"it has the unknown encoding {encoding[:40]!r}")
    try:
        return DECODERS[encoding](content, limit)
    except DAMAGE:
        if MARKUP.match(content):  # some crawlers decode the page and keep the header
            return content
        raise InputError(f"its {encoding} data is cut off or damaged") from None


def _inflate(content: bytes, limit: int, window: int) -> bytes:
    decoder = zlib.decompressobj(window)
    data = decoder.decompress(content, limit)
    if len(data) < limit and not decoder.eof:
        raise EOFError
    return data


def _gzip(content: bytes, limit: int) -> bytes:
    return _inflate(content, limit, 16 + zlib.MAX_WBITS)


def _deflate(content: bytes, limit: int) -> bytes:
    with suppress(zlib.error):
        return _inflate(content, limit, zlib.MAX_WBITS)
    return _inflate(content, limit, -zlib.MAX_WBITS)  # many servers leave out zlib's header


def _zstd(content: bytes, limit: int) -> bytes:
    return bytes(OPENERS["zstd"](io.BytesIO(content)).read(limit))


def _brotli(content: bytes, limit: int) -> bytes:
    import brotli

    decoder = brotli.Decompressor()
    try:
        data: bytes = decoder.process(content, output_buffer_limit=limit)
    except brotli.error as error:
        raise EOFError from error
    if len(data) < limit and not decoder.is_finished():
        raise EOFError
    return data


DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
