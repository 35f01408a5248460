"""Parses server-sent events as bytes, because splitting text would also end lines at U+2028."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Frame(NamedTuple):
    """One server-sent event. In a keep-alive, all three fields are empty."""

    event: bytes = b""
    id: bytes = b""
    data: bytes = b""


def frames(chunks: Iterable[bytes]) -> Iterator[Frame]:
    """Yields complete frames. An incomplete one at the end is dropped."""
    fields: dict[bytes, list[bytes]] = {}
    for line in _lines(chunks):
        if line:
            name, _, value = line.partition(b":")
            fields.setdefault(name, []).append(value.removeprefix(b" "))
        else:
            event, id_ = (fields.get(name, [b""])[-1] for name in (b"event", b"id"))
            yield Frame(event, id_, b"\n".join(fields.get(b"data", ())))
            fields = {}


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.removesuffix(b"\r") for line in lines)
