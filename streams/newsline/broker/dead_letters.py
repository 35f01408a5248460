"""Records that a stage gave up on: the original key and value, with the cause in the headers."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct

from newsline.broker.topics import MAX_KEY_BYTES, MAX_VALUE_BYTES, Outgoing, Record, Topics

logger = logging.getLogger(__name__)

SCHEMA = 1
MAX_HEADER_CHARACTERS = 4096
ROOM_FOR_HEADERS = 10 * MAX_HEADER_CHARACTERS  # two can be long, at four bytes a character


class DeadLetter(Struct, frozen=True, kw_only=True):
    """Where a record was and why it failed. `article` is null if no id could be read."""

    topic: str
    partition: int
    offset: int
    article: str | None
    reason: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.topic}, partition {self.partition}, offset {self.offset}: {self.reason}"


def dead_letter(topics: Topics, record: Record, reason: str, article: str = "") -> Outgoing:
    key = record.key and record.key[:MAX_KEY_BYTES]
    value = record.value and record.value[:MAX_VALUE_BYTES]
    headers: dict[str, object] = {
        "schema": SCHEMA,
        "reason": reason,
        "topic": record.topic,
        "partition": record.partition,
        "offset": record.offset,
        "timestamp": record.timestamp,
    }
    if record.position != max(record.offset, 0):
        headers["position"] = record.position
    if article:
        headers["article"] = article
    if (key, value) != (record.key, record.value):
        headers["truncated"] = "true"
    encoded = [
        (name, str(content)[:MAX_HEADER_CHARACTERS].encode(errors="replace"))
        for name, content in headers.items()
    ]
    logger.warning("Dead letter from %s", read_dead_letter(encoded))
    return Outgoing(topics.dead_letters, key, value, encoded)


def cut_to_fit(letter: Outgoing, limit: int) -> Outgoing:
    room = limit - len(letter.key or b"") - ROOM_FOR_HEADERS
    if letter.value is None or len(letter.value) <= room:
        return letter
    headers = dict(letter.headers) | {"truncated": b"true"}
    return replace(letter, value=letter.value[:room], headers=list(headers.items()))


def read_dead_letter(
    headers: Iterable[tuple[str, bytes]], value: bytes | None = None
) -> DeadLetter:
    fields = {name: content.decode(errors="replace") for name, content in headers}
    origin = (fields.get(name, "") for name in ("topic", "partition", "offset", "reason"))
    # A record that was never sent has no offset, so its content tells it from the others.
    identity = "\0".join(origin).encode() + (value or b"") * (fields.get("offset", "-1") == "-1")
    return DeadLetter(
        id=hashlib.blake2b(identity, digest_size=6).hexdigest(),
        topic=fields.get("topic", "an unknown topic"),
        partition=int(fields.get("partition", -1)),
        offset=int(fields.get("offset", -1)),
        article=fields.get("article"),
        reason=fields.get("reason", "no reason is recorded"),
    )
