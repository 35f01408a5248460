"""Queries Kafka about a namespace, and creates its topics."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Self

from kafka import KafkaAdminClient, TopicPartition
from kafka.admin import ConfigResource, OffsetSpec
from kafka.errors import InvalidReplicationFactorError, KafkaError, TopicAlreadyExistsError

from newsline.broker.access import Access
from newsline.broker.bootstrap import connect
from newsline.broker.layout import BROKERS_DEFAULT, Layout
from newsline.broker.refusals import noting_refusals
from newsline.broker.topics import LEAST_MESSAGE_BYTES, Stage, Topics
from newsline.errors import ServerError, cause_of

READ_SECONDS = 30
RETRY_SECONDS = 30
LAG_SECONDS = 5  # for news of a topic to reach every broker
ANY_BROKER_SECONDS = 2  # short, so that a health probe soon reports that Kafka is down

Offsets = dict[int, int]  # by partition


class Broker:
    def __init__(self, address: str, namespace: str) -> None:
        self.address = address
        self.topics = Topics(namespace)
        self._access = Access.from_environment(address)
        self._layout = Layout.from_environment(address)
        self._known: set[str] = set()  # topics that some broker has reported
        with noting_refusals() as refusals:
            try:
                self._admin = self.connect(KafkaAdminClient)
            except (KafkaError, OSError, ValueError) as error:
                raise refusals.explain(address, self._access, error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._admin.close()

    def connect(self, kind: Callable[..., Any], **options: Any) -> Any:
        """Returns a new kafka-python client of that class, which the caller must close."""
        return connect(kind, self.address, **self._access.client_options, **options)

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Converts the Kafka client's exceptions into ServerError."""
        try:
            yield
        except KafkaError as error:
            raise ServerError(f"Kafka at {self.address} failed: {cause_of(error)}") from error

    def ask(self, request: Callable[[Any], Any], patience: float = RETRY_SECONDS) -> Any:
        """Calls `request` with the admin client, retrying for up to `patience` seconds.

        Retries are needed because a broker that has just started is not ready yet, and one that has
        just died is still listed.
        """
        deadline = time.monotonic() + patience
        with self.talking():
            while True:
                try:
                    return request(self._admin)
                except KafkaError as error:
                    if not error.retriable or time.monotonic() > deadline:
                        raise
                time.sleep(0.2)

    def topic_names(self) -> set[str]:
        """Returns all of Kafka's topics, not only this namespace's."""
        names = set(self.ask(lambda admin: admin.list_topics(), ANY_BROKER_SECONDS))
        self._known |= names
        return names

    def has_topics(self) -> bool:
        return self.topic_names().issuperset(self.own_topics())

    def create_topics(self, *names: str) -> None:
        """Creates the stages' topics, or those named, if missing. Processes may do so at once."""
        wanted = self._layout.of(self.topics)
        if missing := sorted(set(names or self.own_topics()) - self.topic_names()):
            for name in missing:
                self.ask(partial(self._create_topic, name, wanted[name]))
            self.ask(lambda admin: admin.wait_for_topics(missing, timeout_ms=READ_SECONDS * 1000))
            self._known.update(missing)
            if self._layout.replicas == BROKERS_DEFAULT:
                self._require_two_copies(missing)

    def _create_topic(self, name: str, layout: dict[str, Any], admin: Any) -> None:
        try:
            with suppress(TopicAlreadyExistsError):
                admin.create_topics({name: layout})
        except InvalidReplicationFactorError as error:
            # Not a SetupError: the other brokers may still be starting.
            raise ServerError(
                f"Kafka at {self.address} has too few brokers for the replicas of {name}. "
                "Start the others, or lower NEWSLINE_KAFKA_REPLICAS."
            ) from error

    def _require_two_copies(self, names: Sequence[str]) -> None:
        """Only now is the number of replicas known, if it is the brokers' default.

        With Kafka's default of 1, an acknowledged record may be on one disk.
        """
        many = [name for name, count in self.replicas(names).items() if count >= 3]
        resources = [ConfigResource("topic", name, {"min.insync.replicas": "2"}) for name in many]
        if resources:
            # The client would check the setting's name with any broker, even one that lags.
            self.ask(lambda admin: admin.alter_configs(resources, raise_on_unknown=False))

    def own_topics(self) -> list[str]:
        """The topics that the stages need."""
        return sorted(self._layout.of(self.topics).keys() - {self.topics.configuration})

    def settings(self, topics: Sequence[str], keys: Sequence[str]) -> dict[str, dict[str, str]]:
        """A setting is absent if Newsline lacks the permission to read it."""
        resources = [ConfigResource("topic", name, list(keys)) for name in topics]
        described = self.ask(lambda admin: admin.describe_configs(resources, config_filter="all"))
        return {
            name: {
                key: one["value"] for key, one in own.items() if one and one["value"] is not None
            }
            for name, own in sorted(described["topic"].items())
        }

    def message_limit(self, topic: str) -> int:
        found = self.settings([topic], ["max.message.bytes"]).get(topic, {})
        return int(found.get("max.message.bytes", LEAST_MESSAGE_BYTES))

    def replicas(self, names: Sequence[str]) -> dict[str, int]:
        return {name: len(own[0]["replica_nodes"]) for name, own in self._partitions(names).items()}

    def ends(self, topic: str) -> Offsets:
        return self._offsets(topic, OffsetSpec.LATEST)

    def starts(self, topic: str) -> Offsets:
        return self._offsets(topic, OffsetSpec.EARLIEST)

    def first_since(self, topic: str, milliseconds: int) -> Offsets:
        """Returns each partition's first offset from that time on, or else its end."""
        ends, found = self.ends(topic), self._offsets(topic, milliseconds)
        return {part: end if found[part] < 0 else found[part] for part, end in ends.items()}

    def backlog(self, stage: Stage, ends: Offsets | None = None) -> int:
        """Counts the records that the stage has not finished, up to `ends` or the topic's end."""
        topic = self.topics.input_of(stage)
        ends, done = ends or self.ends(topic), self.passed(stage)
        return sum(max(end - done[partition], 0) for partition, end in ends.items())

    def passed(self, stage: Stage) -> Offsets:
        """Returns the offsets below which the stage's input is finished, or deleted."""
        starts, done = self.starts(self.topics.input_of(stage)), self.committed(stage)
        return {
            partition: max(start, done.get(partition, 0)) for partition, start in starts.items()
        }

    def committed(self, stage: Stage) -> Offsets:
        """Returns the stage's committed offsets, for the partitions that have one."""
        topic, group = self.topics.input_of(stage), self.topics.group_of(stage)
        commits = self.ask(lambda admin: admin.list_group_offsets(group))[group]
        return {at.partition: one.offset for at, one in commits.items() if at.topic == topic}

    def workers(self, stage: Stage, *, settled: bool = False) -> list[str]:
        """The client ids of the stage's workers; if `settled`, none during a rebalance."""
        name = self.topics.group_of(stage)
        group = self.ask(lambda admin: admin.describe_groups([name]))[name]
        if settled and group["group_state"] != "Stable":
            return []
        return [member["client_id"] for member in group["members"]]

    def _partitions(self, names: Sequence[str]) -> dict[str, list[Any]]:
        """Leaves out topics that do not exist. Any broker may answer, and some may lag behind."""
        deadline = time.monotonic() + LAG_SECONDS
        while True:
            described = self.ask(lambda admin: admin.describe_topics(list(names)))
            found = {one["name"]: one["partitions"] for one in described if one["partitions"]}
            if self._known.intersection(names) <= found.keys() or time.monotonic() > deadline:
                self._known = self._known.difference(names).union(found)
                return found
            time.sleep(0.1)

    def _offsets(self, topic: str, which: Any) -> Offsets:
        described = self._partitions([topic]).get(topic, ())
        partitions = [TopicPartition(topic, one["partition_index"]) for one in described]
        found = self.ask(
            lambda admin: admin.list_partition_offsets(dict.fromkeys(partitions, which))
        )
        return {at.partition: answer.offset for at, answer in found.items()}
