"""Kafka admin requests: listing namespaces, deleting topics and records, and moving offsets."""

from __future__ import annotations

from typing import Any

from kafka import TopicPartition
from kafka.errors import NoError
from kafka.structs import OffsetAndMetadata

from newsline.broker.connection import Broker, Offsets
from newsline.broker.topics import STAGES, Stage, Topics
from newsline.errors import ServerError
from newsline.settings import NAMESPACE


def namespaces_in_kafka(broker: Broker) -> set[str]:
    """Requires both internal topics, since a lone `wire.articles` may belong to someone else."""
    names = broker.topic_names()
    candidates = (Topics(name.partition(".")[0]) for name in names)
    return {
        topics.namespace
        for topics in candidates
        if NAMESPACE.fullmatch(topics.namespace) and {topics.annotations, topics.mentions} <= names
    }


def delete_topics_and_groups(broker: Broker) -> None:
    topics = broker.topics
    own = {*map(topics.input_of, STAGES), topics.updates, topics.dead_letters, topics.configuration}

    def delete(admin: Any) -> None:
        if present := sorted(own.intersection(admin.list_topics())):
            admin.delete_topics(present)
        # A group that fails to be deleted is harmless: its offsets are deleted with the topics.
        admin.delete_groups([topics.group_of(stage) for stage in STAGES])

    broker.ask(delete)


def delete_before(broker: Broker, topic: str, offsets: Offsets) -> None:
    positions = {TopicPartition(topic, partition): at for partition, at in offsets.items()}
    broker.ask(lambda admin: admin.delete_records(positions))


def skip_to_end(broker: Broker, stage: Stage) -> None:
    """Marks the stage's input as finished. Kafka refuses that while the stage has a worker."""
    topic, group = broker.topics.input_of(stage), broker.topics.group_of(stage)
    ends = {
        TopicPartition(topic, partition): OffsetAndMetadata(end, "", -1)
        for partition, end in broker.ends(topic).items()
    }
    broker.committed(stage)  # waits for a new broker's group coordinator
    outcomes = broker.ask(lambda admin: admin.alter_group_offsets(group, ends))
    if failures := {error.__name__ for error in outcomes.values() if error is not NoError}:
        raise ServerError(f"Kafka refused to move the group {group}: {', '.join(sorted(failures))}")
