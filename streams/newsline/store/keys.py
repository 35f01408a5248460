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
        return self._shared("meta")

    @property
    def counts(self) -> str:
        return self._shared("counts")

    @property
    def articles(self) -> str:
        return self._shared("articles")

    @property
    def entities(self) -> str:
        return self._shared("entities")

    @property
    def journal(self) -> str:
        return self._shared("journal")

    @property
    def feeds(self) -> str:
        return self._shared("feeds")

    @property
    def feed_states(self) -> str:
        return self._shared("feeds:states")

    @property
    def feeds_due(self) -> str:
        return self._shared("feeds:due")

    @property
    def feed_leases(self) -> str:
        return self._shared("feeds:leases")

    @property
    def feed_articles(self) -> str:
        return self._shared("feeds:articles")

    def feed_items(self, feed: str) -> str:
        return self._shared(f"feed:{feed}:items")

    def feed_item_ages(self, feed: str) -> str:
        return self._shared(f"feed:{feed}:ages")

    @property
    def webhooks(self) -> str:
        return self._shared("webhooks")

    @property
    def webhook_states(self) -> str:
        return self._shared("webhooks:states")

    @property
    def webhooks_due(self) -> str:
        return self._shared("webhooks:due")

    @property
    def webhook_leases(self) -> str:
        return self._shared("webhooks:leases")

    def webhook_view(self, webhook: str) -> str:
        return self._shared(f"webhook:{webhook}:view")

    @property
    def meters(self) -> str:
        return self._shared("meters")

    @property
    def in_use(self) -> str:
        return self._shared("in-use")

    @property
    def upgrade(self) -> str:
        return self._shared("upgrade")

    @property
    def outdated(self) -> str:
        return self._shared("upgrade:outdated")

    def upgrade_lease(self, task: str) -> str:
        return self._shared(f"upgrade:lease:{task}")

    def sweep(self, day: str) -> str:
        return self._shared(f"sweep:{day}")

    def state(self, entity: str) -> str:
        return self._own(entity, "state")

    def events(self, entity: str) -> str:
        return self._own(entity, "events")

    def updates(self, entity: str) -> str:
        return self._own(entity, "updates")

    def _shared(self, name: str) -> str:
        return f"{{{self.namespace}}}:{name}"

    def _own(self, entity: str, name: str) -> str:
        # An id comes from a news text; unquoted, a brace in it would end the tag.
        return f"{{{self.namespace}:{quote(entity, safe='')}}}:{name}"
