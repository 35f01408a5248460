"""A namespace's topics and consumer groups, and the records that travel on them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

Stage = Literal["annotate", "link", "attach"]
STAGES: tuple[Stage, ...] = get_args(Stage)
AFTER_ANNOTATE: tuple[Stage, ...] = STAGES[1:]  # these keep their results in Redis

PARTITIONS = 8
POSITION_HEADER = "newsline-position"
# Several times the size of the largest record that the longest article produces at any stage.
MAX_VALUE_BYTES = 16 * 2**20
MAX_KEY_BYTES = 2**16
MAX_MESSAGE_BYTES = MAX_VALUE_BYTES + 2**20  # with the key, the headers and Kafka's framing
LEAST_MESSAGE_BYTES = 1_000_000  # every topic must take this much; Kafka's default is just above


@dataclass(frozen=True)
class Topics:
    namespace: str

    @property
    def articles(self) -> str:
        return f"{self.namespace}.articles"

    @property
    def annotations(self) -> str:
        return f"{self.namespace}.annotations"

    @property
    def mentions(self) -> str:
        return f"{self.namespace}.mentions"

    @property
    def updates(self) -> str:
        return f"{self.namespace}.updates"

    @property
    def dead_letters(self) -> str:
        return f"{self.namespace}.dead-letters"

    @property
    def configuration(self) -> str:
        return f"{self.namespace}.configuration"

    def input_of(self, stage: Stage) -> str:
        return {"annotate": self.articles, "link": self.annotations, "attach": self.mentions}[stage]

    def group_of(self, stage: Stage) -> str:
        return f"{self.namespace}.{stage}"


def is_packed(topic: str) -> bool:
    topics = Topics(topic.partition(".")[0])
    return topic in (topics.annotations, topics.mentions, topics.configuration)


@dataclass(frozen=True, kw_only=True)
class Record:
    """A record as read from a topic. `timestamp` is in milliseconds."""

    topic: str
    partition: int
    offset: int
    timestamp: int
    key: bytes | None
    value: bytes | None
    headers: Sequence[tuple[str, bytes]] = ()

    @property
    def position(self) -> int:
        """The offset at which the record was first written. It orders those of one millisecond."""
        first = dict(self.headers).get(POSITION_HEADER) or b""
        return int(first) if first.isdigit() and len(first) < 20 else max(self.offset, 0)


def position_header(position: int) -> tuple[str, bytes]:
    return POSITION_HEADER, b"%d" % position


@dataclass(frozen=True)
class Outgoing:
    topic: str
    key: bytes | None
    value: bytes | None
    headers: Sequence[tuple[str, bytes]] = ()
    partition: int | None = None  # by default, the key decides


# Sends records and returns once Kafka has them all. Records with the same key keep their order.
Send = Callable[[Sequence[Outgoing]], None]
Handler = Callable[[Sequence[Record], Send], None]
# Reads a stage's input, given a partition, a start offset and an end offset.
History = Callable[[int, int, int], Iterable[Record]]


def client_id_of(pid: int) -> str:
    """Lets `up` distinguish its own workers from stale members that a group still lists."""
    return f"newsline-worker-{pid}"
