"""Finds the boxes in which a story's page shows other stories.

The items of a listicle look the same, so cards are left out only with a further sign that they are
not the story's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from newsline.sources.pages.cards import MAX_SUMMARY_CHARACTERS, Card, Cards
from newsline.sources.pages.facts import WRITTEN_DAY
from newsline.sources.pages.indexes import LIST_TITLE
from newsline.sources.pages.lines import WORD, Line, kind
from newsline.sources.pages.link_labels import LABEL, OTHERS, bare, is_label, starts_summary

BOX_NAME = re.compile(
    r"\b(?:related|recirc\w*|recommend\w*|teasers?|promo|trending|popular|outbrain|taboola"
    r"|(?:more|other|top|latest) (?:stories|news|articles|posts)|most read|(?:also|further) read\w*"
    r"|read (?:also|next))\b"
)
SURE_BOX_NAME = re.compile(r"(?<!has )(?<!with )\b(?:related|recirc\w*|most read|most popular)\b")
LIST_INTRODUCTION = re.compile(
    r":$|\b(?:[Hh]ere (?:are|is)|[Hh]ere['’]s|These|the following|below)\b"
)
NAME = re.compile(r"\b[A-Z]\w{2,}")
NUMBERED = re.compile(r"(?:No\. ?|#)?\d\d?[.):] ")


class Boxes:
    def __init__(self, found: Cards) -> None:
        self._layout, self._facts = found.layout, found.facts
        self._cards, own = found.cards, found.own
        self._owned = set(own)
        self._lead = own[0] if own else None
        self._story_kind = kind(self._lead.block.getparent() if self._lead else None)
        story = " ".join([found.facts.title, *(line.text for line in own)])
        self._story_words = set(WORD.findall(story.lower()))

    def lines(self) -> Iterator[Line]:
        """Yields the lines of the boxes that show other stories."""
        for run in self._runs():
            if self._is_box(run):
                yield from self._lines_of(run)
        for line in self._layout.lines[:-1]:
            if is_label(line) and line is not self._layout.headline:
                yield from self._under_label(line) or self._after_label(line)
        if self._lead:
            yield from self._in_named_blocks()

    def _runs(self) -> Iterator[list[Card]]:
        run: list[Card] = []
        for card in self._cards:
            if run:
                gap = self._layout.lines[run[-1].lines[-1].number + 1 : card.lines[0].number]
                is_alike = kind(card.head.block)[0] == kind(run[-1].head.block)[0]
                if not is_alike or any(is_label(one) or one.is_prose for one in gap):
                    yield run
                    run = []
            run.append(card)
        if run:
            yield run

    def _is_box(self, run: list[Card]) -> bool:
        layout, first = self._layout, run[0]
        before = layout.lines[first.lines[0].number - 1] if first.lines[0].number else None
        if (
            first.block is not None
            and self._story_kind[1]
            and kind(first.block) == self._story_kind
        ):
            return False
        if before and before is not layout.headline and is_label(before):
            return True
        if self._lead is None:
            return False
        for block in layout.around(first.head):
            if layout.holds(block, self._lead) or layout.holds(block, layout.headline):
                break
            if BOX_NAME.search(layout.names(block)):
                return True
        has_heading = before is not None and before.is_heading and before is not layout.headline
        if (self._is_in_flow(first) and not has_heading) or not any(one.summary for one in run):
            return False
        story = next((one for one in layout.around(self._lead) if one.tag == "article"), None)
        if story is not None and not layout.holds(story, first.head):
            return True
        if LIST_TITLE.search(self._facts.title.lower()) or NUMBERED.match(first.head.text):
            return False
        if before and before in self._owned and LIST_INTRODUCTION.search(before.text):
            return False
        return self._are_strangers(run)

    def _is_in_flow(self, card: Card) -> bool:
        """Whether the card is set like the story's own subheadings and paragraphs."""
        parent = card.head.block.getparent()
        if card.block is not None or parent not in self._layout.spans:
            return False
        is_twin = bool(self._story_kind[1]) and kind(parent) == self._story_kind
        return is_twin or self._layout.holds(parent, self._lead)

    def _are_strangers(self, run: list[Card]) -> bool:
        """Whether unlabelled cards are headlines of this site that have another subject or date."""
        if not all(self._is_on_site(card.head.link) for card in run):
            return False
        if all(any(_is_date(line) for line in card.lines) for card in run):
            return True
        if sum(card.head.words for card in run) < 3 * len(run):
            return False
        if all(card.summary and card.summary[0].is_link for card in run):
            return True
        block = run[0].block
        if block is not None and (block.tag == "section" or kind(block.getparent())[0] == "ol"):
            return False
        is_set_off = len(run) > 1 or (block is not None and len(run[0].summary) == 1)
        return is_set_off and 2 * sum(map(self._has_own_subject, run)) >= len(run)

    def _has_own_subject(self, card: Card) -> bool:
        """Whether headline and summary both name something that the story never does."""
        summary = " ".join(line.text for line in card.summary)
        shared = set(NAME.findall(card.head.text)) & set(NAME.findall(summary))
        return any(name.lower() not in self._story_words for name in shared)

    def _is_on_site(self, link: str) -> bool:
        with suppress(ValueError):
            host = urlsplit(link).netloc.removeprefix("www.")
            return host in ("", urlsplit(self._facts.url).netloc.removeprefix("www."))
        return False

    def _lines_of(self, run: list[Card]) -> Iterator[Line]:
        for card in run:
            # After the last of a row of bare links, the story goes on.
            is_story = card is run[-1] and self._is_in_flow(card)
            if is_story and not (len(run) > 1 and run[-2].summary):
                yield card.head
            else:
                yield from card.lines

    def _under_label(self, label: Line) -> list[Line]:
        """Returns a labelled block whose items are not cards: summaries with a link inside, say."""
        layout, found = self._layout, []
        for block in layout.around(layout.lines[label.number + 1]):
            span = layout.spans[block]
            if span.start < label.number or layout.holds(block, layout.headline) or len(span) > 100:
                break
            if self._story_kind[1] and kind(block) == self._story_kind:
                break
            lines = [one for one in layout.inside(block) if one is not label]
            is_sure = bool(LABEL.fullmatch(bare(label.text))) and label.words > 1
            if not all(self._is_item(one, label, is_sure=is_sure) for one in lines):
                break
            if block.tag in ("ol", "ul") or len(span) > 1:
                found = lines
        return [label, *found] if found else []

    def _after_label(self, label: Line) -> list[Line]:
        """Returns the paragraphs after a label that each start with a linked headline."""
        found = []
        for line in self._layout.lines[label.number + 1 : label.number + 30]:
            is_headline = line.linked.count(" ") >= 2 and line.text.startswith(line.linked)
            rest = line.text.removeprefix(line.linked).lstrip()
            if not is_headline or not rest or not starts_summary(rest):
                break
            found.append(line)
        return [label, *found] if found else []

    def _in_named_blocks(self) -> Iterator[Line]:
        layout = self._layout
        for block in layout.spans:
            if layout.holds(block, self._lead) or layout.holds(block, layout.headline):
                continue
            if SURE_BOX_NAME.search(layout.names(block)):
                lines = layout.inside(block)
                kinds = {kind(one.block.getparent()) for one in lines}
                if not (self._story_kind[1] and self._story_kind in kinds):
                    yield from lines

    def _is_item(self, line: Line, label: Line, *, is_sure: bool) -> bool:
        if not line.is_prose:
            return is_sure or bool(line.link)
        before = self._layout.lines[line.number - 1]
        has_head = before is not label and (before.is_link or (is_sure and before.is_heading))
        is_listed = line.block.tag == "li" and bool(line.link or OTHERS.match(label.text.lower()))
        return len(line.text) <= MAX_SUMMARY_CHARACTERS and is_sure and (has_head or is_listed)


def _is_date(line: Line) -> bool:
    has_time = any(element.tag == "time" for element, _ in line.pieces)
    return not line.is_prose and (has_time or bool(WRITTEN_DAY.search(line.text)))
