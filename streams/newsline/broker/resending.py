"""Lists dead letters, dismisses them, and sends them back to the stage that gave up on them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from msgspec.structs import asdict

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker, Offsets
from newsline.broker.dead_letters import DeadLetter, read_dead_letter
from newsline.broker.partitions import read_range
from newsline.broker.sender import Sender
from newsline.broker.topics import POSITION_HEADER, STAGES, Record
from newsline.errors import SetupError


class WholeLetter(DeadLetter, frozen=True, kw_only=True):
    """A dead letter with its record. Bytes that are not UTF-8 are written as escapes."""

    key: str | None
    value: str | None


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
            yield read_dead_letter(record.headers, record.value)


def waiting_letters(broker: Broker) -> Iterator[DeadLetter]:
    return (letter for letter, _ in _letters(broker, _ends(broker)))


def whole_letter(broker: Broker, id_: str) -> WholeLetter | None:
    for letter, record in _letters(broker, _ends(broker)):
        if is_named(letter, [id_]):
            key, value = (_as_text(part) for part in (record.key, record.value))
            return WholeLetter(**asdict(letter), key=key, value=value)
    return None


def _as_text(content: bytes | None) -> str | None:
    return None if content is None else content.decode(errors="backslashreplace")


def resend(broker: Broker, names: Collection[str] = ()) -> Resent:
    """Resends all dead letters, or those with these ids or articles.

    One that fails again becomes a new one.
    """
    inputs, outcome = {broker.topics.input_of(stage) for stage in STAGES}, Resent()

    def send_back(sender: Sender, letter: DeadLetter, record: Record) -> bool:
        headers = dict(record.headers)
        timestamp = headers.get("timestamp", b"")
        whole = "truncated" not in headers and timestamp.removeprefix(b"-").isdigit()
        if not (whole and letter.topic in inputs):
            outcome.unfit.append(letter)
            return False
        first = (POSITION_HEADER, headers.get("position") or headers.get("offset", b""))
        sender.copy(letter.topic, replace(record, timestamp=int(timestamp), headers=(first,)))
        return True

    outcome.count = _take_out(broker, names, send_back)
    return outcome


def dismiss(broker: Broker, names: Collection[str] = ()) -> int:
    """Deletes all dead letters, or those with these ids or articles. Returns how many."""
    return _take_out(broker, names, lambda *_: True)


def is_named(letter: DeadLetter, names: Collection[str]) -> bool:
    return letter.id in names or letter.article in names


def _take_out(
    broker: Broker, names: Collection[str], handle: Callable[[Sender, DeadLetter, Record], bool]
) -> int:
    """Deletes the named dead letters for which `handle` returns true, and counts them.

    Kafka can only delete from the start of a topic, so the others are first copied to its end.
    """
    topic, ends, count = broker.topics.dead_letters, _ends(broker), 0
    if names and not any(is_named(letter, names) for letter, _ in _letters(broker, ends)):
        return 0
    with Sender(broker) as sender:
        for letter, record in _letters(broker, ends):
            if (not names or is_named(letter, names)) and handle(sender, letter, record):
                count += 1
            else:
                sender.copy(topic, record)
    delete_before(broker, topic, ends)
    return count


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
            letter = read_dead_letter(record.headers, record.value)
            origin = (letter.topic, letter.partition, letter.offset)
            if letter.offset < 0 or origin not in seen:
                seen.add(origin)
                yield letter, record
