"""Reads plain text, from a text file or taken out of a document."""

from __future__ import annotations

import logging
import re

from newsline.sources.dialect import Dialect
from newsline.sources.exports.nexis import is_document_list
from newsline.sources.exports.reading import export_articles
from newsline.sources.opening import (
    MAX_RECORD_BYTES,
    NOT_UTF8,
    TOO_LARGE,
    UNDECODED,
    Opened,
    Reading,
)
from newsline.sources.record import article_from_fields
from newsline.sources.times import AmbiguousTime, read_time
from newsline_models.errors import InputError

logger = logging.getLogger(__name__)

MAX_TITLE_CHARACTERS = 200
DATE_LABEL = re.compile(r"^(?:date|published)(?: on)?:?\s+", re.IGNORECASE)
SENTENCE_END = re.compile(r"[a-z\d]{2}[.,][\"”]?$")


def whole_text(opened: Opened) -> str:
    text = opened.text().read(MAX_RECORD_BYTES + 1)
    if len(text) > MAX_RECORD_BYTES:
        raise InputError(TOO_LARGE)
    if UNDECODED.search(text):
        raise InputError(NOT_UTF8)
    return text


def read_prose(
    text: str, name: str, default_id: str, dialect: Dialect, *, has_title: bool = False
) -> list[Reading]:
    """Reads a database's export as its articles, and any other text as one article."""
    if len(text) > MAX_RECORD_BYTES:
        raise InputError(TOO_LARGE)
    if not text.strip():
        raise InputError("it holds no text")
    if exported := export_articles(text, name, dialect):
        return exported
    if is_document_list(text):
        logger.warning("%s: skipped, as it only lists the documents of a Nexis export", name)
        return []
    fields = plain_fields(text, dialect, has_title=has_title)
    return [article_from_fields(fields, default_id, dialect.unmapped())]


def plain_fields(text: str, dialect: Dialect, *, has_title: bool = False) -> dict[str, str]:
    """The text may start with a title, a line that is only a date, or both.

    `has_title` means that the document marks its first line as a heading.
    """
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    published, text = _date_line(text.strip(), dialect)
    title, _, rest = text.partition("\n")
    stands_apart = not rest.partition("\n")[0].strip()
    later, body = ("", rest.strip()) if published else _date_line(rest.strip(), dialect)
    is_title = len(title) <= MAX_TITLE_CHARACTERS and not SENTENCE_END.search(title.strip())
    if body and (later or ((has_title or is_title) and stands_apart)):
        return {"title": title.strip(), "text": body, "published": published or later}
    return {"text": text, "published": published}


def _date_line(text: str, dialect: Dialect) -> tuple[str, str]:
    first, _, rest = text.partition("\n")
    written = DATE_LABEL.sub("", first.strip())
    try:
        read_time(written, dialect.date_order)
    except AmbiguousTime:
        pass  # it is a date; `article_from_fields` then asks for --date-order
    except InputError:
        return "", text
    return written, rest.strip()
