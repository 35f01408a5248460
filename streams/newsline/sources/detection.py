"""Detects a file's format from its start. The suffix only breaks ties, since a pipe has none."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal

from newsline.sources.tables import find_header
from newsline_models.errors import InputError

Format = Literal["lines", "json", "table", "text", "page", "feed", "timeml", "warc"]

BY_SUFFIX: dict[str, Format | None] = {
    **dict.fromkeys((".jsonl", ".ndjson"), "lines"),
    ".json": "json",
    **dict.fromkeys((".csv", ".tsv"), "table"),
    ".txt": "text",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "page"),
    **dict.fromkeys((".rss", ".atom", ".rdf"), "feed"),
    **dict.fromkeys((".tml", ".timeml"), "timeml"),
    ".xml": None,
    ".warc": "warc",
}
BY_ROOT: dict[str, Format] = {
    **dict.fromkeys(("rss", "feed", "rdf"), "feed"),
    **dict.fromkeys(("html", "head", "body", "meta", "title", "div", "p", "h1"), "page"),
    "timeml": "timeml",
}
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
ROOT = re.compile(r"<(?:!doctype\s+)?(?:\w+:)?(\w+)", re.IGNORECASE)
JSON_FEED = re.compile(r'"version"\s*:\s*"https?:[\\/]+jsonfeed\.org')
JSON_START = re.compile(r'\{\s*["}]|\[\s*[\[{\]]')
LIST_START = re.compile(r'":\s*\[\s*(?:\{|$)')
OBJECT_LINE = re.compile(r'^\{\s*".*\}\s*$', re.MULTILINE)
BINARY = re.compile(r"%PDF-|PK\x03\x04|PAR1|BZh\d")
CONTROL = re.compile(r"[\x00-\x08]")
MAX_STRAY_CONTROLS = 3  # in the first kilobyte
READABLE = "JSON Lines, JSON, CSV, TSV, text, HTML, a feed, TimeML or WARC"


def format_of(head: str, suffix: str, mapping: Mapping[str, str]) -> Format:
    named = BY_SUFFIX.get(suffix)
    if head.startswith("WARC/"):
        return "warc"
    if JSON_START.match(head):
        return _json_format(head, named)
    if head.startswith("<"):
        return _markup_format(head, named)
    if BINARY.match(head) or len(CONTROL.findall(head, 0, 1024)) > MAX_STRAY_CONTROLS:
        raise InputError(f"it is not text; unpack it, or save it as {READABLE}")
    if named not in (None, "text"):
        return "lines" if named == "json" and OBJECT_LINE.search(head) else named
    if (header := find_header(head, mapping)) and header.is_certain:
        return "table"
    return "lines" if not named and (head.startswith("{") or OBJECT_LINE.search(head)) else "text"


def _json_format(head: str, named: Format | None) -> Format:
    if JSON_FEED.search(head):
        return "feed"
    first, ended, rest = head.partition("\n")
    if named == "lines" and first.strip() not in ("{", "[") and not first.startswith("[{"):
        return "lines"
    # Prefer JSON Lines when in doubt, because a broken line then loses only its own record.
    is_object = first.startswith("{") and (first.rstrip().endswith("}") or OBJECT_LINE.match(rest))
    opens_list = first.count("[") > first.count("]") and LIST_START.search(first)
    return "lines" if ended and is_object and not opens_list else "json"


def _markup_format(head: str, named: Format | None) -> Format:
    root = ROOT.search(COMMENT.sub("", head))
    name = root[1].lower() if root else ""
    if name in BY_ROOT:
        return BY_ROOT[name]
    if named:
        return named
    raise InputError(f"it is XML that starts with <{name[:40]}>, not a feed, page or TimeML")
