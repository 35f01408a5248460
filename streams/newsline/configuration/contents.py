"""Reads a namespace's whole configuration from Redis, and puts parts of it back."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from newsline.digests.schedule import first_state
from newsline.store import digests, feeds, webhooks
from newsline.store.connection import Store
from newsline.store.digests import DigestEntry
from newsline.store.feed_items import remove_feed
from newsline.store.feeds import FeedEntry
from newsline.store.recovery import read_trimmed
from newsline.store.watchlist import WatchlistVersion, read_watchlist
from newsline.store.webhooks import WebhookEntry
from newsline_models.records import MentionEdit

Entry = FeedEntry | WebhookEntry | DigestEntry


class Configuration(Struct, frozen=True, kw_only=True):
    feeds: list[FeedEntry] = []
    webhooks: list[WebhookEntry] = []
    digests: list[DigestEntry] = []
    watchlist: WatchlistVersion = WatchlistVersion()
    edits: list[MentionEdit] = []
    trimmed: dict[str, int] = {}  # a rebuild must know which deletions from Kafka were harmless

    def entries(self) -> dict[str, Entry]:
        return {
            **{f"feed:{one.id}": one for one in self.feeds},
            **{f"webhook:{one.id}": one for one in self.webhooks},
            **{f"digest:{one.settings.id}": one for one in self.digests},
        }

    def hashes(self) -> dict[str, str]:
        return {
            name: hashlib.blake2b(msgspec.json.encode(entry), digest_size=8).hexdigest()
            for name, entry in self.entries().items()
        }


def read_configuration(store: Store) -> Configuration:
    """Leaves out the edits, which may be many."""
    return Configuration(
        feeds=feeds.entries(store),
        webhooks=webhooks.entries(store),
        digests=[entry for entry, _ in digests.read_all(store).values()],
        watchlist=read_watchlist(store),
        trimmed=read_trimmed(store),
    )


def install(store: Store, entries: Iterable[Entry]) -> None:
    entries = list(entries)
    feeds.add(store, (one for one in entries if isinstance(one, FeedEntry)), replace=True)
    for entry in entries:
        if isinstance(entry, WebhookEntry):
            webhooks.restore(store, entry)
        elif isinstance(entry, DigestEntry):
            digests.add(store, entry, first_state(entry.settings, datetime.now(UTC)))


def uninstall(store: Store, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if isinstance(entry, FeedEntry):
            remove_feed(store, entry.id)
        elif isinstance(entry, WebhookEntry):
            webhooks.remove(store, entry.id)
        else:
            digests.remove(store, entry.settings.id)
