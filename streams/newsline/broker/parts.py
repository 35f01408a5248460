"""Carries a packed value in several records, so that Kafka's default limit of 1 MB is enough.

The earlier parts are sent first, and the last part lists their offsets. So a reader needs no memory
of its own: it skips the earlier parts, and fetches them when it meets the last.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from newsline.broker.topics import Outgoing, Record, is_packed

PART_BYTES = 900_000
EARLIER_HEADER, LAST_HEADER = "newsline-part", "newsline-parts"

# Sends records, and returns their offsets once Kafka has them all.
Deliver = Callable[[Sequence[Outgoing]], Sequence[int]]


def last_part(record: Outgoing, deliver: Deliver) -> Outgoing:
    """Sends any earlier parts, and returns what remains to be sent."""
    value = record.value or b""
    if len(value) <= PART_BYTES or not is_packed(record.topic):
        return record
    *earlier, last = (value[at : at + PART_BYTES] for at in range(0, len(value), PART_BYTES))
    offsets = deliver([replace(record, value=p, headers=[(EARLIER_HEADER, b"")]) for p in earlier])
    listed = b",".join(b"%d" % offset for offset in offsets)
    return replace(record, value=last, headers=[(LAST_HEADER, listed)])


def joined(record: Record, read: Callable[[int, int], Iterable[Record]]) -> Record:
    """Returns a last part with the whole value, and an earlier part as an empty record.

    `read` takes a start and an end offset. If Kafka has deleted a part, the value will not unpack.
    """
    headers = dict(record.headers) if is_packed(record.topic) else {}
    if EARLIER_HEADER in headers:
        return replace(record, key=b"", value=None, headers=())
    if not (offsets := [int(n) for n in headers.get(LAST_HEADER, b"").split(b",") if n.isdigit()]):
        return record
    stored = read(min(offsets), min(max(offsets) + 1, record.offset))
    parts = {one.offset: one.value for one in stored if one.offset in offsets}
    values = [*map(parts.get, offsets), record.value]
    return replace(record, value=b"".join(value or b"" for value in values), headers=())
