"""Cuts a timeline into pages. A page starts after an event's place, which no update can shift."""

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
    """Some of the ordered events, and the name of the next page if more remain."""
    after = _place(page) if page else None
    rest = [event for event in events if after is None or sort_key(event) > after]
    if len(rest) <= limit:
        return rest, None
    name = urlsafe_b64encode(msgspec.msgpack.encode(sort_key(rest[limit - 1])))
    return rest[:limit], name.decode().rstrip("=")


def _place(page: str) -> SortKey:
    try:
        place: SortKey = msgspec.msgpack.decode(urlsafe_b64decode(page + "=="), type=SortKey)
    except (ValueError, msgspec.DecodeError) as error:
        raise InputError("`page` must be the `next_page` of an earlier answer.") from error
    return place
