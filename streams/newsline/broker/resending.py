"""Lists dead letters, and sends them back to the stage that gave up on them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker, Offsets
from newsline.broker.dead_letters import DeadLetter, read_dead_letter
from newsline.broker.partitions import read_range
from newsline.broker.sender import Sender
from newsline.broker.topics import STAGES, Record
from newsline.errors import SetupError


@dataclass
class Resent:
    """`unfit` are those that were asked for, but whose original record is not all there."""

    count: int = 0
    unfit: list[DeadLetter] = field(default_factory=list)


def letters_from(broker: Broker, starts: Offsets) -> Iterator[DeadLetter]:
    """Every record from `starts` up to now, repeats included."""
    topic = broker.topics.dead_letters
    for partition, end in broker.ends(topic).items():
        for record in read_range(broker, topic, partition, starts[partition], end):
            yield read_dead_letter(record.headers)


def waiting_letters(broker: Broker) -> Iterator[DeadLetter]:
    return (letter for letter, _ in _letters(broker, _ends(broker)))


def resend(broker: Broker, articles: Collection[str] = ()) -> Resent:
    """All of them, or those of some articles. One that fails again becomes a new dead letter.

    Kafka can only cut off a topic's start, so the letters that stay are first put at its end.
    """
    topics, ends, outcome = broker.topics, _ends(broker), Resent()
    inputs = {topics.input_of(stage) for stage in STAGES}
    if articles and not any(one.article in articles for one, _ in _letters(broker, ends)):
        return outcome
    with Sender(broker) as sender:
        for letter, record in _letters(broker, ends):
            headers = dict(record.headers)
            timestamp = headers.get("timestamp", b"")
            whole = "truncated" not in headers and timestamp.removeprefix(b"-").isdigit()
            if articles and letter.article not in articles:
                sender.copy(topics.dead_letters, record)
            elif whole and letter.topic in inputs:
                sender.copy(letter.topic, replace(record, timestamp=int(timestamp), headers=()))
                outcome.count += 1
            else:
                sender.copy(topics.dead_letters, record)
                outcome.unfit.append(letter)
    delete_before(broker, topics.dead_letters, ends)
    return outcome


def _ends(broker: Broker) -> Offsets:
    if not broker.has_topics():
        raise SetupError(
            f"Kafka at {broker.address} has no topics for the namespace "
            f"{broker.topics.namespace!r}. Check --namespace."
        )
    return broker.ends(broker.topics.dead_letters)


def _letters(broker: Broker, ends: Offsets) -> Iterator[tuple[DeadLetter, Record]]:
    """Each once, though a crash may have made a stage give up on a record twice."""
    topic = broker.topics.dead_letters
    starts, seen = broker.starts(topic), set()
    for partition, end in ends.items():
        for record in read_range(broker, topic, partition, starts[partition], end):
            letter = read_dead_letter(record.headers)
            origin = (letter.topic, letter.partition, letter.offset)
            if letter.offset < 0 or origin not in seen:
                seen.add(origin)
                yield letter, record
