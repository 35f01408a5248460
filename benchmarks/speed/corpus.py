"""The articles to measure with, and copies of them with new ids and dates."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import msgspec
from msgspec.structs import replace

from newsline.offline.batch import histories
from newsline.sources.inputs import read_articles
from newsline_models.errors import InputError
from newsline_models.records import Article

DAY = len("YYYY-MM-DD")


@dataclass(frozen=True)
class Corpus:
    """`file` holds the articles as JSON Lines, so that every program reads the same text."""

    articles: list[Article]
    file: Path

    @classmethod
    def read(cls, path: str, sample: int | None, folder: Path, words: int | None = None) -> Corpus:
        """Takes evenly spaced articles: at most `sample`, and as many as make about `words`."""
        read = read_articles([path], lambda error: print(error, file=sys.stderr))
        articles = [history[0] for history in histories(read)]
        if not articles:
            raise InputError(f"{path} holds no article")
        size = min(sample or len(articles), len(articles))
        if words is not None:
            size = min(size, math.ceil(words * len(articles) / max(1, _words(articles))))
        articles = [articles[number * len(articles) // size] for number in range(size)]
        file = folder / "articles.jsonl"
        file.write_bytes(msgspec.json.Encoder().encode_lines(articles))
        return cls(articles, file)

    @property
    def words(self) -> int:
        return _words(self.articles)

    def copy(self, number: int) -> list[Article]:
        """Returns a copy with new ids, dated `number` * 52 weeks earlier to keep the weekdays."""
        return [
            replace(one, id=f"{number}-{one.id}", published=_earlier(one.published, 52 * number))
            for one in self.articles
        ]


def _words(articles: list[Article]) -> int:
    return sum(len(one.title.split()) + len(one.text.split()) for one in articles)


def _earlier(published: str | None, weeks: int) -> str | None:
    if published is None:
        return None
    return f"{date.fromisoformat(published[:DAY]) - timedelta(weeks=weeks)}{published[DAY:]}"
