"""Reads a Markdown file as one article, with the fields in its front matter."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from newsline.sources.dialect import Dialect
from newsline.sources.fields import NAMES, find_fields, fold
from newsline.sources.markup import plain_text
from newsline.sources.plain import plain_fields
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

if TYPE_CHECKING:
    from markdown_it.token import Token

FENCED = re.compile(r"(---|\+\+\+)[ \t]*\n((?:.*\n){0,1000}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)")
UNFENCED = re.compile(r"(?=(?i:title): )()((?:\w+: .*\n)+)\n")  # Pelican and MultiMarkdown
PAIR = re.compile(r"^([\w-]+)[ \t]*[:=][ \t]*(.*)", re.MULTILINE)
OTHER_NAMES = {"lastmod": "updated", "lastmodifiedat": "updated", "canonicalurl": "url"}
# Footnote marks, Hugo's shortcodes, Liquid's tags and kramdown's attributes.
EXTENSIONS = re.compile(r"\[\^\w+\]:?|\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}|\{[:#][^{}]*\}")
LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
MAX_CHARACTERS = 5 * MAX_ARTICLE_CHARACTERS  # the parser needs far more memory than the text


def has_front_matter(head: str) -> bool:
    fenced = FENCED.match(head)
    known = {name for names in NAMES.values() for name in names}
    return bool(fenced and any(fold(name) in known for name, _ in PAIR.findall(fenced[2])))


def read_markdown(text: str, default_id: str, dialect: Dialect) -> Article:
    from markdown_it import MarkdownIt

    text = re.sub(r"\(data:[^()\s]+\)", "()", text).lstrip()  # embedded pictures
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"it has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}")
    stated: dict[str, object] = {}
    if (front := FENCED.match(text) or UNFENCED.match(text)) and PAIR.search(front[2]):
        stated, text = _stated(front[1], front[2]), text[front.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(EXTENSIONS.sub("", text).replace("\0", " "))
    body = "\n\n".join(filter(None, _paragraphs(tokens)))
    has_heading = bool(tokens) and tokens[0].type == "heading_open"
    fields = plain_fields(body, dialect, has_title=has_heading)
    if title := str(stated.get("title", "")):
        is_repeated = fold(fields.get("title", "")) == fold(title)
        if not is_repeated and not (has_heading and tokens[0].tag == "h1"):
            fields = {"text": body} if "title" in fields else fields
    return article_from_fields(fields | stated, default_id, dialect.unmapped())


def _stated(fence: str, written: str) -> dict[str, object]:
    import yaml

    try:
        # BaseLoader keeps values as written, so that the title "No" is not taken for false.
        found = tomllib.loads(written) if fence == "+++" else yaml.load(written, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):  # typed by hand, as in `title: Norvex: a history`
        found = {name: value.strip().strip("\"'") for name, value in PAIR.findall(written)}
    values = {
        OTHER_NAMES.get(fold(name), name): str(value).strip()
        for name, value in found.items()
        # In Jekyll, `published: true` means that the post is not a draft.
        if not isinstance(value, list | dict) and str(value).lower() not in ("true", "false", "~")
    }
    return {name: value for name, (_, value) in find_fields(values, {}).items() if name != "text"}


def _paragraphs(tokens: list[Token]) -> Iterator[str]:
    """Code blocks and pictures are left out."""
    cells: list[str] | None = None
    for token in tokens:
        if token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            yield " ".join(filter(None, cells or []))
            cells = None
        elif token.type == "inline" and cells is not None:
            cells.append(_inline(token))
        elif token.type == "inline":
            yield _inline(token)
        elif token.type == "html_block":
            yield plain_text(f"<div>{token.content}</div>")
        elif token.type == "code_block":  # in news, only a paragraph that was indented
            yield token.content.strip()


def _inline(token: Token) -> str:
    parts = []
    for child in token.children or []:
        if child.type in ("text", "code_inline"):
            parts.append(child.content)
        elif child.type in ("softbreak", "hardbreak") or LINE_BREAK.match(child.content):
            parts.append("\n")
    return "".join(parts).strip()
