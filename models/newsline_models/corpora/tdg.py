"""Reads the Temporal Dependency Graph corpus (Yao et al. 2020): events and their times."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from dateutil.parser import ParserError, parse

from newsline_models.records import Article

HEADER = re.compile(r'id="(?P<id>\d+)".* title="(?P<title>.*)">')
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
PUBLICATION = -1


@dataclass(frozen=True)
class TimedText:
    """`times` maps each event's offset in the text to that of the time expression that holds it.

    The value is PUBLICATION for the day of publication, and None if no expression holds the event.
    """

    article: Article
    times: dict[int, int | None]


def read_timed_texts(folder: Path) -> Iterator[TimedText]:
    for path in sorted(folder.glob("*.txt")):
        for block in path.read_text("utf-8").split("filename:")[1:]:
            sentences, _, edges = block.partition("\nEDGE_LIST\n")
            header, dateline, *lines = sentences.splitlines()
            try:
                published = parse(dateline).date().isoformat()
            except ParserError:
                continue
            if named := HEADER.search(header):
                text, offsets = _joined(lines)
                title = html.unescape(named["title"])
                article = Article(id=named["id"], title=title, text=text, published=published)
                yield TimedText(article, dict(_times(edges, offsets)))


def _joined(lines: list[str]) -> tuple[str, dict[str, int]]:
    """Returns the text, and each token's offset by "sentence_token". Sentence 0 is the date."""
    tokens = {
        f"{row}_{column}": ESCAPES.get(token, token)
        for row, line in enumerate(lines, start=1)
        for column, token in enumerate(line.split())
    }
    starts = accumulate((len(token) + 1 for token in tokens.values()), initial=0)
    return " ".join(tokens.values()), dict(zip(tokens, starts, strict=False))


def _times(edges: str, offsets: dict[str, int]) -> Iterator[tuple[int, int | None]]:
    rows = [line.split("\t") for line in edges.splitlines() if line.strip()]
    events = {child for child, kind, *_ in rows if kind == "Event"}
    for child, kind, parent, relation in rows:
        start = offsets.get(child.rpartition("_")[0])
        if kind == "Event" and start is not None and parent not in events and parent[0] != "-":
            time = offsets.get(parent.rpartition("_")[0], PUBLICATION)
            yield start, time if relation == "included" else None
