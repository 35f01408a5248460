"""Finds where a page points to other stories.

A card is a linked headline with at most a short summary.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from newsline.sources.pages.facts import PageFacts
from newsline.sources.pages.lines import Layout, Line, ends_sentence
from newsline.sources.pages.link_labels import (
    MORE_LINK,
    bare,
    is_label,
    is_pointer,
    starts_summary,
)

MAX_CARD_LINES = 8
MAX_SUMMARY_CHARACTERS = 450


@dataclass
class Card:
    head: Line
    lines: list[Line]
    block: Any  # the largest block that holds no other card, or None if it has none of its own

    @property
    def summary(self) -> list[Line]:
        return [one for one in self.lines if one is not self.head and _is_summary(one)]


class Cards:
    """`own` is the prose after the headline that is in no card."""

    def __init__(self, layout: Layout, facts: PageFacts, ignored: set[Line]) -> None:
        self.layout, self.facts = layout, facts
        self._heads = {line for line in layout.lines if line not in ignored and self._is_head(line)}
        self.cards = list(self._find())
        carded = {line for card in self.cards for line in card.lines}
        self.own = [
            line
            for line in layout.after_headline()
            if line.is_prose
            and line not in carded
            and line not in ignored
            and not layout.is_furniture(line, layout.headline)
        ]

    def pointers(self) -> Iterator[Line]:
        """Yields single lines that only link to another story, or announce such links."""
        items = {card.head for card in self.cards if card.summary}
        lines = self.layout.lines
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            is_followed = following is not None and following.is_prose
            if is_pointer(line) or (is_label(line) and not is_followed):
                yield line
            elif line in self._heads and line.is_link and line not in items:
                is_subheading = line.is_heading and following and following not in self._heads
                if not is_subheading and not line.text.rstrip('”"').endswith("."):
                    yield line

    def _is_head(self, line: Line) -> bool:
        if line is self.layout.headline:
            return False
        if line.is_heading and not line.link:  # its link may follow the summary
            for one in self.layout.lines[line.number + 1 : line.number + 5]:
                if one.is_heading or (is_label(line) and one.link):
                    break
                if one.link and MORE_LINK.fullmatch(bare(one.linked)):
                    return self._leaves(one.link)
            return False
        if not line.link or line.linked.startswith("By ") or MORE_LINK.fullmatch(bare(line.linked)):
            return False
        is_long = line.linked.count(" ") >= 2
        if line.is_link:
            is_headline = line.is_heading or (is_long and not self._is_below_head(line))
            return is_headline and self._leaves(line.link)
        rest = line.text.removeprefix(line.linked).lstrip()
        is_item = line.block.tag in ("li", "div") and line.text.startswith(line.linked)
        return is_long and is_item and starts_summary(rest)

    def _is_below_head(self, line: Line) -> bool:
        """Whether a link is the author or summary of the card above, and starts no other."""
        above = self.layout.lines[max(0, line.number - 2) : line.number]
        is_name = line.words <= 4 and line.text.istitle()
        return any(
            one.is_link
            and ((one.words > 2 and one.link == line.link) or (one.is_heading and is_name))
            for one in above
        )

    def _leaves(self, link: str) -> bool:
        target = link.partition("#")[0]
        with suppress(ValueError):
            return bool(target) and urljoin(self.facts.url, target) != self.facts.url
        return False

    def _find(self) -> Iterator[Card]:
        layout = self.layout
        for head in (line for line in layout.lines if line in self._heads):
            block = None
            for one in layout.around(head):
                if not self._is_card(one, head):
                    break
                block = one
            if block is not None and (len(layout.spans[block]) > 1 or block.tag == "li"):
                yield Card(head, [one for one in layout.inside(block) if not is_label(one)], block)
            else:
                parent = head.block if block is None else block.getparent()
                yield Card(head, self._following(head, parent), None)

    def _is_card(self, block: Any, head: Line) -> bool:
        if len(self.layout.spans[block]) > MAX_CARD_LINES or block.tag in ("body", "main"):
            return False
        others = [one for one in self.layout.inside(block) if one is not head]
        summary = [one for one in others if _is_summary(one)]
        return (
            not any(one in self._heads or one is self.layout.headline for one in others)
            and all(one.number > head.number for one in summary)
            and len(summary) <= 2
            and sum(len(one.text) for one in summary) <= MAX_SUMMARY_CHARACTERS
        )

    def _following(self, head: Line, parent: Any) -> list[Line]:
        """Returns a card that has no block of its own: the headline and one paragraph at most."""
        span = self.layout.spans.get(parent, range(head.number, head.number + 1))
        opening = self.layout.lines[span.start : min(head.number, span.start + MAX_CARD_LINES)]
        first = next((one for one in opening if one.is_prose or one in self._heads), head)
        if not head.is_heading and (first not in self._heads or head.block.tag == "p"):
            return [head]
        lines = [head]
        for line in self.layout.lines[head.number + 1 : min(span.stop, head.number + 5)]:
            is_full = line.is_prose and any(one.is_prose for one in lines)
            if line in self._heads or line.is_heading or is_full:
                break
            if len(line.text) > MAX_SUMMARY_CHARACTERS:
                break
            lines.append(line)
        return lines


def _is_summary(line: Line) -> bool:
    return line.is_prose or (line.is_link and line.words >= 8 and ends_sentence(line.text))
