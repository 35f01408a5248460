"""The names of a namespace's Redis keys.

The part in braces is a hash tag, and a script touches only the keys of one tag. On Redis Cluster,
articles and entities are divided among shards, each with its own tag. An entity's keys share their
tag with its listing and its part of the journal, so a failover takes them all back together.
"""

from __future__ import annotations

import zlib
from binascii import crc_hqx
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from urllib.parse import quote

SHARDS = 32  # part of the storage format
SLOTS = 2**14


@dataclass(frozen=True)
class Shard:
    """The keys that grow with the number of articles or entities. One server has one shard."""

    counts: str
    articles: str
    entities: str
    journal: str
    brief_days: str
    meta: str
    tag: str

    @classmethod
    def tagged(cls, tag: str) -> Shard:
        names = ("counts", "articles", "entities", "journal", "brief:days", "meta")
        return cls(*(f"{{{tag}}}:{name}" for name in names), tag=tag)  # type: ignore[misc]

    def brief_day(self, day: str) -> str:
        return f"{self.brief_days}:{day}"


def slot_of(key: str) -> int:
    return crc_hqx(key[key.index("{") + 1 : key.index("}")].encode(), 0) % SLOTS


@dataclass(frozen=True)
class Keys:
    """`is_cluster` may have to ask the server, so it is called only once a shard is needed."""

    namespace: str
    is_cluster: Callable[[], bool] = bool

    @cached_property
    def shards(self) -> list[Shard]:
        if not self.is_cluster():
            return [Shard.tagged(self.namespace)]
        return [Shard.tagged(self._tag(number)) for number in range(SHARDS)]

    def _tag(self, number: int) -> str:
        """Spaces the shards evenly, so that equal ranges of slots get equal shares."""
        tags = (f"{self.namespace}:{number}.{attempt}" for attempt in count())
        return next(tag for tag in tags if slot_of(f"{{{tag}}}") * SHARDS // SLOTS == number)

    def shard(self, id_: str) -> Shard:
        """The shard of an article or an entity."""
        return self.shards[zlib.crc32(id_.encode(errors="replace")) % len(self.shards)]

    def by_shard(self, ids: Iterable[str]) -> dict[Shard, list[str]]:
        groups = defaultdict(list)
        for id_ in ids:
            groups[self.shard(id_)].append(id_)
        return groups

    @property
    def metas(self) -> list[str]:
        """The keys that record progress: one wherever there is data that could be lost alone."""
        return list(dict.fromkeys([self.meta, *(shard.meta for shard in self.shards)]))

    @property
    def meta(self) -> str:
        return self._namespace_key("meta")

    @property
    def feeds(self) -> str:
        return self._namespace_key("feeds")

    @property
    def feed_states(self) -> str:
        return self._namespace_key("feeds:states")

    @property
    def feeds_due(self) -> str:
        return self._namespace_key("feeds:due")

    @property
    def feed_leases(self) -> str:
        return self._namespace_key("feeds:leases")

    @property
    def feed_articles(self) -> str:
        return self._namespace_key("feeds:articles")

    @property
    def polling(self) -> str:
        return self._namespace_key("feeds:polling")

    def feed_items(self, feed: str) -> str:
        return self._namespace_key(f"feed:{feed}:items")

    def feed_item_ages(self, feed: str) -> str:
        return self._namespace_key(f"feed:{feed}:ages")

    @property
    def webhooks(self) -> str:
        return self._namespace_key("webhooks")

    @property
    def webhook_states(self) -> str:
        return self._namespace_key("webhooks:states")

    @property
    def webhooks_due(self) -> str:
        return self._namespace_key("webhooks:due")

    @property
    def webhook_leases(self) -> str:
        return self._namespace_key("webhooks:leases")

    def webhook_view(self, webhook: str) -> str:
        return self._namespace_key(f"webhook:{webhook}:view")

    @property
    def digests(self) -> str:
        return self._namespace_key("digests")

    @property
    def digest_states(self) -> str:
        return self._namespace_key("digests:states")

    def digest_sent(self, digest: str) -> str:
        return self._namespace_key(f"digest:{digest}:sent")

    def digest_lease(self, digest: str) -> str:
        return self._namespace_key(f"digest:{digest}:lease")

    @property
    def edits(self) -> str:
        return self._namespace_key("edits")

    @property
    def missing(self) -> str:
        return self._namespace_key("missing")

    @property
    def trimmed(self) -> str:
        return self._namespace_key("trimmed")

    @property
    def recovery(self) -> str:
        return self._namespace_key("recovery")

    @property
    def rebuilding(self) -> str:
        return self._namespace_key("rebuilding")

    @property
    def mirror(self) -> str:
        return self._namespace_key("mirror")

    @property
    def mirror_lease(self) -> str:
        return self._namespace_key("mirror:lease")

    def trouble(self, part: str) -> str:
        return self._namespace_key(f"trouble:{part}")

    def attempts(self, partition: int, offset: int) -> str:
        return self._namespace_key(f"attempts:{partition}:{offset}")

    @property
    def meters(self) -> str:
        return self._namespace_key("meters")

    @property
    def in_use(self) -> str:
        return self._namespace_key("in-use")

    @property
    def upgrade(self) -> str:
        return self._namespace_key("upgrade")

    @property
    def outdated(self) -> str:
        return self._namespace_key("upgrade:outdated")

    def upgrade_lease(self, task: str) -> str:
        return self._namespace_key(f"upgrade:lease:{task}")

    def sweep(self, day: str) -> str:
        return self._namespace_key(f"sweep:{day}")

    def state(self, entity: str) -> str:
        return self._entity_key(entity, "state")

    def events(self, entity: str) -> str:
        return self._entity_key(entity, "events")

    def updates(self, entity: str) -> str:
        return self._entity_key(entity, "updates")

    def order(self, entity: str) -> str:
        return self._entity_key(entity, "order")

    def brief(self, entity: str) -> str:
        return self._entity_key(entity, "brief")

    def of_entity(self, entity: str) -> list[str]:
        kinds = self.state, self.events, self.updates, self.brief, self.order
        return [key(entity) for key in kinds]

    def _namespace_key(self, name: str) -> str:
        return f"{{{self.namespace}}}:{name}"

    def _entity_key(self, entity: str, name: str) -> str:
        # An id comes from a news text; unquoted, a brace in it would end the tag.
        quoted = quote(entity, safe="")
        if len(self.shards) == 1:
            return f"{{{self.namespace}:{quoted}}}:{name}"
        return f"{{{self.shard(entity).tag}}}:{quoted}:{name}"
