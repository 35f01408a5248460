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
GENERAL, TOPICS = ("company_news/train.jsonl", "newswire.jsonl"), "key_dates/*/articles.jsonl.gz"
# The topics would outweigh the rest, so training reads only the start of every second article.
TOPIC_CHARACTERS = 2000
OPENING = 200  # characters that identify an article, which may be filed under several topics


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
    files = [*(corpora / name for name in GENERAL), *sorted(corpora.glob(TOPICS))]
    articles = {article.id: article for path in files for article in _articles(path)}
    for labels in _labels():
        if (article := articles.get(labels.article)) is None:
            raise InputError(f"{corpora}: the labelled article {labels.article!r} is not there")
        yield replace(article, text=article.text[: labels.read]), labels


def read_training_articles(corpora: Path) -> Iterator[Article]:
    """Yields articles with or without labels. A topic that has no labels at all is test data."""
    for name in GENERAL:
        yield from _articles(corpora / name)
    labelled = {labels.article for labels in _labels()}
    training: list[Article] = []
    tested: set[str] = set()
    for articles in map(_articles, sorted(corpora.glob(TOPICS))):
        if any(article.id in labelled for article in articles):
            training += articles[::2]
        else:
            tested |= {article.text[:OPENING] for article in articles}
    for article in training:
        if article.text[:OPENING] not in tested:
            yield replace(article, text=article.text[:TOPIC_CHARACTERS])


def _labels() -> Iterator[Labels]:
    _, *lines = LABELS.read_bytes().splitlines()  # the first line is the file's notice
    return (msgspec.json.decode(line, type=Labels) for line in lines)


def _articles(path: Path) -> list[Article]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return msgspec.json.Decoder(Article).decode_lines(content)
