"""Splits a timeline into pages.

A page token is the sort key of the previous page's last event, not an index, so an update between
two requests does not shift the page boundary.
"""

from __future__ import annotations

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence

import msgspec

from newsline_models.errors import InputError
from newsline_models.records import Event
from newsline_models.timeline import SortKey, sort_key


def page_of(
    events: Sequence[Event], limit: int, page: str | None
) -> tuple[list[Event], str | None]:
    """Returns one page of the sorted events, and the next page's token if more remain."""
    after = _decode_token(page) if page else None
    rest = [event for event in events if after is None or sort_key(event) > after]
    if len(rest) <= limit:
        return rest, None
    token = urlsafe_b64encode(msgspec.msgpack.encode(sort_key(rest[limit - 1])))
    return rest[:limit], token.decode().rstrip("=")


def _decode_token(page: str) -> SortKey:
    try:
        key: SortKey = msgspec.msgpack.decode(urlsafe_b64decode(page + "=="), type=SortKey)
    except (ValueError, msgspec.DecodeError) as error:
        raise InputError("`page` must be the `next_page` of an earlier response.") from error
    return key
