"""What the text exports of news databases have in common: their landmarks and wrapped lines."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
DAY = rf"{MONTH} \d\d?,? \d{{4}}|\d\d? {MONTH},? \d{{4}}|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}}"
# A magazine may give only a month or a season. That marks the line, but is not a date.
DATE_LINE = re.compile(
    rf"(?:{WEEKDAY},? )?(?:(?P<day>{DAY})|(?:{MONTH}|Spring|Summer|Autumn|Fall|Winter),? \d{{4}})"
    rf"(?:,? (?:{WEEKDAY}|\d\d?:\d\d|.{{0,40}}(?:Edition|cycle|Final)).{{0,80}})?,?",
    re.IGNORECASE,
)
COPYRIGHT = re.compile(
    r"©|\(c\)\s|Copyright\b.{0,80}?(?:\d{4}|©)|.{0,200}\bAll rights reserved\.?$", re.IGNORECASE
)
DOCUMENT_NUMBER = re.compile(
    r"(?:FOCUS - )?[\d,]+ of [\d,]+ DOCUMENTS?|Document \d+ of \d+", re.IGNORECASE
)
END_OF_DOCUMENT = re.compile(r"End of Document", re.IGNORECASE)
WORD_COUNT = re.compile(r"\d[\d,.]* words?", re.IGNORECASE)
ACCESSION = re.compile(r"Document (?=[A-Za-z]*\d)[A-Za-z0-9]{6,30}")
LABEL = re.compile(r"([A-Z][A-Za-z-]{2,24}(?: [A-Z][A-Za-z]{1,12})?):(?:\s|$)")
CODES = "SE|CLM|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|ART|CT|RF|CO|IN|NS|RE|IPC|IPD|PUB|AN"
CODED = re.compile(rf"({CODES})(:?\s+|:?$)")
WHOLE_LANDMARKS = (
    *(DOCUMENT_NUMBER, END_OF_DOCUMENT, WORD_COUNT, ACCESSION),
    re.compile(r"Body|Classification|Graphic"),
)
LEADING_LANDMARK = re.compile(
    rf"(?:{CODES})(?:\t|  |$)|(?:HD|WC|PD|SN|SC|LA|CY|LP|TD) |BY (?![A-Z]+ [a-z])"
    r"|AN Document |©|Copyright \d{{4}}"
    r"|(?i:load-date|length|section|byline|dateline|highlight|language):"
)
SENTENCE_END = re.compile(r"[.!?:][\"”’')\]]*$")
WRAPPED_WIDTHS = range(40, 135)


@dataclass(frozen=True)
class Clipping:
    """One article of an export."""

    title: str
    source: str
    day: str
    paragraphs: list[str]


def is_landmark(line: str) -> bool:
    """Whether an export's structure needs this line to stay a line of its own."""
    return any(pattern.fullmatch(line) for pattern in WHOLE_LANDMARKS)


def starts_part(line: str) -> bool:
    return is_landmark(line) or bool(LEADING_LANDMARK.match(line))


def date_line(line: str) -> re.Match[str] | None:
    return DATE_LINE.fullmatch(" ".join(line.split()))


def day_in(line: str) -> str:
    return (found["day"] or "") if (found := date_line(line)) else ""


def logical_lines(text: str) -> list[str]:
    """Returns each heading, field and paragraph as one line, even if the text was wrapped."""
    lines = [line.strip() for line in text.replace("\xa0", " ").replace("\ufeff", "").splitlines()]
    widths = [
        len(line)
        for line, following in pairwise(lines)
        if following[:1].islower() and len(line) >= WRAPPED_WIDTHS.start
    ]
    is_wrapped = 2 * sum(width in WRAPPED_WIDTHS for width in widths) > len(widths)
    width = max(one for one in widths if one in WRAPPED_WIDTHS) if is_wrapped else 0
    joined: list[list[str]] = []
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if line and before and width and _continues(before, line, after, width):
            joined[-1].append("" if re.search(r"\w-$", before[-2:]) else " ")
            joined[-1].append(line)
        elif line:
            joined.append([line])
    return ["".join(parts) for parts in joined]


def _continues(before: str, line: str, after: str, width: int) -> bool:
    if starts_part(line) or is_landmark(before) or len(before) >= WRAPPED_WIDTHS.stop:
        return False
    is_full = len(before) + 1 + len(line.split()[0]) > width
    if line[0].islower():
        return is_full or len(before) > width / 2
    return is_full and not date_line(after)  # the source's name, under a long headline
