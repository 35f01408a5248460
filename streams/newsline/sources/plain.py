"""Reads a plain text file as one article."""

from __future__ import annotations

import re

from newsline.sources.dialect import Dialect
from newsline.sources.opening import MAX_RECORD_BYTES, NOT_UTF8, TOO_LARGE, UNDECODED, Opened
from newsline.sources.record import article_from_fields
from newsline.sources.times import AmbiguousTime, read_time
from newsline_models.errors import InputError
from newsline_models.records import Article

MAX_TITLE_CHARACTERS = 200
DATE_LABEL = re.compile(r"^(?:date|published)(?: on)?:?\s+", re.IGNORECASE)
SENTENCE_END = re.compile(r"[a-z\d]{2}[.,][\"”]?$")


def read_plain(opened: Opened, default_id: str, dialect: Dialect) -> Article:
    """The text may start with a title, a line that is only a date, or both."""
    text = opened.text().read(MAX_RECORD_BYTES + 1)
    if len(text) > MAX_RECORD_BYTES:
        raise InputError(TOO_LARGE)
    if UNDECODED.search(text):
        raise InputError(NOT_UTF8)
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    published, text = _date_line(text.strip(), dialect)
    title, _, rest = text.partition("\n")
    stands_apart = not rest.partition("\n")[0].strip()
    later, body = ("", rest.strip()) if published else _date_line(rest.strip(), dialect)
    is_title = len(title) <= MAX_TITLE_CHARACTERS and not SENTENCE_END.search(title.strip())
    if body and (later or (is_title and stands_apart)):
        fields = {"title": title.strip(), "text": body, "published": published or later}
    else:
        fields = {"text": text, "published": published}
    return article_from_fields(fields, default_id, dialect.unmapped())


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
