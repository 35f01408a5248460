"""Makes a stage's output fit its topics. Kafka would refuse an oversized record on every retry."""

from __future__ import annotations

from collections.abc import Sequence

from newsline.broker.dead_letters import cut_to_fit, dead_letter
from newsline.broker.parts import Deliver, last_part
from newsline.broker.topics import MAX_VALUE_BYTES, Outgoing, Record, Send, Topics


def fitting(topics: Topics, letter_limit: int, deliver: Deliver) -> Send:
    """`letter_limit` is the `max.message.bytes` of the topic of dead letters."""

    def fitted(record: Outgoing) -> Outgoing:
        if len(record.value or b"") > MAX_VALUE_BYTES:
            place = {"partition": -1, "offset": -1, "timestamp": -1}
            unsent = Record(
                topic=record.topic, key=record.key, value=record.value, headers=(), **place
            )
            reason = f"Newsline made a record of over {MAX_VALUE_BYTES:,} bytes"
            record = dead_letter(topics, unsent, reason)
        if record.topic == topics.dead_letters:
            return cut_to_fit(record, letter_limit)
        return last_part(record, deliver)

    def send(records: Sequence[Outgoing]) -> None:
        if records:
            deliver([fitted(record) for record in records])

    return send
