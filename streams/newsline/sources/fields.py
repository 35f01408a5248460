"""Finds an Article's fields under the names that other tools give them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache

from newsline_models.errors import InputError

# The accepted names for each field, normalised by `fold`. The first one with a value is used.
NAMES = {
    "id": ("id", "articleid", "docid", "uri", "storiesid", "guid"),
    "title": ("title", "headline"),
    "text": (
        *("text", "maintext", "articlebody", "body", "fulltext", "articletext", "bodytext"),
        *("contenttext", "contenthtml", "content", "description", "summary"),
    ),
    "url": ("url", "link", "weburl"),
    "source": ("source", "sourcename", "sourcedomain", "medianame", "publisher", "domain"),
    "published": (
        *("published", "datepublish", "publishedat", "datetimepub", "publishdate"),
        *("datepublished", "publisheddate", "publicationdate", "pubdate", "date"),
        *("providerpublishtime", "timepublished", "publishedutc", "datetime", "seendate"),
    ),
    "updated": ("updated", "datemodify", "datemodified", "updatedat", "modified"),
    "partial": ("partial",),
}
HTML_NAMES = ("contenthtml",)
TEASER_NAMES = ("description", "summary")
NESTED = (list, dict, bool)
DATE_NAME = re.compile("date|time|day|created|posted|issued|publish|when|^ts$|^dt$")
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
NOT_IN_NAME = re.compile(r"[\W_]+")

Found = dict[str, tuple[str, object]]


@lru_cache(maxsize=1024)
def fold(name: object) -> str:
    """Normalises a name, so that `Published At`, `published_at` and `publishedAt` are equal."""
    return NOT_IN_NAME.sub("", str(name)).casefold()


def find_fields(record: Mapping[str, object], mapping: Mapping[str, str]) -> Found:
    """Maps each Article field that has a value to (the record's normalised name, the value)."""
    values = _by_folded_name(record)
    if "datetime" in values and "datetimepub" in map(fold, record):
        del values["datetime"]  # beside the other, it is the time of Event Registry's crawl
    if isinstance(content := values.get("content"), Mapping) and "title" not in values:
        values = _from_yahoo(_by_folded_name(content)) | values
    mapped = {fold(name) for name in mapping.values()}
    found: Found = {}
    for field, names in NAMES.items():
        if field in mapping:
            if not is_blank(value := _follow(values, mapping[field])):
                found[field] = fold(mapping[field]), value
            continue
        for name in names:
            # Under an alternative name, a list, object or boolean probably means something else.
            usable = name == field or not isinstance(values.get(name), NESTED)
            if name in values and name not in mapped and usable:
                found[field] = name, values[name]
                break
    if "source" not in found and isinstance(values.get("publisher"), Mapping):  # schema.org
        found["source"] = "publisher", values["publisher"]
    return found


def _from_yahoo(content: dict[str, object]) -> dict[str, object]:
    """yfinance puts an item's fields under `content`."""
    nested = {"url": "canonicalUrl.url", "source": "provider.displayName"}
    found = {name: _follow(content, path) for name, path in nested.items()}
    return content | {name: value for name, value in found.items() if value}


def date_like(record: Mapping[str, object], depth: int = 2) -> Iterator[tuple[str, object]]:
    """Yields the fields that might hold a date, by their names as `--field` takes them."""
    for name, value in record.items():
        if isinstance(value, Mapping) and depth > 1:
            yield from ((f"{name}.{inner}", one) for inner, one in date_like(value, depth - 1))
        elif (
            DATE_NAME.search(fold(name))
            or isinstance(value, date)
            or ISO_DAY.match(str(value)[:10])
        ):
            yield str(name), value


def named_fields(header: Iterable[str], mapping: Mapping[str, str]) -> set[str]:
    """The fields that a table with these columns has."""
    return set(find_fields(dict.fromkeys(header, "value"), mapping))


def check_mapping(mapping: Mapping[str, str]) -> None:
    for field, name in mapping.items():
        if field not in NAMES:
            raise InputError(f"an article has no field {field!r}; choose from {', '.join(NAMES)}")
        if not name.strip():
            raise InputError(f"give your input's name for `{field}`, as in {field}=story")


def is_blank(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)  # pandas' null
    return value is None or (isinstance(value, str) and not value)


def _by_folded_name(record: Mapping[str, object]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, value in record.items():
        # If names collide, as `id` and `_id` do, the one already in normal form wins.
        if not is_blank(value) and (fold(name) not in values or name == fold(name)):
            values[fold(name)] = value
    return values


def _follow(values: dict[str, object], path: str) -> object:
    """`meta.date` is a column of that name, or else `date` inside `meta`."""
    if fold(path) in values:
        return values[fold(path)]
    outer, dot, rest = path.partition(".")
    inner = values.get(fold(outer))
    return _follow(_by_folded_name(inner), rest) if dot and isinstance(inner, Mapping) else None
