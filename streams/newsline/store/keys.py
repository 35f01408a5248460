"""The names of a namespace's Redis keys.

The part in braces is a hash tag. A script touches only the keys of one tag, which Redis Cluster
would keep on one node.
"""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Keys:
    namespace: str

    @property
    def meta(self) -> str:
        return self._namespace_key("meta")

    @property
    def counts(self) -> str:
        return self._namespace_key("counts")

    @property
    def articles(self) -> str:
        return self._namespace_key("articles")

    @property
    def entities(self) -> str:
        return self._namespace_key("entities")

    @property
    def journal(self) -> str:
        return self._namespace_key("journal")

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
    def brief_days(self) -> str:
        return self._namespace_key("brief:days")

    @property
    def missing(self) -> str:
        return self._namespace_key("missing")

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

    def brief(self, entity: str) -> str:
        return self._entity_key(entity, "brief")

    def _namespace_key(self, name: str) -> str:
        return f"{{{self.namespace}}}:{name}"

    def _entity_key(self, entity: str, name: str) -> str:
        # An id comes from a news text; unquoted, a brace in it would end the tag.
        return f"{{{self.namespace}:{quote(entity, safe='')}}}:{name}"
