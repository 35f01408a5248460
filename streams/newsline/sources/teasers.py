"""Removes the markers that publishers leave where they cut a text off."""

from __future__ import annotations

import re

TAIL_CHARACTERS = 400
CUT_MARK = re.compile(
    r"\[\+?\d+ chars\]$|\[(?:…|\.\.\.)\]$"
    r"|(?:(?<=[.…!?\]”\"])\s|\n)(?:Continue reading|Read more|Read the full (?:story|article))\W*$",
    re.IGNORECASE,
)
BLOG_FOOTER = re.compile(r"\nThe post .+ (?:appeared first|first appeared) on .+$")
CHARACTER_COUNT = re.compile(r"\[\+?\d+ chars\]\s*$")
ELLIPSES = ("…", "...")


def without_count(text: str) -> str:
    """Drops the "[+2019 chars]" of news APIs, whose number would be read as a year."""
    while count := CHARACTER_COUNT.search(text, max(0, len(text) - TAIL_CHARACTERS)):
        text = text[: count.start()].rstrip()
    return text


def without_marks(text: str) -> tuple[str, bool]:
    """Returns a feed item's text without footer or cut marker, and whether it is cut off."""
    if footer := BLOG_FOOTER.search(text, max(0, len(text) - TAIL_CHARACTERS)):
        text = text[: footer.start()].rstrip()
    if mark := CUT_MARK.search(text, max(0, len(text) - TAIL_CHARACTERS)):
        return text[: mark.start()].rstrip(), True
    return text, text.endswith(ELLIPSES)
