"""The partitions, replicas and settings of the topics that Newsline creates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from newsline.broker.topics import PARTITIONS, Topics
from newsline.settings import count, named_kafka

FOR_EVER = -1
WEEK_MS = 7 * 24 * 3600 * 1000
BROKERS_DEFAULT = -1


@dataclass(frozen=True)
class Layout:
    partitions: int = PARTITIONS
    replicas: int = BROKERS_DEFAULT

    @classmethod
    def from_environment(cls, address: str) -> Layout:
        replicas = count("KAFKA_REPLICAS") if address == named_kafka() else None
        return cls(count("KAFKA_PARTITIONS") or PARTITIONS, replicas or BROKERS_DEFAULT)

    def of(self, topics: Topics) -> dict[str, dict[str, Any]]:
        # Only `updates` expires. In the other topics, expiry during a long outage would lose data.
        return {
            topics.articles: self._topic(self.partitions, FOR_EVER),
            topics.annotations: self._topic(self.partitions, FOR_EVER),
            topics.mentions: self._topic(self.partitions, FOR_EVER),
            topics.updates: self._topic(self.partitions, WEEK_MS),
            topics.dead_letters: self._topic(1, FOR_EVER),
            topics.configuration: self._topic(1, FOR_EVER),
        }

    def _topic(self, partitions: int, retention_ms: int) -> dict[str, Any]:
        configs = {
            "cleanup.policy": "delete",  # compaction keeps the last arrival, which may be stale
            "message.timestamp.type": "CreateTime",  # a copy must keep its time
            "retention.bytes": str(FOR_EVER),
            "retention.ms": str(retention_ms),
        }
        if self.replicas >= 3:  # with the default of 1, an acknowledged record may be on one disk
            configs["min.insync.replicas"] = "2"
        return {
            "num_partitions": partitions,
            "replication_factor": self.replicas,
            "configs": configs,
        }
