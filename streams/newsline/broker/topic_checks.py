"""Finds the topic settings under which Kafka would lose, or refuse, what Newsline needs."""

from __future__ import annotations

from collections.abc import Iterator

from newsline.broker.connection import Broker
from newsline.broker.topics import LEAST_MESSAGE_BYTES, STAGES
from newsline.errors import SetupError

SETTINGS = [
    *("cleanup.policy", "max.message.bytes", "message.timestamp.type"),
    *("min.insync.replicas", "retention.bytes", "retention.ms"),
]


def check_topics(broker: Broker) -> None:
    """Raises SetupError for a setting that would stall a stage or corrupt the timelines."""
    for name, settings in broker.settings(broker.own_topics(), SETTINGS).items():
        limit = int(settings.get("max.message.bytes", LEAST_MESSAGE_BYTES))
        if limit < LEAST_MESSAGE_BYTES and name != broker.topics.articles:
            raise SetupError(
                f"The topic {name} takes records of only {limit} bytes. "
                f"Set its max.message.bytes to {LEAST_MESSAGE_BYTES} or more."
            )
        if "compact" in settings.get("cleanup.policy", ""):
            raise SetupError(
                f"The topic {name} is compacted, which keeps the last record of each key even if "
                "an earlier one counts. Set its cleanup.policy to delete."
            )


def topic_risks(broker: Broker) -> Iterator[str]:
    """Yields a warning for each setting that works until something else goes wrong."""
    topics = broker.topics
    wanted = {*map(topics.input_of, STAGES), topics.dead_letters, topics.configuration}
    kept = sorted(wanted & broker.topic_names())
    replicas = broker.replicas(kept)
    for name, settings in broker.settings(kept, SETTINGS).items():
        for limit in ("retention.ms", "retention.bytes"):
            if int(settings.get(limit, -1)) >= 0:
                yield (
                    f"The topic {name} has {limit}={settings[limit]}, so Kafka deletes records "
                    "that a rebuild, a replay or a stopped worker may need. Set it to -1."
                )
        if name == topics.articles and settings.get("message.timestamp.type") == "LogAppendTime":
            yield (
                f"The topic {name} stamps records on arrival, so a resent or replayed record can "
                "undo a correction. Set message.timestamp.type=CreateTime."
            )
        if replicas.get(name, 0) >= 3 and settings.get("min.insync.replicas") == "1":
            yield (
                f"The topic {name} may acknowledge a record that only one of its replicas has. "
                "Set its min.insync.replicas to 2."
            )
