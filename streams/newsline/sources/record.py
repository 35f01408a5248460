"""Converts one record to an article, by the same rules for files, Python values and Kafka."""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Mapping

import msgspec

from newsline.sources.dialect import Dialect
from newsline.sources.fields import HTML_NAMES, TEASER_NAMES, Found, date_like, find_fields, fold
from newsline.sources.headlines import without_publisher, without_spacing
from newsline.sources.language import foreign_language
from newsline.sources.markup import TAG, plain_text
from newsline.sources.placeholders import without_placeholders
from newsline.sources.teasers import without_count
from newsline.sources.times import AmbiguousTime, is_plausible, read_time
from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

# The id, title, url and source are repeated in every mention, so they have a limit of their own.
MAX_LABEL_CHARACTERS = 4096
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
NO_TIME = frozenset({"", "-", "n/a", "na", "nan", "nat", "none", "null", "unknown", "\\n"})
REMOVED = "it has only a placeholder where its provider has removed the story"
PROSE_WORDS = 7
ZERO_DAY = "0000-00-00"
NAMES_OF_SOURCE = ("name", "title", "uri")
JSON_TYPES = {
    bool: "true or false",
    dict: "an object",
    float: "a number",
    int: "a number",
    list: "a list",
    str: "a string",
    type(None): "null",
}


def article_from_json(
    content: bytes, key: bytes | None = None, dialect: Dialect | None = None
) -> Article:
    """`key` is the Kafka key, which becomes the id of an article that has no `id`."""
    return article_from_fields(json_object(content), id_from_key(key), dialect)


def json_object(content: bytes) -> dict[str, object]:
    try:
        # Unlike msgspec, json accepts a lone surrogate, as left by a text cut off in an emoji.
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
            "not readable as JSON: it nests too deeply or has a huge number"
        ) from error
    if not isinstance(fields, dict):
        raise InputError(f"an article is a JSON object, but this is {_type_of(fields)}")
    return fields


def article_from_fields(
    fields: Mapping[str, object],
    default_id: str = "",
    dialect: Dialect | None = None,
    *,
    strict_times: bool = True,
) -> Article:
    """Checks and cleans the fields that an Article has, and ignores the others.

    Without `strict_times`, an unreadable time is left out with a warning instead of raising. Users
    can fix their own records, but not a publisher's.
    """
    dialect = dialect or Dialect()
    stated, fields = fields, without_placeholders(fields)
    found = find_fields(fields, dialect.fields)
    url = _string(found, "url").strip()
    name = _id(found) or clean_id(default_id) or url
    try:
        title, source = _string(found, "title"), _source(found)
        text, partial = _text(found)
        if not title.strip() and not text.strip():
            if len(fields) < len(stated) and find_fields(stated, dialect.fields).keys() & {
                "text",
                "title",
            }:
                raise InputError(REMOVED)
            raise InputError(f"it has neither `text` nor `title`{_mapping_hint(fields, found)}")
        _check_length("it", len(title) + len(text), MAX_ARTICLE_CHARACTERS)
        for field, label in {"url": url, "id": name, "title": title, "source": source}.items():
            _check_length(f"its `{field}`", len(label), MAX_LABEL_CHARACTERS)
        is_gdelt = found.get("published", ("",))[0] == "seendate"
        title = without_publisher(without_spacing(title) if is_gdelt else title, source)
        if language := foreign_language(title, text):
            raise InputError(f"it is not English (it reads as {language!r}), so it is skipped")
        published, updated = (
            _time(found, field, name or title or text, dialect, strict=strict_times)
            for field in ("published", "updated")
        )
    except InputError as error:
        raise InputError(f"article {name[:100]!r}: {error}" if name else str(error)) from None
    for field in dialect.fields.keys() - found.keys():
        flaw = f"nothing in `{dialect.fields[field]}`, which is mapped to its `{field}`"
        dialect.remarks.add(flaw, repr((name or title or text)[:100]))
    if not text.strip() and (unknown := _unknown_text(fields, found)):
        flaw = f"no known text field, but prose in `{unknown}` (use --field text={unknown})"
        dialect.remarks.add(flaw, repr((name or title)[:100]))
    if "published" not in found and (unknown := _unknown_date(fields, found)):
        flaw = f"no known date field, but a date in `{unknown}` (use --field published={unknown})"
        dialect.remarks.add(flaw, repr((name or title or text)[:100]))
    return Article(
        id=name or digest(title, text, source, published),
        title=title,
        text=text,
        url=url or None,
        source=source or None,
        published=published,
        updated=updated,
        partial=partial,
    )


def id_from_key(key: bytes | None) -> str:
    """The article id that a Kafka key stands for; empty where there is no key."""
    return clean_id((key or b"").decode(errors="backslashreplace"))


def clean_id(text: str) -> str:
    return _clean(text).strip()


def _clean(text: str) -> str:
    """Replaces characters one for one, so that offsets into the user's own copy stay valid."""
    return LONE_SURROGATE.sub("\ufffd", text).replace("\0", " ")


def _string(found: Found, field: str) -> str:
    _, value = found.get(field, (field, ""))
    if not isinstance(value, str):
        raise InputError(f"`{field}` must be a string, but is {_type_of(value)}")
    return _clean(value)


def _id(found: Found) -> str:
    _, value = found.get("id", ("id", ""))
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return str(value).removesuffix(".0")
    return _string(found, "id").strip()


def _source(found: Found) -> str:
    _, value = found.get("source", ("source", ""))
    if isinstance(value, Mapping):
        names = (value.get(key) for key in NAMES_OF_SOURCE)
        return clean_id(next((name for name in names if name and isinstance(name, str)), ""))
    return _string(found, "source").strip()


def _text(found: Found) -> tuple[str, bool]:
    """Returns the text, and whether it is only part of the article."""
    name, _ = found.get("text", ("text", ""))
    written = _string(found, "text")
    if name in HTML_NAMES or (name != "text" and TAG.search(written)):
        written = plain_text(written)
    text = without_count(written)
    _, flag = found.get("partial", ("partial", False))
    flagged = flag is True or (isinstance(flag, str) and flag.strip().lower() == "true")
    return text, flagged or text != written or name in TEASER_NAMES


def _time(found: Found, field: str, article: str, dialect: Dialect, *, strict: bool) -> str | None:
    _, value = found.get(field, (field, ""))
    written = str(value).strip()
    if written.lower() in NO_TIME or written.startswith(ZERO_DAY):
        return None
    example = f"{written[:60]!r} in {article[:100]!r}"
    try:
        time = read_time(value, dialect.date_order)
    except InputError as error:
        if strict:
            raise InputError(f"`{field}` is {written[:60]!r}, which {error}") from None
        dialect.remarks.add(f"an unreadable `{field}` date, left out", f"{example}, which {error}")
        return None
    if not is_plausible(time):
        dialect.remarks.add(f"an implausible `{field}` date, left out", example)
        return None
    return time


def _unknown_text(fields: Mapping[str, object], found: Found) -> str | None:
    used = {name for name, _ in found.values()}
    unused = {
        name: v for name, v in fields.items() if isinstance(v, str) and fold(name) not in used
    }
    longest = max(unused, key=lambda name: unused[name].count(" "), default=None)
    return str(longest)[:60] if longest and unused[longest].count(" ") >= PROSE_WORDS else None


def _unknown_date(fields: Mapping[str, object], found: Found) -> str | None:
    used = {name for name, _ in found.values()}
    for name, value in date_like(fields):
        try:
            if fold(name) not in used and is_plausible(read_time(value)):
                return name[:60]
        except AmbiguousTime:
            return name[:60]
        except InputError:
            continue
    return None


def _mapping_hint(fields: Mapping[str, object], found: Found) -> str:
    used = {name for name, _ in found.values()}
    others = [
        str(name)[:30]
        for name, value in fields.items()
        if isinstance(value, str | dict) and value and fold(name) not in used
    ]
    return f"; name its text with --field text=NAME ({', '.join(others[:12])})" if others else ""


def _check_length(what: str, length: int, limit: int) -> None:
    if length > limit:
        raise InputError(f"{what} has {length:,} characters, and the limit is {limit:,}")


def digest(*content: str | None) -> str:
    return hashlib.blake2b(msgspec.json.encode(content), digest_size=12).hexdigest()


def _type_of(value: object) -> str:
    return JSON_TYPES.get(type(value), type(value).__name__)
