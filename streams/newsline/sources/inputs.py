"""Whatever a caller hands over as articles: paths, dicts and Articles."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import asdict

from newsline.sources.files import Reading, read_path
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError
from newsline_models.records import Article

Source = str | os.PathLike[str] | Mapping[str, object] | Article


def read_articles(
    sources: Source | Iterable[Source], on_error: Callable[[InputError], object]
) -> Iterator[Article]:
    """Streams the articles, and hands each refusal to `on_error`."""
    if isinstance(sources, str | os.PathLike | Mapping | Article):
        sources = [sources]
    for number, source in enumerate(sources, start=1):
        readings: Iterable[Reading]
        if isinstance(source, str | os.PathLike):
            readings = read_path(source)
        else:
            readings = [_read_value(source, number)]
        for reading in readings:
            if isinstance(reading, InputError):
                on_error(reading)
            else:
                yield reading


def _read_value(value: object, number: int) -> Reading:
    fields = asdict(value) if isinstance(value, Article) else value
    if not isinstance(fields, Mapping):
        return InputError(f"item {number}: {type(value).__name__} is no path, dict or Article")
    try:
        return article_from_fields(fields)
    except InputError as error:
        return InputError(f"item {number}: {error}")
