"""The input record."""

from __future__ import annotations

from msgspec import Struct

MAX_ARTICLE_CHARACTERS = 200_000


class Article(Struct, frozen=True, kw_only=True):
    """One revision of a news article. Times are ISO 8601 and keep the publisher's offset.

    A `partial` one has only a teaser, or a text that is cut off.
    """

    id: str
    title: str = ""
    text: str = ""
    url: str | None = None
    source: str | None = None
    published: str | None = None
    updated: str | None = None
    partial: bool = False
