"""Reads a response's body up to a limit. httpx would inflate each chunk whole, however large."""

from __future__ import annotations

import zlib

import httpx

from newsline.outbound.errors import FetchError, Unavailable

GZIP_MAGIC = b"\x1f\x8b"
GZIP_OR_ZLIB, BARE_DEFLATE = 32 + zlib.MAX_WBITS, -zlib.MAX_WBITS
MAX_GZIP_MEMBERS = 100


async def read_body(response: httpx.Response, limit: int, *, truncate: bool = False) -> bytes:
    """With `truncate`, a body over the limit is cut short instead of raising FetchError."""
    received = bytearray()
    async for chunk in response.aiter_raw():
        received += chunk
        if len(received) > limit:
            break
    content, whole = bytes(received), len(received) <= limit
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd"):
        raise FetchError(f"the response is compressed with {encoding}, which was not requested")
    # Detect gzip from the content: servers omit the header, or send it with plain text.
    if content.startswith(GZIP_MAGIC) or (content and encoding == "deflate"):
        content = _inflated(content, limit, whole=whole)
    if (len(content) > limit or not whole) and not truncate:
        raise FetchError(f"the response is larger than {limit:,} bytes")
    return content[:limit]


def _inflated(packed: bytes, limit: int, *, whole: bool) -> bytes:
    """Decompresses at most `limit` + 1 bytes, so that the caller can detect an oversized body."""
    framed = packed.startswith(GZIP_MAGIC) or int.from_bytes(packed[:2]) % 31 == 0
    content = b""
    for _ in range(MAX_GZIP_MEMBERS):
        inflater = zlib.decompressobj(GZIP_OR_ZLIB if framed else BARE_DEFLATE)
        try:
            content += inflater.decompress(packed, limit + 1 - len(content))
        except zlib.error:
            break
        if len(content) > limit or not whole:
            return content
        if not inflater.eof:
            break
        packed = inflater.unused_data
        if not packed.startswith(GZIP_MAGIC):
            return content
    raise Unavailable("the compressed response is damaged or cut short")
