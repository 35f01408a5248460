"""Divides a page into the lines of text that a reader sees, in one pass."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

INLINE = frozenset(
    {"a", "abbr", "b", "bdi", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "img"}
    | {"ins", "kbd", "mark", "meta", "nobr", "q", "s", "small", "span", "strong", "sub", "sup"}
    | {"time", "u", "wbr"}
)
IN_LINK = INLINE | {"br", "svg"}  # a link around anything else is a block
STYLES = frozenset({"cite", "em", "i", "small", "span"})
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
IMAGES = frozenset({"amp-img", "img", "picture", "video"})
FURNITURE_TAGS = frozenset({"button", "dialog", "footer", "form", "noscript", "select", "svg"})
FURNITURE_NAME = re.compile(
    r"\b(?:ads?|advert\w*|authors?|banner|bio|byline|caption|comments?|consent|cookies?|copyright"
    r"|credits?|disclaimer|donate|embed|footer|legal|menu|modal|nav|newsletters?|popular|popup"
    r"|promo|recirc\w*|recommend\w*|related|share|sidebar|signup|social|sponsor\w*|tags|trending)\b"
)
NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
SENTENCE_END = re.compile(r"[.!?…。][\"'”’)\]]*$")
# News is told in the past tense. Captions and a site's own notices are not.
PAST_TENSE = re.compile(
    r"\b(?:said|told|was|were|had|would|did|bought|sold|took|made|won|lost|fell|rose|began|went"
    r"|(?<!\b(?:be|is|an|of|to) )(?<!\b(?:are|the|for|our) )(?<!\b(?:from|with|your) )(?<!\ba )"
    r"(?!pictured|unlimited|trusted|need|feed|speed)[a-z]{2,20}ed)\b"
)
WORD = re.compile(r"\w+")


@dataclass(eq=False)
class Line:
    """A run of text between block boundaries. `block` is the element that holds it."""

    number: int
    block: Any
    text: str = ""
    link: str = ""  # the target of its first link
    linked: str = ""  # the part of the text that is in links
    plain: bool = False  # some of the text is not set off in italics, small print or a span
    image: Any = None  # an image between the line before and the end of this one
    pieces: list[tuple[Any, str]] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.block.tag in HEADINGS

    @property
    def is_link(self) -> bool:
        return len(self.linked) >= 0.85 * len(self.text)

    @cached_property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @cached_property
    def is_prose(self) -> bool:
        if self.is_heading or self.is_link:
            return False
        return self.words >= 14 or (self.words >= 5 and ends_sentence(self.text))


class Layout:
    """The page's lines, and the range of them that each block element holds."""

    def __init__(self, tree: Any, title: str) -> None:
        self.lines: list[Line] = []
        self.spans: dict[Any, range] = {}
        self._names: dict[Any, str] = {}
        self._read(tree)
        headings = [line for line in self.lines if line.is_heading]
        same = (line for line in headings if letters(line.text) == letters(title))
        first = (line for line in headings if line.block.tag == "h1")
        self.headline = next(same, None) or next(first, None)

    def inside(self, element: Any) -> list[Line]:
        span = self.spans[element]
        return self.lines[span.start : span.stop]

    def around(self, line: Line) -> Iterator[Any]:
        """Yields the blocks that hold the line, from the smallest."""
        yield line.block
        yield from (one for one in line.block.iterancestors() if one in self.spans)

    def holds(self, element: Any, line: Line | None) -> bool:
        return line is not None and line.number in self.spans[element]

    def after_headline(self) -> list[Line]:
        return self.lines[self.headline.number + 1 :] if self.headline else self.lines

    def names(self, element: Any) -> str:
        """The words in the element's class, id and role, in lower case."""
        if element is None:
            return ""
        if element not in self._names:
            written = " ".join(element.get(key, "") for key in ("class", "id", "role"))
            self._names[element] = " ".join(NAME_WORD.findall(written[:500])).lower()
        return self._names[element]

    def is_furniture(self, line: Line, story: Line | None) -> bool:
        """Whether the markup marks the line as the site's. Blocks around `story` do not count."""
        for element in self.around(line):
            if self.holds(element, story) or element.tag in ("body", "main"):
                break
            if element.tag in FURNITURE_TAGS or FURNITURE_NAME.search(self.names(element)):
                return True
        return False

    def _read(self, tree: Any) -> None:
        from lxml import etree  # type: ignore[import-untyped, unused-ignore]

        blocks: list[tuple[Any, int]] = []
        links: list[str] = []
        styles = 0
        line, texts, linked = Line(0, tree), list[str](), list[str]()
        for event, element in etree.iterwalk(tree, events=("start", "end")):
            tag, opens = element.tag, event == "start"
            if tag not in INLINE or (tag == "a" and any(c.tag not in IN_LINK for c in element)):
                if texts:
                    line.block, line.text, line.linked = blocks[-1][0], _one(texts), _one(linked)
                    self.lines.append(line)
                    line, texts, linked = Line(len(self.lines), tree), [], []
                if opens:
                    blocks.append((element, len(self.lines)))
                elif (start := blocks.pop()[1]) < len(self.lines):
                    self.spans[element] = range(start, len(self.lines))
            if tag in IMAGES and opens:
                line.image = element
            elif tag in STYLES:
                styles += 1 if opens else -1
            elif tag == "a" and "href" in element.attrib:
                links = [*links, element.get("href").strip()] if opens else links[:-1]
            side = "text" if opens else "tail"
            text = getattr(element, side)
            if text and blocks and (texts or text.strip()):
                texts.append(text)
                line.pieces.append((element, side))
                line.plain |= not styles and not text.isspace()
                if links:
                    linked.append(text)
                    line.link = line.link or links[-1]


def erase(lines: Iterable[Line]) -> None:
    """Takes the lines' text out of the tree."""
    for line in lines:
        for element, side in line.pieces:
            setattr(element, side, None)


def kind(element: Any) -> tuple[str, str]:
    """Equal for the repeated parts of a template."""
    if element is None:
        return "", ""
    return element.tag, element.get("class", "")[:200].strip()


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-6:]))


def letters(text: str) -> str:
    """Equal for texts that differ only in case, spaces and punctuation."""
    return "".join(WORD.findall(text.casefold()))


def phrases(text: str) -> set[tuple[str, ...]]:
    """Every run of three words, for telling how much of one text is in another."""
    words = WORD.findall(text.casefold())
    return set(zip(words, words[1:], words[2:], strict=False)) or {tuple(words)}


def share_in(text: str, known: set[tuple[str, ...]]) -> float:
    own = phrases(text)
    return len(own & known) / len(own)


def _one(texts: list[str]) -> str:
    return " ".join("".join(texts).split())
