"""Parses feeds and pages in threads, off the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from newsline.outbound.response import Response
from newsline.outbound.urls import anonymous
from newsline.sources.feed import Feed, read_feed
from newsline.sources.pages.reading import Page, read_parts

Parsed = TypeVar("Parsed")

LARGE_BYTES = 2**19
# Each kind of work has its own thread pool, so that a small feed never waits for a large one.
_FEEDS = ThreadPoolExecutor(3, thread_name_prefix="feeds")
_PAGES = ThreadPoolExecutor(2, thread_name_prefix="pages")
_LARGE = ThreadPoolExecutor(2, thread_name_prefix="large")


async def parse_feed(response: Response) -> Feed:
    return await _parse(read_feed, response, _FEEDS)


async def parse_page(response: Response) -> Page:
    return await _parse(read_parts, response, _PAGES)


async def _parse(
    read: Callable[[bytes, str, str | None], Parsed], response: Response, usual: ThreadPoolExecutor
) -> Parsed:
    threads = _LARGE if len(response.content) > LARGE_BYTES else usual
    # Drop the query: a link such as "#story" would inherit it, along with any token in it.
    base = str(anonymous(response.url)).partition("?")[0]
    return await asyncio.get_running_loop().run_in_executor(
        threads, read, response.content, base, response.content_type
    )
