"""Finds what news APIs put where they have no text to give."""

from __future__ import annotations

import re
from collections.abc import Mapping

from newsline.sources.fields import NAMES, fold
from newsline.sources.likeness import content_words

PLACEHOLDER = re.compile(
    r"\s*(?:\[(?:removed|deleted)\]|(?:only available|available only) (?:in|on|for|to|with) "
    r"[\w ,]{0,50}(?:plans?|subscribers|subscriptions?|users))\.?\s*",
    re.IGNORECASE,
)
# The API's crawler met a cookie notice, a robot check or a paywall, and stored its first lines.
NOTICE = re.compile(
    r"\b(?:we and our partners|(?:we|this (?:web)?site) uses? cookies|accept all|skip to \w+"
    r"|your browser"
    r"|enable (?:javascript|js|cookies)|(?:you are|you['’]re) (?:not )?(?:a )?(?:robot|human)"
    r"|(?:subscribe|sign in|log in) to (?:continue|read|unlock))\b",
    re.IGNORECASE,
)
MAX_NOTICE_CHARACTERS = 400
CRAWLED_NAMES = frozenset(NAMES["text"]) - {"text"}


def without_placeholders(record: Mapping[str, object]) -> dict[str, object]:
    title = str(record.get("title") or record.get("headline") or "")
    return {
        name: value for name, value in record.items() if not _is_placeholder(name, value, title)
    }


def _is_placeholder(name: str, value: object, title: str) -> bool:
    if not isinstance(value, str) or len(value) > MAX_NOTICE_CHARACTERS:
        return False
    if title and fold(name) in CRAWLED_NAMES and NOTICE.search(value):
        return not content_words(value) & content_words(title)  # or the story is about such things
    return bool(PLACEHOLDER.fullmatch(value))
