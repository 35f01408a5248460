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
    """`unfit` lists the dead letters that were not resent, as their original is incomplete."""

    count: int = 0
    unfit: list[DeadLetter] = field(default_factory=list)


def letters_from(broker: Broker, starts: Offsets) -> Iterator[DeadLetter]:
    """Yields every dead letter from the offsets `starts` onwards, including duplicates."""
    topic = broker.topics.dead_letters
    for partition, end in broker.ends(topic).items():
        for record in read_range(broker, topic, partition, starts[partition], end):
            yield read_dead_letter(record.headers)


def waiting_letters(broker: Broker) -> Iterator[DeadLetter]:
    return (letter for letter, _ in _letters(broker, _ends(broker)))


def resend(broker: Broker, articles: Collection[str] = ()) -> Resent:
    """Resends all dead letters, or the given articles'. One that fails again becomes a new one.

    Kafka can only delete from the start of a topic, so the dead letters to keep are first copied to
    its end.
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
    """Yields each dead letter once, although a crash may have made a stage write it twice."""
    topic = broker.topics.dead_letters
    starts, seen = broker.starts(topic), set()
    for partition, end in ends.items():
        for record in read_range(broker, topic, partition, starts[partition], end):
            letter = read_dead_letter(record.headers)
            origin = (letter.topic, letter.partition, letter.offset)
            if letter.offset < 0 or origin not in seen:
                seen.add(origin)
                yield letter, record
