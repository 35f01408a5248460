"""Reads articles from the pages of a WARC crawl, with one page in memory at a time."""

from __future__ import annotations

import io
import logging
from collections.abc import Iterator
from typing import IO, Any

from newsline.sources.allowance import MAX_LAYERS
from newsline.sources.content_encodings import decoded
from newsline.sources.dialect import Dialect
from newsline.sources.opening import Reading
from newsline.sources.pages.reading import MAX_PAGE_BYTES, page_articles
from newsline_models.errors import InputError

logger = logging.getLogger(__name__)


def read_warc(content: IO[bytes], name: str, dialect: Dialect) -> Iterator[Reading]:
    """`WARC-Date` is the time of the crawl, so it is never used as the publication date."""
    from warcio.archiveiterator import WARCIterator
    from warcio.exceptions import ArchiveLoadFailed

    pages = skipped = number = 0
    try:
        for number, record in enumerate(WARCIterator(content), start=1):
            if record.rec_type not in ("response", "resource"):
                continue
            if content_type := _page_type(record):
                pages += 1
                yield from _page(record, content_type, f"{name}, record {number}", dialect)
            else:
                skipped += 1
    except (ArchiveLoadFailed, AttributeError) as error:  # AttributeError: a header is missing
        raise InputError(f"not readable as WARC after record {number}") from error
    if not pages and not skipped:
        raise InputError(
            "it holds no fetched page; it may be a WET or WAT file, or have converted line endings"
        )
    if skipped:
        logger.warning("%s: skipped %d redirect(s), error(s) or other non-pages", name, skipped)


def _page_type(record: Any) -> str | None:
    headers = record.http_headers
    if headers and headers.get_statuscode() != "200":
        return None
    content_type = str((headers or record.rec_headers).get_header("Content-Type") or "text/html")
    return content_type if "html" in content_type.lower() else None


def _page(record: Any, content_type: str, where: str, dialect: Dialect) -> list[Reading]:
    url = record.rec_headers.get_header("WARC-Target-URI") or ""
    try:
        return [*page_articles(_content(record), url, content_type, dialect=dialect)]
    except InputError as error:
        return [InputError(f"{where} ({url[:200]}): {error}")]


def _content(record: Any) -> bytes:
    """warcio's own `content_stream` passes on what it cannot decode, and has no limit."""
    from warcio.bufferedreaders import ChunkedDataReader

    encodings = [*_listed(record, "content-encoding"), *_listed(record, "transfer-encoding")]
    content: bytes = record.raw_stream.read(MAX_PAGE_BYTES + 1)
    if len(content) <= MAX_PAGE_BYTES and _is_cut_off(record):
        raise InputError("the file ends in the middle of it")
    for encoding in reversed(encodings):
        if len(content) > MAX_PAGE_BYTES:
            break
        if encoding == "chunked":
            content = ChunkedDataReader(io.BytesIO(content)).read()
        else:
            content = decoded(content, encoding, MAX_PAGE_BYTES + 1)
    if len(content) > MAX_PAGE_BYTES:
        raise InputError(f"the page is over the limit of {MAX_PAGE_BYTES // 2**20} MB")
    return content


def _listed(record: Any, header: str) -> list[str]:
    headers = record.http_headers.headers if record.http_headers else []
    written = ",".join(value for name, value in headers if name.lower() == header)
    if len(names := written.lower().replace(",", " ").split()) > MAX_LAYERS:
        raise InputError(f"it has over {MAX_LAYERS} encodings")
    return names


def _is_cut_off(record: Any) -> bool:
    return bool(getattr(record.raw_stream, "limit", 0)) and not record.raw_stream.read(1)
