"""Detects a file's format from its start. The suffix only breaks ties, since a pipe has none."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal

from newsline.sources.documents.mail import is_mail, is_mbox
from newsline.sources.documents.markdown import has_front_matter
from newsline.sources.office import OLD_OR_ENCRYPTED, OLD_START
from newsline.sources.opening import Opened
from newsline.sources.tables import find_header
from newsline_models.errors import InputError

Format = Literal[
    "lines", "json", "table", "text", "page", "feed", "timeml", "warc",
    "zip", "parquet", "pdf", "rtf", "mail", "mbox", "markdown",
]  # fmt: skip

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
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    # These are known by their content alone. A .doc or .xls file is often RTF, HTML or CSV.
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".parquet", ".docx", ".doc", ".rtf", ".pdf")),
    **dict.fromkeys((".eml", ".mbox", ".zip")),
}
NEVER_TEXT = (".xlsx", ".xlsm", ".xls", ".parquet", ".docx", ".pdf", ".zip")
BY_START: dict[Format, re.Pattern[bytes]] = {
    "zip": re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    "parquet": re.compile(rb"PAR1|PARE.{0,64}[\x00-\x08]", re.DOTALL),  # PARE is encrypted
    "pdf": re.compile(rb"\s*%PDF-"),
    "rtf": re.compile(rb"\s*\{\\rtf"),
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
HEADING = re.compile(r"# \S.*\n\s*\n")
CONTROL = re.compile(r"[\x00-\x08]")
MAX_STRAY_CONTROLS = 3  # in the first kilobyte


def format_of(opened: Opened, suffix: str, mapping: Mapping[str, str]) -> Format:
    for form, start in BY_START.items():
        if start.match(opened.start):
            return form
    if suffix == ".pdf" and b"%PDF-" in opened.start[:1024]:
        return "pdf"
    if opened.start.startswith(OLD_START):
        raise InputError(OLD_OR_ENCRYPTED)
    form = _text_format(opened.head, BY_SUFFIX.get(suffix), mapping)
    if form == "text" and suffix in NEVER_TEXT:
        raise InputError(f"it is damaged, or not a {suffix} file")
    return form


def _text_format(head: str, named: Format | None, mapping: Mapping[str, str]) -> Format:
    if head.startswith("WARC/"):
        return "warc"
    if JSON_START.match(head):
        return _json_format(head, named)
    if head.startswith("<") and named != "markdown":
        return _markup_format(head, named)
    if is_mbox(head):
        return "mbox"
    if is_mail(head):
        return "mail"
    if len(CONTROL.findall(head, 0, 1024)) > MAX_STRAY_CONTROLS:
        raise InputError(
            "it is not text, or is damaged; unpack it, or save it as CSV, JSON Lines or text"
        )
    if named not in (None, "text"):
        return "lines" if named == "json" and OBJECT_LINE.search(head) else named
    if has_front_matter(head):
        return "markdown"
    if (header := find_header(head, mapping)) and header.is_certain:
        return "table"
    if not named and (head.startswith("{") or OBJECT_LINE.search(head)):
        return "lines"
    return "markdown" if not named and HEADING.match(head) else "text"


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
