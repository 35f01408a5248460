"""Finds the topic settings under which Kafka would lose, or refuse, what Newsline needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from kafka.admin import ConfigResource

from newsline.broker.connection import Broker
from newsline.broker.topics import MAX_MESSAGE_BYTES, STAGES
from newsline.errors import SetupError

SETTINGS = [
    *("cleanup.policy", "max.message.bytes", "message.timestamp.type"),
    *("min.insync.replicas", "retention.bytes", "retention.ms"),
]


def check_topics(broker: Broker) -> None:
    """Raises SetupError for a setting that would stall a stage or corrupt the timelines."""
    for name, settings in _settings(broker).items():
        limit = int(settings.get("max.message.bytes", MAX_MESSAGE_BYTES))
        if limit < MAX_MESSAGE_BYTES and name != broker.topics.articles:
            raise SetupError(
                f"The topic {name} takes records of only {limit} bytes. "
                f"Set its max.message.bytes to {MAX_MESSAGE_BYTES} or more."
            )
        if "compact" in settings.get("cleanup.policy", ""):
            raise SetupError(
                f"The topic {name} is compacted, which keeps the last record of each key even if "
                "an earlier one counts. Set its cleanup.policy to delete."
            )


def topic_risks(broker: Broker) -> Iterator[str]:
    """Yields a warning for each setting that works until something else goes wrong."""
    topics = broker.topics
    kept = {*map(topics.input_of, STAGES), topics.dead_letters}
    replicas = broker.replicas(sorted(kept))
    for name, settings in _settings(broker).items():
        if name not in kept:
            continue
        for limit in ("retention.ms", "retention.bytes"):
            if int(settings.get(limit, -1)) >= 0:
                yield (
                    f"The topic {name} has {limit}={settings[limit]}, so Kafka deletes records "
                    "that a rebuild, a replay or a stopped worker may need. Set it to -1."
                )
        if name == topics.articles and settings.get("message.timestamp.type") == "LogAppendTime":
            yield (
                f"The topic {name} stamps records on arrival, so a correction can tie with its "
                "article, and a resent record can undo one. Set message.timestamp.type=CreateTime."
            )
        if replicas[name] >= 3 and settings.get("min.insync.replicas") == "1":
            yield (
                f"The topic {name} may acknowledge a record that only one of its replicas has. "
                "Set its min.insync.replicas to 2."
            )


def _settings(broker: Broker) -> dict[str, Mapping[str, str]]:
    """A setting is absent if Newsline lacks the permission to read it."""
    resources = [ConfigResource("topic", name, SETTINGS) for name in broker.own_topics()]
    described = broker.ask(lambda admin: admin.describe_configs(resources, config_filter="all"))
    return {
        name: {key: one["value"] for key, one in config.items() if one and one["value"] is not None}
        for name, config in sorted(described["topic"].items())
    }
