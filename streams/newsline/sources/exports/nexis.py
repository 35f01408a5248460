"""Finds the articles in a Nexis export, in the classic layout or that of Nexis Uni."""

from __future__ import annotations

import re
from collections.abc import Iterator

from newsline.sources.exports.lines import (
    COPYRIGHT,
    DOCUMENT_NUMBER,
    END_OF_DOCUMENT,
    LABEL,
    Clipping,
    date_line,
    day_in,
)

HEAD_LABELS = frozenset(
    {"byline", "section", "length", "dateline", "highlight", "source", "distribution", "series"}
    | {"edition", "column", "name", "anchors", "guests", "reporters", "show", "headline"}
)
TAIL_LABELS = frozenset(
    {"load-date", "language", "publication-type", "pub-type", "document-type", "journal-code"}
    | {"subject", "company", "organization", "ticker", "industry", "person", "geographic", "type"}
    | {"country", "state", "city", "region", "url", "graphic", "notes", "correction", "acc-no"}
    | {"correction-date", "contact", "transcript", "product", "publication", "category"}
)
# Whatever follows one of these is not the story, even if it has no label.
STORY_END = re.compile(r"(?:Classification|Graphic)$|GRAPHIC:|(?i:load-date):")
LENGTH = re.compile(r"length:\s*[\d,]+ words", re.IGNORECASE)
EDITION = re.compile(
    r"(?:.{0,50}\b(?:Edition|EDITION)\b(?:[ ,;-]+\w+){0,3}|Correction Appended"
    r"|(?:(?:Final|Late|City|Metro|National|Home|Sports)[ -]*){1,3}|\w{2,7} cycle)"
)
COVER = re.compile(
    r"(?:Date and Time|Job Number|Client/Matter|Search Terms|Search Type|Narrowed by|User Name"
    r"|Content Type|Documents? \(\d+\)|Results for|Page \d+ of \d+)|\d+\.\s|.*-None-|News\t"
)
MAX_HEAD_LINES = 30
MAX_TITLE_CHARACTERS = 400


def is_document_list(text: str) -> bool:
    """Whether this is the cover page alone, which Nexis Uni adds to a zip of single articles."""
    return all(re.search(f"(?m)^{label}:", text) for label in ("Job Number", "Client/Matter"))


def nexis_clippings(lines: list[str]) -> list[Clipping]:
    """Returns nothing if the lines are not such an export."""
    labels = {_label(line) for line in lines}
    has_length = any(LENGTH.match(line) for line in lines)
    has_fields = has_length or "load-date" in labels
    is_ended = any(END_OF_DOCUMENT.fullmatch(line) for line in lines)
    if "Body" in lines and (has_fields or (is_ended and any(map(COPYRIGHT.match, lines)))):
        parts = list(_split(lines, END_OF_DOCUMENT))
        if found := [one for n, part in enumerate(parts) if (one := _uni(part, is_first=not n))]:
            return found
    _cover, *parts = _split(lines, DOCUMENT_NUMBER)
    if parts and (has_fields or any(map(date_line, parts[0][:5]))):
        return [_classic(part) for part in parts if part]
    if is_ended and has_fields:
        return [one for part in _split(lines, END_OF_DOCUMENT) if (one := _uni(part))]
    if has_length and "load-date" in labels:
        return [_classic(lines)]
    return []


def _split(lines: list[str], marker: re.Pattern[str]) -> Iterator[list[str]]:
    part: list[str] = []
    for line in lines:
        if marker.fullmatch(line):
            yield part
            part = []
        else:
            part.append(line)
    yield part


def _label(line: str) -> str:
    return found[1].lower() if (found := LABEL.match(line)) else ""


def _is_head_field(line: str) -> bool:
    """The classic layout writes its labels in capitals, unlike a headline such as "Column: …"."""
    return _label(line) in HEAD_LABELS and line.partition(":")[0].isupper()


def _classic(lines: list[str]) -> Clipping:
    """The order is source, date, edition, headline, fields, story, fields and copyright."""
    dated = next((n for n, line in enumerate(lines[:8]) if date_line(line)), None)
    above = [line for line in lines[: dated or 1] if not COPYRIGHT.match(line)]
    rest = lines[(dated or 0) + 1 :]
    while len(rest) > 1 and (EDITION.fullmatch(rest[0]) or COPYRIGHT.match(rest[0])):
        if _is_head_field(rest[1]) and len(rest[0].split()) > 4:
            break  # a headline with the word "Edition"
        rest = rest[1:]
    first = next((n for n, line in enumerate(rest[:5]) if _is_head_field(line)), 1)
    titles = [line for line in rest[:first] if len(line) <= MAX_TITLE_CHARACTERS]
    rest = rest[len(titles) :]
    start = next((n for n, line in enumerate(rest[:MAX_HEAD_LINES]) if LENGTH.match(line)), 0)
    while start < len(rest) and (_is_head_field(rest[start]) or rest[start] == "BODY:"):
        start += 1
    titles += [line.partition(":")[2] for line in rest[:start] if _label(line) == "headline"]
    story = _story([line.removeprefix("BODY:") for line in rest[start:]])
    day = "" if dated is None else day_in(lines[dated])
    return Clipping(" ".join(titles), above[0] if above and dated != 0 else "", day, story)


def _uni(lines: list[str], *, is_first: bool = True) -> Clipping | None:
    """The order is headline, source, date, copyright, fields, "Body", story and fields."""
    lengths = [n for n, line in enumerate(lines) if LENGTH.match(line)]
    if "Body" in lines:
        start = lines.index("Body") + 1
    elif lengths:
        start = lengths[0]
        while start < len(lines) and _label(lines[start]) in HEAD_LABELS:
            start += 1
    else:
        return None
    head = lines[max(start - MAX_HEAD_LINES, 0) : start]
    dated = max((n for n, line in enumerate(head) if date_line(line)), default=None)
    if dated is None:
        ends = (n for n, line in enumerate(head) if COPYRIGHT.match(line) or LENGTH.match(line))
        above = head[: next(ends, len(head) - 1)]
        above = above[:-1] if len(above) > 2 and re.search(r"\d{4}", above[-1]) else above
    else:
        above = head[:dated]
    titles, source = (above[:-1], above[-1]) if len(above) > 1 else (above, "")
    if is_first and any(map(COVER.match, titles)):
        titles = titles[-1:]
    # A page's running header repeats the headline.
    title = " ".join(dict.fromkeys(titles[-3:]))
    return Clipping(
        title, source, "" if dated is None else day_in(head[dated]), _story(lines[start:])
    )


def _story(lines: list[str]) -> list[str]:
    end = next((n for n, line in enumerate(lines) if STORY_END.match(line)), len(lines))
    while end and (_label(lines[end - 1]) in TAIL_LABELS or COPYRIGHT.match(lines[end - 1])):
        end -= 1
    return lines[:end]
