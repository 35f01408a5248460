"""Replaces a teaser (a feed item with only part of its text) with the text of its page."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable, Mapping
from functools import partial
from urllib.parse import urljoin, urlsplit

from msgspec.structs import replace

from newsline.errors import cause_of
from newsline.feeds.parsing import parse_page
from newsline.feeds.robots import Robots
from newsline.outbound.client import Client, Limits
from newsline.outbound.errors import FetchError
from newsline.outbound.urls import web_url
from newsline.sources.pages.lines import phrases, share_in
from newsline_models.errors import InputError
from newsline_models.records import MAX_ARTICLE_CHARACTERS, Article

PAGE_LIMITS = Limits(seconds=15, size=8 * 2**20)
ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.5"}
NOT_A_PAGE = re.compile(r"\s*(audio/|image/|video/|application/(pdf|zip))", re.IGNORECASE)
LONG_WORD = re.compile(r"\w{5,}")
MIN_LONG_WORDS = 8
MIN_SHARED = 0.15
OTHER_STORY = "the page does not show the story"


class Pages:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._robots = Robots(client)

    async def completed(self, teaser: Article, trusted_host: str | None) -> list[Article]:
        """Returns the article with its page's text, followed by the posts if it is a live blog.

        Raises FetchError if the page is unusable.
        """
        response = await self._client.get(
            web_url(teaser.url or ""),
            PAGE_LIMITS,
            trusted_host=trusted_host,
            headers=ACCEPT,
            before_hop=partial(self._robots.admit, trusted_host=trusted_host),
        )
        if response.status >= 400 and response.retry_after:
            self._robots.pause(response.url, trusted_host, response.retry_after)
        response.require_success()
        if NOT_A_PAGE.match(response.content_type or ""):
            raise FetchError("it is not a web page")
        try:
            parts = await parse_page(response)
        except InputError as error:
            raise FetchError(str(error)) from error
        except Exception as error:  # one bad page must not hold up the feed's other items
            raise FetchError(f"it cannot be read: {cause_of(error)}") from error
        if parts.posts or not (page := parts.story):
            return await asyncio.to_thread(_with_posts, teaser, parts.posts)
        title = teaser.title or page.title
        if len(title) + len(page.text) > MAX_ARTICLE_CHARACTERS:
            raise FetchError("its text is too long")
        if len(page.text) < len(teaser.text) or _unrelated(teaser, [page]):
            raise FetchError(OTHER_STORY)
        published = teaser.published or page.published
        text, is_cut = page.text, page.partial
        return [replace(teaser, title=title, text=text, published=published, partial=is_cut)]


def _with_posts(teaser: Article, posts: Mapping[str, Article]) -> list[Article]:
    """The posts keep their own dates, so none of their text goes under the item's."""
    if _unrelated(teaser, posts.values()):
        raise FetchError(OTHER_STORY)
    posted = phrases(" ".join(post.text for post in posts.values()))
    if teaser.title and share_in(teaser.text, posted) > 0.5:
        teaser = replace(teaser, text="")
    articles = [teaser]
    for key, post in posts.items():
        url = urljoin(teaser.url or "", f"#{urlsplit(post.url or '').fragment}")
        articles.append(replace(post, id=f"{teaser.id}#{key}", url=url, source=teaser.source))
    return articles


def _unrelated(teaser: Article, page: Iterable[Article]) -> bool:
    """Whether the page shares few words with the teaser, as a login form does."""
    wanted, found = (
        {word for one in part for word in LONG_WORD.findall(f"{one.title} {one.text}".lower())}
        for part in ([teaser], page)
    )
    return len(wanted) >= MIN_LONG_WORDS and len(wanted & found) < MIN_SHARED * len(wanted)
