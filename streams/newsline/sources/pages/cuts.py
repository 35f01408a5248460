"""Tells whether a page shows only the start of its story."""

from __future__ import annotations

import re

from newsline.sources.pages.facts import PageFacts
from newsline.sources.pages.lines import Layout, ends_sentence
from newsline.sources.pages.story import Paragraph
from newsline.sources.pages.walls import APPEAL, GATE, Walls

# A longer text is taken to be whole unless the page says otherwise just where it ends.
TEASER_CHARACTERS = 1500
LEAD_CHARACTERS = 400
BREAK = re.compile(r"(?:(?:…|\.\.\.)\]?|,| (?:an?|and|by|for|of|that|the|to|with))$")
MORE_LINK = re.compile(r"continue reading|read the (?:full|whole) (?:story|article)", re.IGNORECASE)
OFFER_OF_ACCESS = re.compile(
    r"\b(?:access|already|subscribers?|members?|subscription|trial)\b", re.IGNORECASE
)


def is_cut(text: str, facts: PageFacts) -> bool:
    """Judges by the text and the page's metadata."""
    if facts.has_next_page or len(text.split()) < facts.word_count / 2:
        return True
    return bool(BREAK.search(text[-12:])) and (facts.is_locked or len(text) < TEASER_CHARACTERS)


def is_withheld(story: list[Paragraph], layout: Layout, facts: PageFacts, walls: Walls) -> bool:
    """Judges by what the page shows around the text. Many locked pages hold their whole story."""
    prose = [one.line for one in story if one.line and one.line.is_prose]
    length = sum(len(one.text) for one in story)
    is_short = length < TEASER_CHARACTERS
    if facts.is_locked and story:
        is_lead = len(prose) <= 2 and length < LEAD_CHARACTERS
        if is_lead or (is_short and story[-1].line in prose and not ends_sentence(story[-1].text)):
            return True
    if not prose:
        return bool(walls.of(GATE))
    last = max(one.number for one in prose)
    for gate in walls.of(GATE):
        if gate.number > last:
            if is_short or gate.number - last <= 8:
                return True
        elif length < LEAD_CHARACTERS or (len(prose) > 1 and gate.number > prose[-2].number):
            return True
    following = layout.lines[last + 1 : last + 5]
    if any(walls.proofs.get(one) is APPEAL for one in following):
        is_offer = any(OFFER_OF_ACCESS.search(one.text) for one in following)
        if is_offer and (length < LEAD_CHARACTERS or (is_short and facts.is_locked)):
            return True
    return is_short and any(
        MORE_LINK.fullmatch(one.linked.strip(" .…»›→")) for one in following[:1]
    )
