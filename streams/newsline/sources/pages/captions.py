"""Finds the captions and credits of a page's pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from newsline.sources.pages.lines import PAST_TENSE, Layout, Line

MAX_CHARACTERS = 400
MAX_LINES = 3
CAPTION_NAME = re.compile(r"\b(?:caption|cutline|(?:photo|image|img|media) (?:credit|desc\w*))\b")
PICTURE_NAME = re.compile(
    r"(?<!has )(?<!with )\b(?:figure|gallery|image|img|photo|pic|picture|slide|thumb\w*)s?\b"
)
# These also name blocks that set a story's paragraph beside a picture.
MEDIA_NAME = re.compile(r"\b(?:credit|hero|media|video|visual)\b")
LINE_NAME = re.compile(r"\b(?:cap|credit|image|img|legend|photo|pic|picture)\b")
POINTS_AT_PICTURE = re.compile(
    r"[(,] ?(?:pictured|left|right|cent(?:re|er)|above)\b[^.]{0,20}[),]|©|\. \([A-Z][^().]{2,40}\)$"
)
PICTURE = r"(?:File )?(?:Photo(?:graph)?s?|Pictures?|Images?|Illustration|Credit|PHOTO|IMAGE)"
CREDIT = re.compile(
    rf"(?:^|[.!?”] |[(\[|/–—] ?){PICTURE}(?: [Cc]redit)?(?: ?[:/]| by| courtesy(?: of)?) ?"
    r"(?:[A-Z©][^\s]*|of|the|for|via|and|[/|&])(?: (?:[A-Z][^\s]*|of|the|for|via|and|[/|&])){0,8}$"
    r"|\([^()]{0,60}(?:\bPhoto ?/|[/,] ?(?:Getty Images|AP|AFP|Reuters))[^()]{0,60}\)$"
    r"|(?:/|via |\. )Getty Images$|\bREUTERS/\w"
    r"|^(?:(?i:pictured|file photo|caption)(?: above| below)?|Photo|Picture|Image)"
    r"(?::| [-–—]) ?[^a-z ]"
)


def captions(layout: Layout) -> Iterator[Line]:
    for element in layout.spans:
        if element.tag == "figcaption":
            yield from layout.inside(element)
    for line in layout.lines:
        if len(line.text) > MAX_CHARACTERS or line is layout.headline:
            continue
        if CREDIT.search(line.text) or _is_named(line, layout):
            yield line
        if line.image is not None:
            yield from _under_picture(line, layout)


def _is_named(line: Line, layout: Layout) -> bool:
    blocks = (one for one in islice(layout.around(line), 3) if len(layout.spans[one]) <= MAX_LINES)
    inline = [] if line.plain else [line.pieces[0][0]]
    return any(CAPTION_NAME.search(layout.names(one)) for one in (*inline, *blocks))


def _under_picture(line: Line, layout: Layout) -> list[Line]:
    """Returns the text of a small block that holds the picture and nothing of the story."""
    if line.is_heading:
        return []
    frame = next((one for one in line.image.iterancestors() if one in layout.spans), None)
    is_told = bool(PAST_TENSE.search(line.text))
    if frame is None or not _is_frame(frame, line, layout):
        is_marked = _is_slanted(line) or LINE_NAME.search(layout.names(line.block))
        is_alone = len(layout.spans[line.block]) == 1 or _is_slanted(line)
        return [line] if is_marked and is_alone and not is_told else []
    lines = layout.inside(frame)
    names = f"{layout.names(frame)} {layout.names(line.block)}"
    if frame.tag == "figure" or (PICTURE_NAME.search(names) and _prose(lines) <= 1):
        return lines
    if POINTS_AT_PICTURE.search(line.text):
        return [line]
    if not line.plain and (frame is line.block or _is_slanted(line)) and frame.tag != "p":
        return [line]
    is_apart = frame.tag != "p" and frame is not line.block and line.number == lines[0].number
    if _prose(lines) > 1 or is_told or "“" in line.text or '"' in line.text:
        return []
    if MEDIA_NAME.search(names) or _is_slanted(line):
        return lines
    return (
        [line] if is_apart and frame.tag in ("div", "table", "tbody") and line.words <= 25 else []
    )


def _is_frame(frame: Any, line: Line, layout: Layout) -> bool:
    return (
        len(layout.spans[frame]) <= MAX_LINES
        and (frame.tag == "figure" or frame.find("figcaption") is None)
        and layout.holds(frame, line)
        and frame.tag not in ("article", "body", "li", "main", "td")
        and not any(
            one.is_heading or len(one.text) > MAX_CHARACTERS or one.block.tag == "blockquote"
            for one in layout.inside(frame)
        )
    )


def _is_slanted(line: Line) -> bool:
    return not line.plain and line.pieces[0][0].tag in ("cite", "em", "i", "small")


def _prose(lines: list[Line]) -> int:
    return sum(line.is_prose for line in lines)
