"""Finds the posts of a live blog, each with its own time."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby, pairwise
from typing import Any
from urllib.parse import urljoin, urlsplit

from newsline.sources.markup import plain_line
from newsline.sources.pages.facts import WRITTEN_DAY, PageFacts, body_of, string
from newsline.sources.pages.lines import Layout, Line, letters
from newsline.sources.record import digest
from newsline.sources.times import DateOrder, is_plausible, read_time
from newsline_models.errors import InputError

LIVE_TITLE = re.compile(
    r"\blive[ -]?(?:updates?|blog|coverage|news|latest|reaction)\b|\bas it happened\b|\blive ?[:"
    r"|–—]"
    r"|[:|–—,-] live\b(?! \w)|\blatest updates\b",
    re.IGNORECASE,
)
LIVE_ADDRESS = re.compile(r"/live/|live-?(?:blog|updates|news)")
LIVE_NAME = re.compile(r"\blive ?(?:blog|posts?|updates?|feed|ticker|stream|entry|entries)\b")
CLOCK = re.compile(r"\b(\d\d?)[:.](\d\d)(?::\d\d)?(?: ?([ap])\.?m\b\.?)?(?![.\d])", re.IGNORECASE)
STAMP_FILLER = re.compile(
    r"(?i:\b(?:(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?|at|on|posted"
    r"|published)\b)"
    r"|\b(?:[A-Z]{1,3}T|UTC)\b|\W"
)
TIME_ATTRIBUTES = ("datetime", "data-timestamp", "data-published", "data-time", "data-date")
MAX_INTRODUCTION_CHARACTERS = 400
MAX_ROWS = 5


@dataclass(frozen=True)
class Post:
    """`published` is ISO 8601 or empty. `key` tells the post from the blog's others."""

    title: str
    text: str
    published: str
    updated: str = ""
    anchor: str = ""
    key: str = ""
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True)
class _Stamp:
    line: Line
    time: str  # empty if the page shows only the time of day
    clock: str = ""


def find_posts(
    layout: Layout, facts: PageFacts, order: DateOrder | None, ignored: set[Line]
) -> tuple[list[Post], set[Line]]:
    """Returns the posts, and the lines that show them. An ordinary story has none."""
    shown = _Shown(layout, facts, order, ignored).posts()
    stated = [post for node in facts.updates if (post := _stated(node, facts, order)).text]
    # The schema.org data often has only the latest few.
    posts = stated if len(stated) >= len(shown) else shown
    return _keyed(posts), {line for post in shown for line in post.lines}


def _stated(node: dict[str, object], facts: PageFacts, order: DateOrder | None) -> Post:
    title, text = plain_line(string(node, "headline")), body_of(node)
    times = (string(node, key) for key in ("datePublished", "dateCreated", "dateModified"))
    return Post(
        title="" if title == facts.title or text.startswith(title.rstrip(".…")) else title,
        text=text,
        published=next(filter(None, (_time(one, order) for one in times)), ""),
        updated=_time(string(node, "dateModified"), order),
        anchor=(string(node, "url") or string(node, "@id")).partition("#")[2],
    )


def _keyed(posts: list[Post]) -> list[Post]:
    """Names each post by its time. Numbers in the markup may shift when posts are added."""
    times = [_moment(post.published) for post in posts if post.published]
    step = 1 if times and times[0] < times[-1] else -1
    keyed, seen, counts = [], set(), Counter[str]()
    for post in posts[::step]:  # of two posts in one minute, the older keeps its name
        if (post.published, post.text) not in seen:  # a pinned post is shown twice
            seen.add((post.published, post.text))
            name = _moment(post.published) if post.published else digest(post.text)
            counts[name] += 1
            number = f"-{counts[name]}" if counts[name] > 1 else ""
            keyed.append(replace(post, key=f"post-{name}{number}"))
    return keyed[::step]


class _Shown:
    """Reads the posts from the markup: a row of like blocks that each have a time."""

    def __init__(
        self, layout: Layout, facts: PageFacts, order: DateOrder | None, ignored: set[Line]
    ) -> None:
        self._layout, self._facts, self._order, self._ignored = layout, facts, order, ignored
        self._is_live = bool(
            facts.is_live or LIVE_TITLE.search(facts.title) or LIVE_ADDRESS.search(facts.url)
        )

    def posts(self) -> list[Post]:
        marked = [one for one in self._layout.spans if "liveBlogUpdate" in one.get("itemprop", "")]
        if marked:
            return [post for block in marked if (post := self._marked(block)).text]
        rows = defaultdict(list)
        for stamp in self._stamps():
            rows[tuple(one.tag for one in self._layout.around(stamp.line))].append(stamp)
        # The headings of days also make a row, with the posts inside it.
        ranked = sorted(rows.values(), key=lambda row: -sum(1 + _is_timed(one) for one in row))
        for row in ranked[:MAX_ROWS]:
            if posts := self._row(row):
                return posts
        return []

    def _marked(self, block: Any) -> Post:
        stated = block.xpath(".//*[@itemprop='datePublished']") or block.xpath(".//time")
        written = (one.get("content") or one.get("datetime") or one.text or "" for one in stated)
        time = next(filter(None, (_time(one, self._order) for one in written)), "")
        return self._post(self._layout.inside(block), time, block)

    def _stamps(self) -> Iterator[_Stamp]:
        previous = None
        for line in self._layout.after_headline():
            stamp = self._stamp(line)
            # A second time straight after the first says when the post was edited.
            if stamp and not (previous and _is_timed(previous) and "pdated" in line.text):
                yield stamp
            previous = stamp

    def _stamp(self, line: Line) -> _Stamp | None:
        holders = [element for element, side in line.pieces[:9] if side == "text"]
        if line.is_prose:  # a time inside a sentence dates an event
            holders = [one for one in holders[:1] if one is line.pieces[0][0]]
        holders += [one.getparent() for one in holders[:2] if one.tag in ("a", "span")]
        for block in self._layout.around(line):
            if self._layout.spans[block].start != line.number:
                break
            holders.append(block)
        for written in (one.get(name) for one in holders for name in TIME_ATTRIBUTES):
            if written and (time := _time(written, self._order)):
                return _Stamp(line, time)
        if line.words > 10:
            return None
        day = WRITTEN_DAY.search(line.text)
        rest = line.text.replace(day[0], " ") if day else line.text
        clock = CLOCK.search(rest)
        if not (day or clock) or (
            STAMP_FILLER.sub("", CLOCK.sub("", rest)) and not (day and clock)
        ):
            return None
        if not clock:
            return _Stamp(line, time) if day and (time := _time(day[0], self._order)) else None
        hour = int(clock[1]) % 12 + 12 * (clock[3] in "pP") if clock[3] else int(clock[1])
        shown = f"{hour:02}:{clock[2]}"
        return _Stamp(line, _time(f"{day[0]} {shown}", self._order) if day else "", shown)

    def _row(self, stamps: list[_Stamp]) -> list[Post]:
        layout = self._layout
        if any(_is_timed(one) for one in stamps):
            stamps = [one for one in stamps if _is_timed(one)]  # the others are headings of days
        if len(stamps) < 2:
            return []
        counts = Counter(block for one in stamps for block in layout.around(one.line))
        posts, blocks = [], []
        for stamp, following in zip(self._dated(stamps), [*stamps[1:], None], strict=True):
            around = list(layout.around(stamp.line))
            own = [b for b in around if counts[b] == 1 and not layout.holds(b, layout.headline)]
            lines = layout.inside(own[-1]) if own else []
            if not any(one.is_prose or (one.words > 3 and one is not stamp.line) for one in lines):
                stop = layout.spans[around[len(own)]].stop
                stop = min(stop, following.line.number) if following else stop
                lines = layout.lines[stamp.line.number : stop]
            block = own[-1] if own else around[0]
            if any(self._is_headline(one) for one in lines[:3]):
                continue
            is_aside = all(layout.is_furniture(one, layout.headline) for one in lines)
            if is_aside and not self._is_named(block):
                continue
            if (post := self._post(lines, stamp.time, block)).text:
                posts.append(post)
                blocks.append(block)
        is_row = len(posts) > max(1, len(stamps) / 2)
        return posts if is_row and self._is_blog(posts, blocks, stamps) else []

    def _dated(self, stamps: list[_Stamp]) -> Iterator[_Stamp]:
        """Gives a bare time of day the day under whose heading it stands, if that is certain."""
        if all(one.time for one in stamps):
            yield from stamps
            return
        first, last = (
            _time(one, self._order) for one in (self._facts.published, self._facts.updated)
        )
        day = first[:10] if last[:10] in ("", first[:10]) else ""
        days, start = [], max(0, stamps[0].line.number - 3)
        for stamp in stamps:
            for line in self._layout.lines[start : stamp.line.number]:
                if (heading := self._stamp(line)) and not _is_timed(heading):
                    day = heading.time
            days.append(day)
            start = stamp.line.number
        for day, pairs in groupby(zip(days, stamps, strict=True), lambda pair: pair[0]):
            group = [stamp for _, stamp in pairs]
            clocks = [one.clock for one in group]
            is_sure = day and sorted(clocks) in (clocks, clocks[::-1])
            for one in group:
                time = _time(f"{day}T{one.clock}:00", self._order) if is_sure else ""
                yield replace(one, time=one.time or time)

    def _is_headline(self, line: Line) -> bool:
        """Whether the line links to another story, as a card's headline does and a post's not."""
        if not line.is_link or not (line.is_heading or line.words > 3) or self._stamp(line):
            return False
        own = self._facts.url
        with suppress(ValueError):
            target = urljoin(own, line.link).partition("#")[0]
            if target == own or (self._is_live and urlsplit(own).path and target.startswith(own)):
                return False
        return line.is_heading or line.block.tag != "p"

    def _is_named(self, block: Any) -> bool:
        return any(LIVE_NAME.search(self._layout.names(one)) for one in (block, block.getparent()))

    def _is_blog(self, posts: list[Post], blocks: list[Any], stamps: list[_Stamp]) -> bool:
        """Tells posts from a story's timeline, which looks back and has the story around it."""
        layout = self._layout
        if self._is_named(blocks[0]):
            return True
        if any("timeline" in layout.names(one) for one in (blocks[0], blocks[0].getparent())):
            return self._is_live
        is_timed = all(map(_is_timed, stamps))
        if self._is_live:
            return is_timed or self._facts.is_live or blocks[0].tag != "li"
        is_front_page = blocks[0].tag == "article" and not self._facts.is_article
        if not (is_timed or is_front_page) or not all(post.published for post in posts):
            return False
        start, stop = posts[0].lines[0].number, posts[-1].lines[-1].number
        first = layout.headline.number if layout.headline else 0
        around = (*layout.lines[max(first, start - 50) : start], *layout.lines[stop + 1 : stop + 9])
        story = sum(len(one.text) for one in around if one.is_prose and one not in self._ignored)
        began, times = _time(self._facts.published, self._order), [one.published for one in posts]
        if began and max(times)[:10] > began[:10] and min(times)[:10] >= began[:10]:
            return story <= MAX_INTRODUCTION_CHARACTERS or blocks[0].tag == "article"
        is_newest_first = all(_moment(a) >= _moment(b) for a, b in pairwise(times))
        return story <= MAX_INTRODUCTION_CHARACTERS and (
            blocks[0].tag == "article" or (is_newest_first and not story)
        )

    def _post(self, lines: list[Line], time: str, block: Any) -> Post:
        layout = self._layout
        title, paragraphs = "", list[str]()
        for line in lines:
            if line in self._ignored or self._is_chrome(line, block):
                continue
            text = line.text
            if line.pieces[0][0].tag == "time":
                text = text.removeprefix(" ".join(line.pieces[0][0].text_content().split()))
                text = text.lstrip(" :|–—-")
            if not line.is_prose and not line.is_heading and self._stamp(line):
                continue
            if line.is_heading and not title and not paragraphs:
                title = (
                    text if STAMP_FILLER.sub("", CLOCK.sub("", WRITTEN_DAY.sub("", text))) else ""
                )
            elif line.is_prose or not (line.is_link or text.startswith("By ") or self._stamp(line)):
                paragraphs.append(text)
        if layout.headline and letters(title) == letters(layout.headline.text):
            title = ""
        text = "\n\n".join(filter(None, paragraphs))
        return Post(title, text, time, anchor=block.get("id", ""), lines=tuple(lines))

    def _is_chrome(self, line: Line, block: Any) -> bool:
        """Whether the line is a byline, a button or the like inside the post."""
        layout = self._layout
        outer = layout.spans[block]
        # Any line of the post outside this line's own blocks stands for the story.
        other = layout.lines[outer[-1] if line.number == outer[0] else outer[0]]
        return layout.is_furniture(line, other)


def _is_timed(stamp: _Stamp) -> bool:
    return bool(stamp.clock) or "T" in stamp.time


def _time(written: str, order: DateOrder | None) -> str:
    with suppress(InputError):
        if written.strip() and is_plausible(time := read_time(written, order)):
            return time
    return ""


def _moment(time: str) -> str:
    """The same for every spelling of one moment, and in the order of time."""
    moment = datetime.fromisoformat(time)
    return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y%m%dT%H%M%S")
