"""The model-labelled news events, and the articles in the corpus folder that they refer to.

docs/models.md says how they were made. The file holds offsets into the texts, not the texts.
"""

from __future__ import annotations

import gzip
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from newsline_models.errors import InputError
from newsline_models.records import Article, Status, TextOffset
from newsline_models.records.annotation import EventType

LABELS = Path(__file__).parents[1] / "labels" / "news.jsonl"


class LabelledEvent(Struct, frozen=True, omit_defaults=True):
    """One happening, as one article tells it. Other articles use the same `id` for it.

    `date` may also be "now" (fresh news without a stated day) or "?" (an unknown time in the
    past). `impact` runs from 0 for routine news to 3 for a turning point in a party's history.
    """

    id: str
    type: EventType
    date: str
    mentions: list[TextOffset]
    actors: list[str] = []
    targets: list[str] = []
    status: Status = "happened"
    leading: bool = False
    impact: int | None = None


class Labels(Struct, frozen=True, omit_defaults=True):
    """Only the first `read` characters of the article's text were labelled."""

    article: str
    read: int
    events: list[LabelledEvent]
    held_out: bool = False


def read_labelled(corpora: Path) -> Iterator[tuple[Article, Labels]]:
    """Yields the articles, cut to the labelled part. Those on one subject follow each other."""
    articles = {article.id: article for article in _articles(corpora)}
    _, *lines = LABELS.read_bytes().splitlines()  # the first line is the file's notice
    for labels in (msgspec.json.decode(line, type=Labels) for line in lines):
        if (article := articles.get(labels.article)) is None:
            raise InputError(f"{corpora}: the labelled article {labels.article!r} is not there")
        yield replace(article, text=article.text[: labels.read]), labels


def _articles(corpora: Path) -> Iterator[Article]:
    plain = [corpora / "company_news" / "train.jsonl", corpora / "newswire.jsonl"]
    packed = sorted(corpora.glob("key_dates/*/articles.jsonl.gz"))
    decoder = msgspec.json.Decoder(Article)
    for path in plain:
        yield from decoder.decode_lines(path.read_bytes())
    for path in packed:
        yield from decoder.decode_lines(gzip.decompress(path.read_bytes()))
