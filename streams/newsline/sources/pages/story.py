"""Extracts a story's text with trafilatura, and adds what the page holds of it elsewhere."""

from __future__ import annotations

import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from newsline.sources.pages.facts import WRITTEN_DAY
from newsline.sources.pages.lines import (
    PAST_TENSE,
    Layout,
    Line,
    erase,
    kind,
    letters,
    phrases,
    share_in,
)

BODY_NAME = re.compile(r"\b(?:body|content|continu\w+|paywall\w*|premium|rest|story|text)\b")
BIOGRAPHY_NAME = re.compile(r"\b(?:author|contributor|writer) bio")
HIDDEN = re.compile(r"display: ?none")
FILLER = re.compile(
    r"ad(?:vert(?:isement)?)?|sponsored|(?:story|article) continues(?: \w+){0,4}|continue reading"
    r"|read the (?:full|whole) (?:story|article)|(?:copyright )?© ?\d{4}.{0,100}",
    re.IGNORECASE,
)
MAX_REMOVED_FROM_BODY = 200


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: Line | None  # None if the text is not one line of the page


def extract_story(
    tree: Any, layout: Layout, title: str, unwanted: set[Line], pointers: set[Line]
) -> list[Paragraph]:
    """`pointers` stay in the tree, because trafilatura knows a menu by its share of links."""
    erase(unwanted)
    lines = [line for line in layout.lines if line not in unwanted]
    _keep_times(lines)
    found = _located(_extract(tree), lines)
    missed = list(_other_sections(layout, found, unwanted | pointers))
    heading = letters(title)
    kept = {
        one.text: one  # on a short page trafilatura gives the text twice
        for one in _in_order(found, missed)
        if one.line not in pointers
        and letters(one.text) not in ("", heading)
        and not (one.line and one.line is layout.headline and one.line.block.tag == "h1")
        and not (one.line and _is_biography(one.line, layout))
        and not WRITTEN_DAY.fullmatch(one.text)
        and not FILLER.fullmatch(one.text.strip(" -–—.…»›→"))
    }
    return list(kept.values())


def fuller_body(shown: list[Paragraph], body: str, left_out: set[Line]) -> str:
    """Returns the story from schema.org's `articleBody` if that has more of it, else ""."""
    text = "\n\n".join(one.text for one in shown)
    if len(body) <= len(text):
        return ""
    # Publishers make the body from the page, with its captions and links.
    stated = phrases(body)
    strays = [one for one in left_out if one.words > 4 and share_in(one.text, stated) > 0.7]
    for line in sorted(strays, key=lambda one: one.number)[:MAX_REMOVED_FROM_BODY]:
        if line.text not in text:
            body = body.replace(line.text, "")
    stated, known = phrases(body), phrases(text)
    if len(stated - known) < max(6, 0.05 * len(stated)):
        return ""
    is_in_body = [share_in(one.text, stated) > 0.3 for one in shown]
    if not any(is_in_body) and len(body) < 2 * len(text):
        return ""
    first = is_in_body.index(True) if any(is_in_body) else len(shown)
    extra = [
        (number, one.text)
        for number, one in enumerate(shown)
        if not is_in_body[number] and (one.line is None or one.line.is_prose)
    ]
    paragraphs = [
        *(text for number, text in extra if number < first),
        *(" ".join(one.split()) for one in body.split("\n\n")),
        *(text for number, text in extra if number > first),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _extract(tree: Any) -> list[str]:
    # Importing trafilatura imports urllib3's SOCKS module, which warns if PySocks is not installed.
    # The filter stays, because `catch_warnings` is not safe in the poller's threads.
    if "trafilatura" not in sys.modules:
        warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    import trafilatura

    extracted = trafilatura.extract(tree, include_comments=False) or ""
    return [" ".join(line.split()) for line in extracted.splitlines() if line.strip()]


def _is_biography(line: Line, layout: Layout) -> bool:
    small = (one for one in layout.around(line) if len(layout.spans[one]) <= 10)
    return any(BIOGRAPHY_NAME.search(layout.names(one)) for one in small)


def _keep_times(lines: list[Line]) -> None:
    """trafilatura deletes <time> elements, which would take the dates out of sentences."""
    for line in lines:
        for element, _ in line.pieces:
            if element.tag == "time" and (line.is_prose or line.block.tag == "li"):
                element.tag = "span"
                if element.tail and element.tail[0].isalnum():
                    element.tail = f" {element.tail}"


def _located(texts: list[str], lines: list[Line]) -> list[Paragraph]:
    """Pairs each text with its line. A text that is repeated gets the line after the last one."""
    by_letters = defaultdict(list)
    for line in reversed(lines):
        by_letters[letters(line.text)].append(line)
    found, last = [], -1
    for text in texts:
        same = by_letters.get(letters(text), [])
        while len(same) > 1 and same[-1].number <= last:
            same.pop()
        if same:
            last = same[-1].number
            found.append(Paragraph(text, same[-1]))
        else:
            found += (len(texts) <= 3 and _divided(text, lines)) or [Paragraph(text, None)]
    return found


def _divided(text: str, lines: list[Line]) -> list[Paragraph]:
    """trafilatura runs a very short story together with its headline and byline."""
    whole, position, parts = letters(text), 0, []
    for line in lines:
        if (own := letters(line.text)) and whole.startswith(own, position):
            position += len(own)
            parts.append(line)
    if position < len(whole):
        return []
    body = [one for one in parts if not one.is_heading]
    chosen = [one for one in body if one.is_prose or one.block.tag in ("li", "p")] or body or parts
    return [Paragraph(one.text, one) for one in chosen]


def _other_sections(layout: Layout, found: list[Paragraph], unwanted: set[Line]) -> Iterator[Line]:
    """Yields the rest of a body that is in several blocks, as trafilatura reads only one."""
    taken = {one.line for one in found if one.line}
    story = sorted((one for one in taken if one.is_prose), key=lambda one: one.number)
    if not story:
        return
    lead, known = story[0], phrases(" ".join(one.text for one in found))
    start = layout.headline if layout.headline and layout.headline.number < lead.number else lead
    scope = _scope(layout, start, lead)
    kinds = {kind(_section(one)) for one in story}
    body_names = {name for one in story if BODY_NAME.search(name := _first_name(_section(one)))}
    line_kinds = {kind(one.block) for one in story if one.block.get("class")}
    sections = defaultdict(list)
    for line in layout.lines[start.number + 1 :]:
        is_outside = not layout.holds(scope, line)
        if line.number > story[-1].number and line.is_heading and line not in unwanted:
            opens_article = is_outside and any(b.tag == "article" for b in layout.around(line))
            if line.block.tag == "h1" or opens_article:
                break  # the next story
        if line in taken or line in unwanted or line.is_link:
            continue
        is_body = _first_name(_section(line)) in body_names and line.block.tag == "p"
        if (is_body or not layout.is_furniture(line, lead)) and share_in(line.text, known) < 0.5:
            sections[_section(line)].append(line)
    for section, lines in sections.items():
        prose = [one for one in lines if one.is_prose]
        if not prose or section.tag == "figure":
            continue
        is_twin = kind(section) in kinds and bool(section.get("class") or section.tag == "article")
        is_named = bool(BODY_NAME.search(layout.names(section)))
        is_named |= section.get("itemprop") == "articleBody"
        if _is_hidden(section) and not (is_twin or is_named):
            continue
        if not layout.holds(scope, prose[0]) or scope.tag in ("body", "html"):
            gap = prose[0].number - story[-1].number
            between = layout.lines[story[-1].number : prose[0].number] if gap <= 8 else []
            is_told = all(PAST_TENSE.search(one.text) for one in prose[:2])
            goes_on = is_named or (is_told and not any(one.is_heading for one in between))
            is_story = is_twin or (bool(between) and len(prose) > 1 and goes_on)
        else:
            paragraphs = sum(
                one.block.tag == "p"
                or kind(one.block) in line_kinds
                or _first_name(section) in body_names
                for one in prose
            )
            above = layout.lines[max(0, prose[0].number - 4) : prose[0].number]
            is_card = any(one.is_link and one.is_heading for one in above)
            is_story = is_twin or paragraphs > 1 or (paragraphs == 1 and not is_card)
        if is_story:
            story.append(prose[-1])
            yield from (one for one in lines if _is_part(one, prose))


def _scope(layout: Layout, headline: Line, lead: Line) -> Any:
    """The story's <article>, or else the smallest block that has both its headline and its lead."""
    around = [one for one in layout.around(lead) if layout.holds(one, headline)]
    articles = (one for one in around if one.tag == "article")
    wider = (one for one in around if one is not lead.block and one is not _section(lead))
    if headline is not lead and around[0] is not _section(lead):
        return next(articles, around[0])
    return next(articles, next(wider, around[-1]))


def _section(line: Line) -> Any:
    """The block that holds the line together with the paragraphs around it."""
    block = line.block
    if block.tag in ("article", "body", "html", "main", "section"):
        return block
    if block.tag == "div" and (line.pieces[0][0] is not block or block.find("br") is not None):
        return block
    parent = block.getparent()
    return parent.getparent() if parent.tag in ("blockquote", "ol", "ul") else parent


def _first_name(section: Any) -> str:
    return kind(section)[1].partition(" ")[0].replace("_", "-")


def _is_hidden(section: Any) -> bool:
    return "hidden" in section.attrib or bool(HIDDEN.search(section.get("style", "")))


def _is_part(line: Line, prose: list[Line]) -> bool:
    if line.is_heading:
        return line.number < prose[-1].number
    is_between = prose[0].number < line.number < prose[-1].number
    return line.is_prose or line.block.tag == "li" or (line.block.tag == "p" and is_between)


def _in_order(found: list[Paragraph], missed: list[Line]) -> list[Paragraph]:
    placed, number = [(one.number, Paragraph(one.text, one)) for one in missed], -1
    for paragraph in found:
        number = paragraph.line.number if paragraph.line else number
        placed.append((number, paragraph))
    return [paragraph for _, paragraph in sorted(placed, key=lambda pair: pair[0])]
