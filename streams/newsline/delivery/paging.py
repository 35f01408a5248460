"""Splits a list of events into pages.

A page token is the sort key of the previous page's last event, not an index, so an update between
two requests does not shift the page boundary.
"""

from __future__ import annotations

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec

from newsline_models.errors import InputError
from newsline_models.records import Event
from newsline_models.timeline import SortKey, sort_key

E = TypeVar("E", bound=Event)


def newest_page_of(
    events: Sequence[Event], limit: int, page: str | None
) -> tuple[list[Event], str | None]:
    """Like `page_of`, but backwards through the dated events, and then through the undated."""

    def rank(key: SortKey) -> tuple[bool, SortKey]:
        return not key[0], key

    rest = sorted(events, key=lambda event: rank(sort_key(event)), reverse=True)
    if page:
        before = rank(decode_token(page, SortKey))
        rest = [event for event in rest if rank(sort_key(event)) < before]
    return page_of(rest, limit, None)


def page_of(
    events: Sequence[E],
    limit: int,
    page: str | None,
    key: Callable[[E], Any] = sort_key,
    key_type: object = SortKey,
) -> tuple[list[E], str | None]:
    """Returns one page of events that are sorted by `key`, and the next page's token, if any."""
    after = decode_token(page, key_type) if page else None
    rest = [event for event in events if after is None or key(event) > after]
    if len(rest) <= limit:
        return rest, None
    token = urlsafe_b64encode(msgspec.msgpack.encode(key(rest[limit - 1])))
    return rest[:limit], token.decode().rstrip("=")


def decode_token(page: str, key_type: Any) -> Any:
    try:
        return msgspec.msgpack.decode(urlsafe_b64decode(page + "=="), type=key_type)
    except (ValueError, msgspec.DecodeError) as error:
        raise InputError("`page` must be the `next_page` of an earlier response.") from error
