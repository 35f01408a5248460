import json
from dataclasses import dataclass

import pytest

from newsline.formats.packing import pack
from newsline.store.cursors import cursor_after
from newsline.store.webhooks import health
from newsline.webhooks import delivery, dispatcher
from newsline.webhooks.catalog import add_webhook
from newsline_models.records import Event, Update
from streams.commands import eventually
from streams.sites import Reply, Site, resolve


@dataclass
class Request:
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`answer` takes a Request and gives a Reply, or None for success."""

    def __init__(self, store, site, path, trusted=True, **options):
        self.tried, self.taken, self.answer = [], [], lambda request: None
        self.url, self._store = site.url + path, store
        site.paths[path] = self._receive
        self.added = add_webhook(store, self.url, trusted=trusted, resolver=resolve, **options)

    def _receive(self, handler):
        request = Request(dict(handler.headers), handler.body)
        self.tried.append(request)
        reply = self.answer(request)
        if reply is None:
            self.taken.append(request.json)
        return reply or Reply()

    @property
    def health(self):
        return next(hook for hook in health(self._store) if hook.id == self.added.id)

    def caught_up(self):
        eventually(lambda: self.health.waiting_since is None)
        return self.taken


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(dispatcher, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(dispatcher, "OUTAGE_SECONDS", 0.01)
    monkeypatch.setattr(dispatcher, "GRACE_SECONDS", 0.1)
    monkeypatch.setattr(delivery, "FIRST_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(delivery, "MAX_WAIT_SECONDS", 0.05)


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture
def receiver(store, site):
    return lambda **options: Receiver(store, site, f"/hush{len(site.paths)}?k=hush", **options)


@pytest.fixture
def server(store):
    return lambda: dispatcher.dispatching(store, resolve)


@pytest.fixture
def publish(store):
    """Stores an update as attach does. An upsert is a dict of what sets its event apart."""
    cursors = {}
    plain = {"date": "2025-03-03", "date_basis": "stated", "status": "happened", "mentions": ()}
    plain |= {"trigger": "closed", "summary": "It closed", "reports": 1, "mention_count": 1}

    def publish(*upserts, entity="boeing", removes=(), replaced=None, **causes):
        previous = cursors.get(entity)
        cursors[entity] = cursor = cursor_after(previous)
        events = (Event(**plain | {"salience": 0.5} | own) for own in upserts)
        update = Update(
            entity=entity,
            cursor=cursor,
            previous=previous,
            upserts=tuple(events),
            removes=tuple(removes),
            replaced=replaced or {},
            **causes,
        )
        store.transact(
            [
                ("XADD", store.keys.updates(entity), cursor, "update", pack(update)),
                ("XADD", store.keys.shard(entity).journal, "*", "entity", entity, "cursor", cursor),
            ]
        )
        return cursor

    return publish
