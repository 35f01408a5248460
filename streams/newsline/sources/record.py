"""One record to one article, by the same rules for files, Python values and the topic."""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Mapping
from datetime import date, datetime

import msgspec

from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

# The id, title, url and source are repeated in every mention, so they have a limit of their own.
MAX_LABEL_CHARACTERS = 4096
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
EXTENDED_ISO = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:.*)?")
JSON_TYPES = {
    bool: "true or false",
    dict: "an object",
    float: "a number",
    int: "a number",
    list: "a list",
    str: "a string",
    type(None): "null",
}


def article_from_json(content: bytes, key: bytes | None = None) -> Article:
    """`key` is the Kafka key, which names an article that has no `id`."""
    try:
        # Unlike msgspec, json takes the half of an emoji that is left when a text is cut short.
        fields = json.loads(content.decode("utf-8-sig"), strict=False)
    except UnicodeDecodeError as error:
        raise InputError(f"not UTF-8 text (byte {error.start + 1}); save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"not a JSON object on one line: {error.msg.removesuffix(' at')} "
            f"at character {error.pos + 1}"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            "not readable as JSON: it nests too deeply or has a vast number"
        ) from error
    if not isinstance(fields, dict):
        raise InputError(f"an article is a JSON object, but this is {_type_of(fields)}")
    return article_from_fields(fields, id_from_key(key))


def article_from_fields(fields: Mapping[str, object], default_id: str = "") -> Article:
    """Checks and cleans the fields that an Article has, and ignores the others."""
    url = _string(fields, "url").strip()
    name = _id(fields) or default_id or url
    try:
        title, text = _string(fields, "title"), _string(fields, "text")
        source = _string(fields, "source").strip()
        if not title.strip() and not text.strip():
            raise InputError("it has neither `text` nor `title`")
        _check_length("it", len(title) + len(text), MAX_ARTICLE_CHARACTERS)
        for field, label in {"url": url, "id": name, "title": title, "source": source}.items():
            _check_length(f"its `{field}`", len(label), MAX_LABEL_CHARACTERS)
        published, updated = _time(fields, "published"), _time(fields, "updated")
    except InputError as error:
        raise InputError(f"article {name[:100]!r}: {error}" if name else str(error)) from None
    return Article(
        id=name or _digest(title, text, source, published),
        title=title,
        text=text,
        url=url or None,
        source=source or None,
        published=published,
        updated=updated,
    )


def id_from_key(key: bytes | None) -> str:
    """The article id that a Kafka key stands for; empty where there is no key."""
    return clean_id((key or b"").decode(errors="backslashreplace"))


def clean_id(text: str) -> str:
    return _clean(text).strip()


def _clean(text: str) -> str:
    """One character for one, so that offsets into the user's own copy stay right."""
    return LONE_SURROGATE.sub("\ufffd", text).replace("\0", " ")


def _string(fields: Mapping[str, object], name: str) -> str:
    value = fields.get(name)
    if value is None or (isinstance(value, float) and math.isnan(value)):  # pandas' null
        return ""
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be a string, but is {_type_of(value)}")
    return _clean(value)


def _id(fields: Mapping[str, object]) -> str:
    value = fields.get("id")
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return str(value).removesuffix(".0")
    return _string(fields, "id").strip()


def _time(fields: Mapping[str, object], name: str) -> str | None:
    value = fields.get(name)
    written = value.isoformat() if isinstance(value, date) else _string(fields, name).strip()
    if not written:
        return None
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise InputError(
            f"`{name}` is {written[:60]!r}, but must be ISO 8601, "
            "such as 2025-03-07 or 2025-03-07T09:30:00+01:00"
        ) from None
    if EXTENDED_ISO.fullmatch(written):
        return written
    return moment.isoformat() if len(written) > len("2025-03-07") else moment.date().isoformat()


def _check_length(what: str, length: int, limit: int) -> None:
    if length > limit:
        raise InputError(f"{what} has {length:,} characters, and the limit is {limit:,}")


def _digest(*content: str | None) -> str:
    return hashlib.blake2b(msgspec.json.encode(content), digest_size=12).hexdigest()


def _type_of(value: object) -> str:
    return JSON_TYPES.get(type(value), type(value).__name__)
