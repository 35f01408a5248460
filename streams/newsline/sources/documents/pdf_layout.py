"""Joins the lines of a PDF into paragraphs again, leaving out running headers and footers."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from newsline.sources.documents.hyphens import joined
from newsline.sources.exports.lines import CODED, SENTENCE_END, date_line, is_landmark, starts_part

MARGIN = 0.09  # of the page's height
PAGE_LABEL = re.compile(r"Page \d+ of \d+(?:\s+©.*)?", re.IGNORECASE)
PAGE_NUMBER = re.compile(r"(?:Page |[-–] ?)?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?(?: ?[-–])?", re.I)
NEXIS_FOOTER = re.compile(r".{0,3}About LexisNexis\b.*Privacy Policy.*")
BULLET = re.compile(r"[•◦▪‣●]")


@dataclass(frozen=True)
class Line:
    """Lengths are in points. `first_word` is the width of the first word."""

    text: str
    left: float
    width: float
    first_word: float
    baseline: float
    size: float
    is_bold: bool


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    lines: list[Line]
    has_picture: bool = False


@dataclass(frozen=True)
class _Setting:
    """How the lines within a paragraph are set.

    `leading` is in font sizes. `slack` is the most room that a line leaves although the next word
    would have fitted, as happens in text that was wrapped by counting characters.
    """

    size: float
    width: float
    leading: float
    slack: float


def paragraphs(pages: list[Page]) -> tuple[list[str], bool]:
    """Also returns whether the first paragraph is set as a title."""
    size = _body_size([line for page in pages for line in page.lines])
    lines = _without_margins(pages, size)
    if not lines:
        return [], False
    setting = _setting(lines, max(page.width for page in pages), size)
    found = [[lines[0].text]]
    for (before, line), after in zip(pairwise(lines), [*lines[2:], None], strict=False):
        if _continues(before, line, after, setting):
            found[-1].append(line.text)
        else:
            found.append([line.text])
    texts = [_spaced(text) for text in joined(found)]
    return texts, lines[0].size > 1.15 * size


def _spaced(text: str) -> str:
    """Wide gaps come from justification, except after a field's code."""
    code = CODED.match(text)
    kept = code.end() if code else 0
    return text[:kept] + " ".join(text[kept:].split())


def _body_size(lines: list[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def _without_margins(pages: list[Page], size: float) -> list[Line]:
    margins = [_in_margins(page, size) for page in pages]
    repeats = Counter(
        key for number, lines in enumerate(margins, 1) for key in {_key(n, number) for n in lines}
    )
    kept: list[Line] = []
    earlier: set[str] = set()
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True), start=1):
        for line in page.lines:
            text = " ".join(line.text.split())
            is_running = (
                line in margin
                and (
                    line.size < 0.9 * size
                    or PAGE_NUMBER.fullmatch(text)
                    or (line.size <= size and repeats[_key(line, number)] > max(1, len(pages) / 3))
                    # Nexis repeats the headline, perhaps cut short, above the story's later pages.
                    or (text[:30] in earlier and any(PAGE_LABEL.search(one.text) for one in margin))
                )
            )
            if not (is_running or PAGE_LABEL.fullmatch(text) or NEXIS_FOOTER.fullmatch(text)):
                kept.append(line)
                if line.size > size or line.is_bold:
                    earlier.add(text[:30])
            if is_landmark(text) and text.lower().startswith(("end of", "document")):
                earlier.clear()
    return kept


def _in_margins(page: Page, size: float) -> list[Line]:
    """The lines near the top and bottom that stand apart from the rest."""
    found: list[Line] = []
    downwards = sorted(page.lines, key=lambda line: -line.baseline)
    for lines in (downwards, downwards[::-1]):
        for n, (line, inner) in enumerate(pairwise(lines[:5])):
            is_outer = min(line.baseline, page.height - line.baseline) < MARGIN * page.height
            if not is_outer and not (n == 0 and PAGE_NUMBER.fullmatch(line.text)):
                break
            is_source = line.size >= 0.9 * size and date_line(inner.text) and lines is downwards
            if is_landmark(line.text) or is_source or line.size > 1.15 * size:
                break
            is_smaller = line.size < 0.9 * min(size, inner.size)
            if is_smaller or abs(line.baseline - inner.baseline) > 1.9 * line.size:
                found += lines[: n + 1]
    return [line for line in found if not starts_part(line.text) or PAGE_LABEL.search(line.text)]


def _key(line: Line, page_number: int) -> tuple[str, int]:
    return re.sub(rf"\b{page_number}\b", "", line.text, count=1), round(line.baseline)


def _setting(lines: list[Line], page_width: float, size: float) -> _Setting:
    """Measures it from lines that surely go on: those that stop in the middle of a sentence."""
    wrapped = [
        (before, line)
        for before, line in pairwise(lines)
        if line.text[0].islower()
        and before.size == line.size == size
        and before.text.count(" ") > 2
        and not SENTENCE_END.search(before.text)
    ]
    if not wrapped:
        width = page_width - 2 * min(line.left for line in lines)
        return _Setting(size, max(width, *(line.width for line in lines)), 1.5, 0.1 * width)
    width = max(before.width for before, _ in wrapped)
    steps = [(before.baseline - line.baseline) / size for before, line in wrapped]
    rooms = [_room(before, line, width) for before, line in wrapped]
    return _Setting(
        size,
        width,
        median([step for step in steps if step > 0] or [1.5]),
        max([0.0, *(room for room in rooms if room < width / 4)]),
    )


def _room(before: Line, line: Line, width: float) -> float:
    """What would be left of the line if it had taken the next word."""
    return width - before.width - line.first_word - before.size / 3


def _continues(before: Line, line: Line, after: Line | None, setting: _Setting) -> bool:
    if abs(before.size - line.size) > 0.1 * line.size or BULLET.match(line.text):
        return False
    if starts_part(line.text) or is_landmark(before.text):
        return False
    is_open = not SENTENCE_END.search(before.text)
    room = _room(before, line, setting.width)
    step = (before.baseline - line.baseline) / line.size  # negative at a new page or column
    is_heading = (before.is_bold and line.is_bold) or line.size > 1.15 * setting.size
    if step > setting.leading * (1.3 if is_heading else 1.12):
        return False
    if line.text[0].islower() and is_open:
        return room < setting.width / 2 or before.text.count(" ") > 2
    if before.is_bold != line.is_bold:
        return False
    if after and not is_heading and date_line(after.text) and line.text.count(" ") < 6:
        return False  # the source's name, under a long headline
    if is_open:
        return room < setting.slack + setting.width / 6
    is_indented = (
        step > 0
        and 0.8 * line.size < line.left - before.left
        and (after is None or after.left < line.left - 0.8 * line.size)
    )
    return room <= setting.slack + line.size / 2 and not is_indented
