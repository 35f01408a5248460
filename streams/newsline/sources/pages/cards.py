"""Finds where a page points to other stories, and tells a list of stories from a story.

A card is a linked headline with at most a short summary. The items of a listicle look the same, so
cards are left out only with a further sign that they are not the story's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin, urlsplit

from newsline.sources.pages.facts import SEPARATOR, WRITTEN_DAY, PageFacts
from newsline.sources.pages.lines import PAST_TENSE, WORD, Layout, Line, ends_sentence, kind

MAX_CARD_LINES = 8
MAX_SUMMARY_CHARACTERS = 450
MAX_BLURB_CHARACTERS = 300
STORIES = r"(?:stories|articles?|news|headlines|posts|reads|reading|coverage|content|links|videos)"
LABEL = re.compile(
    rf"(?:(?:our|the|today's) )?(?:(?:more|related|latest|other|top|recent|popular|similar|trending"
    rf"|recommended|further|featured|sponsored|promoted|next|previous) ){{1,2}}(?:\w+ )?{STORIES}"
    r"(?: (?:from|in|on|about|for|by) .{1,40})?"
    r"|related|recommended(?: for you)?|trending(?: now)?|popular(?: now)?|up next|more|latest"
    r"|most (?:read|popular|viewed|shared|recent)(?: \w+){0,2}|editor'?s'? (?:picks?|choice)"
    r"|(?:also|must|now) read|read (?:also|more|next|this next)|see (?:also|more)|don't miss"
    r"(?: \w+)?"
    r"|you (?:may|might|could) (?:also )?(?:like|enjoy|be interested in|have missed)"
    r"|what to read next"
    r"|in other news|in case you missed it|icymi|(?:people|readers|others) (?:are )?also \w+"
    r"|more (?:like this|to read|to explore|on this(?: story| topic)?)|keep reading"
)
OTHERS = re.compile(rf"(?:related|more|other|top) {STORIES}\W*$|most ")
# A story's own subheading may be worded like this.
LOOSE_LABEL = re.compile(r"(?:(?:read )?more|also|elsewhere|latest)(?: (?:from|in|on) .{1,40})?")
POINTER = re.compile(r"\W{0,3}([^:|–—»>]{2,40}?) ?(?:[:|–—»>]+| - ) ?(.+)")
SURE_POINTER = re.compile(r"(?:also|must) read|read (?:also|more|next)|related(?: \w+)?|see also")
MORE_LINK = re.compile(
    r"(?:read|continue|full|more)\b(?: (?:more|reading|on|the|full|story|article))*"
)
BOX_NAME = re.compile(
    r"\b(?:related|recirc\w*|recommend\w*|teasers?|promo|trending|popular|outbrain|taboola"
    r"|(?:more|other|top|latest) (?:stories|news|articles|posts)|most read|(?:also|further) read\w*"
    r"|read (?:also|next))\b"
)
SURE_BOX_NAME = re.compile(r"(?<!has )(?<!with )\b(?:related|recirc\w*|most read|most popular)\b")
NUMBER = r"(?:\d\d?|three|four|five|six|seven|eight|nine|ten|twelve|twenty)"
LIST_TITLE = re.compile(
    rf"(?:^|: |\b(?:the|these|top|our) ){NUMBER} (?:[\w-]+ ){{0,3}}\w+s\b"
    r"|\b(?:best|ranked|round-?up|briefing|digest|guide|to watch|to know|week in)\b"
)
LIST_INTRODUCTION = re.compile(
    r":$|\b(?:[Hh]ere (?:are|is)|[Hh]ere['’]s|These|the following|below)\b"
)
NAME = re.compile(r"\b[A-Z]\w{2,}")
NUMBERED = re.compile(r"(?:No\. ?|#)?\d\d?[.):] ")
NEWS_WORDS = re.compile(r"\b(?:said|\w+day|last (?:week|month|night))\b")
SECTION_TITLE = re.compile(
    r"\b(?:news|latest|headlines|stories|articles|archives?|category|tag(?:ged)?|topics?"
    r"|results for|page \d+)\b"
)


@dataclass
class Card:
    head: Line
    lines: list[Line]
    block: Any  # the largest block that holds no other card, or None if it has none of its own

    @property
    def summary(self) -> list[Line]:
        return [one for one in self.lines if one is not self.head and _is_summary(one)]


class Cards:
    def __init__(self, layout: Layout, facts: PageFacts, ignored: set[Line]) -> None:
        self._layout, self._facts = layout, facts
        self._heads = {line for line in layout.lines if line not in ignored and self._is_head(line)}
        self._cards = list(self._find())
        carded = {line for card in self._cards for line in card.lines}
        self._own = [
            line
            for line in layout.after_headline()
            if line.is_prose
            and line not in carded
            and line not in ignored
            and not layout.is_furniture(line, layout.headline)
        ]
        self._owned = set(self._own)
        self._lead = self._own[0] if self._own else None
        self._story_kind = kind(self._lead.block.getparent() if self._lead else None)
        story = " ".join([facts.title, *(line.text for line in self._own)])
        self._story_words = set(WORD.findall(story.lower()))

    def is_index(self) -> bool:
        """Whether the page is a list of stories, with at most a blurb of its own."""
        layout, facts = self._layout, self._facts
        cards = [
            card
            for card in self._cards
            if card.summary or not layout.is_furniture(card.head, layout.headline)
        ]
        if len(cards) < (3 if self._own else 2):
            return False
        title = re.split(SEPARATOR, facts.title.lower())[0]
        is_section = len(title.split()) <= 2 or bool(SECTION_TITLE.search(title))
        own = self._own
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

    def boxes(self) -> Iterator[Line]:
        """Yields the lines of the boxes that show other stories."""
        for run in self._runs():
            if self._is_box(run):
                yield from self._lines_of(run)
        for line in self._layout.lines[:-1]:
            if _is_label(line) and line is not self._layout.headline:
                yield from self._under_label(line) or self._after_label(line)
        if self._lead:
            yield from self._in_named_blocks()

    def pointers(self) -> Iterator[Line]:
        """Yields single lines that only link to another story, or announce such links."""
        items = {card.head for card in self._cards if card.summary}
        lines = self._layout.lines
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            is_followed = following is not None and following.is_prose
            if _is_pointer(line) or (_is_label(line) and not is_followed):
                yield line
            elif line in self._heads and line.is_link and line not in items:
                is_subheading = line.is_heading and following and following not in self._heads
                if not is_subheading and not line.text.rstrip('”"').endswith("."):
                    yield line

    def _is_head(self, line: Line) -> bool:
        if line is self._layout.headline:
            return False
        if line.is_heading and not line.link:  # its link may follow the summary
            for one in self._layout.lines[line.number + 1 : line.number + 5]:
                if one.is_heading or (_is_label(line) and one.link):
                    break
                if one.link and MORE_LINK.fullmatch(_bare(one.linked)):
                    return self._leaves(one.link)
            return False
        if (
            not line.link
            or line.linked.startswith("By ")
            or MORE_LINK.fullmatch(_bare(line.linked))
        ):
            return False
        is_long = line.linked.count(" ") >= 2
        if line.is_link:
            is_headline = line.is_heading or (is_long and not self._is_below_head(line))
            return is_headline and self._leaves(line.link)
        rest = line.text.removeprefix(line.linked).lstrip()
        is_item = line.block.tag in ("li", "div") and line.text.startswith(line.linked)
        return is_long and is_item and _starts_summary(rest)

    def _is_below_head(self, line: Line) -> bool:
        """Whether a link is the author or summary of the card above, and starts no other."""
        above = self._layout.lines[max(0, line.number - 2) : line.number]
        is_name = line.words <= 4 and line.text.istitle()
        return any(
            one.is_link
            and ((one.words > 2 and one.link == line.link) or (one.is_heading and is_name))
            for one in above
        )

    def _leaves(self, link: str) -> bool:
        target = link.partition("#")[0]
        with suppress(ValueError):
            return bool(target) and urljoin(self._facts.url, target) != self._facts.url
        return False

    def _find(self) -> Iterator[Card]:
        layout = self._layout
        for head in (line for line in layout.lines if line in self._heads):
            block = None
            for one in layout.around(head):
                if not self._is_card(one, head):
                    break
                block = one
            if block is not None and (len(layout.spans[block]) > 1 or block.tag == "li"):
                yield Card(head, [one for one in layout.inside(block) if not _is_label(one)], block)
            else:
                parent = head.block if block is None else block.getparent()
                yield Card(head, self._following(head, parent), None)

    def _is_card(self, block: Any, head: Line) -> bool:
        if len(self._layout.spans[block]) > MAX_CARD_LINES or block.tag in ("body", "main"):
            return False
        others = [one for one in self._layout.inside(block) if one is not head]
        summary = [one for one in others if _is_summary(one)]
        return (
            not any(one in self._heads or one is self._layout.headline for one in others)
            and all(one.number > head.number for one in summary)
            and len(summary) <= 2
            and sum(len(one.text) for one in summary) <= MAX_SUMMARY_CHARACTERS
        )

    def _following(self, head: Line, parent: Any) -> list[Line]:
        """Returns a card that has no block of its own: the headline and one paragraph at most."""
        span = self._layout.spans.get(parent, range(head.number, head.number + 1))
        opening = self._layout.lines[span.start : min(head.number, span.start + MAX_CARD_LINES)]
        first = next((one for one in opening if one.is_prose or one in self._heads), head)
        if not head.is_heading and (first not in self._heads or head.block.tag == "p"):
            return [head]
        lines = [head]
        for line in self._layout.lines[head.number + 1 : min(span.stop, head.number + 5)]:
            is_full = line.is_prose and any(one.is_prose for one in lines)
            if line in self._heads or line.is_heading or is_full:
                break
            if len(line.text) > MAX_SUMMARY_CHARACTERS:
                break
            lines.append(line)
        return lines

    def _runs(self) -> Iterator[list[Card]]:
        run: list[Card] = []
        for card in self._cards:
            if run:
                gap = self._layout.lines[run[-1].lines[-1].number + 1 : card.lines[0].number]
                is_alike = kind(card.head.block)[0] == kind(run[-1].head.block)[0]
                if not is_alike or any(_is_label(one) or one.is_prose for one in gap):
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
        if before and before is not layout.headline and _is_label(before):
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
            is_sure = bool(LABEL.fullmatch(_bare(label.text))) and label.words > 1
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
            if not is_headline or not rest or not _starts_summary(rest):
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


def _article_of(line: Line) -> Any:
    block = line.block
    return block if block.tag == "article" else next(block.iterancestors("article"), None)


def _is_summary(line: Line) -> bool:
    return line.is_prose or (line.is_link and line.words >= 8 and ends_sentence(line.text))


def _starts_summary(text: str) -> bool:
    """Whether the text after a link is a new start, and not the rest of the link's sentence."""
    return text[0].isupper() or text[0] in "-–—:|("


def _is_date(line: Line) -> bool:
    has_time = any(element.tag == "time" for element, _ in line.pieces)
    return not line.is_prose and (has_time or bool(WRITTEN_DAY.search(line.text)))


def _is_label(line: Line) -> bool:
    if line.words > 8 or line.text.endswith("."):
        return False
    return any(one.fullmatch(_bare(line.text)) for one in (LABEL, LOOSE_LABEL))


def _is_pointer(line: Line) -> bool:
    """Whether the line is a word or two and then a headline, as in "Also read: ..."."""
    if line.words > 40:
        return False
    if line.linked and LABEL.fullmatch(_bare(line.text.rstrip(".)]").removesuffix(line.linked))):
        return True
    if not (match := POINTER.fullmatch(line.text)):
        return False
    label, headline = _bare(match[1]), match[2]
    is_linked = len(line.linked) >= 0.8 * len(headline)
    if LABEL.fullmatch(label) or SURE_POINTER.fullmatch(label):
        return is_linked or bool(SURE_POINTER.fullmatch(label) and not headline.endswith("."))
    is_headline = headline.count(" ") >= 3 and not headline.endswith(".")
    return is_linked and is_headline and label.count(" ") < 4 and line.block.tag in ("p", "div")


def _bare(text: str) -> str:
    return text.lower().replace("’", "'").strip(" :.…»›>→|-–—")
