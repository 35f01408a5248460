"""Tells a list of stories, such as a front page, from a story that is a list."""

from __future__ import annotations

import re
from typing import Any

from newsline.sources.pages.cards import Cards
from newsline.sources.pages.facts import SEPARATOR
from newsline.sources.pages.lines import PAST_TENSE, Line

MAX_BLURB_CHARACTERS = 300
NUMBER = r"(?:\d\d?|three|four|five|six|seven|eight|nine|ten|twelve|twenty)"
LIST_TITLE = re.compile(
    rf"(?:^|: |\b(?:the|these|top|our) ){NUMBER} (?:[\w-]+ ){{0,3}}\w+s\b"
    r"|\b(?:best|ranked|round-?up|briefing|digest|guide|to watch|to know|week in)\b"
)
NEWS_WORDS = re.compile(r"\b(?:said|\w+day|last (?:week|month|night))\b")
SECTION_TITLE = re.compile(
    r"\b(?:news|latest|headlines|stories|articles|archives?|category|tag(?:ged)?|topics?"
    r"|results for|page \d+)\b"
)


def is_index(found: Cards) -> bool:
    """Whether the page is a list of stories, with at most a blurb of its own."""
    layout, facts = found.layout, found.facts
    cards = [
        card
        for card in found.cards
        if card.summary or not layout.is_furniture(card.head, layout.headline)
    ]
    if len(cards) < (3 if found.own else 2):
        return False
    title = re.split(SEPARATOR, facts.title.lower())[0]
    is_section = len(title.split()) <= 2 or bool(SECTION_TITLE.search(title))
    own = found.own
    if is_section and not facts.is_article:  # a blog's front page shows whole posts
        posts = {_article_of(card.head) for card in cards if card.head.is_heading}
        posts -= {None, _article_of(layout.headline) if layout.headline else None}
        own = [line for line in own if len(posts) < 3 or _article_of(line) not in posts]
    blurb = " ".join(line.text for line in own)
    if facts.is_collection and not facts.is_article:
        return len(blurb) < sum(len(line.text) for card in cards for line in card.lines)
    if len(blurb) > MAX_BLURB_CHARACTERS or LIST_TITLE.search(title):
        return False
    if not blurb:
        has_summaries = any(card.summary for card in cards)
        return is_section or (not facts.is_article and has_summaries)
    is_news = PAST_TENSE.search(blurb) and (" " in title or NEWS_WORDS.search(blurb))
    return not facts.is_article and is_section and not is_news


def _article_of(line: Line) -> Any:
    block = line.block
    return block if block.tag == "article" else next(block.iterancestors("article"), None)
