"""Timelines written straight into Redis, for tests that must not depend on the annotator."""

import msgspec

from newsline import Amount, Entity, Event, Mention, Party
from newsline.formats.packing import pack
from newsline.store.cursors import cursor_after
from newsline.store.entities import Listing, read_listings
from newsline.store.entity_state import HEAD, Head
from newsline.store.timelines import snapshot
from newsline_models.records import Update
from newsline_models.timeline import EventCluster, labels_of


def event(id_, date="2025-03-03", **fields):
    summary = fields.setdefault("summary", f"Something happened ({id_})")
    source = {"article": id_, "url": None, "title": "", "source": None, "published": "2025-03-10"}
    place = {"field": "text", "start": 0, "offset": 0}
    mention = Mention(trigger="happened", sentence=summary, **source, **place)
    plain = {"date_basis": "stated", "status": "happened", "trigger": "happened", "reports": 1}
    plain |= {"mention_count": 1, "salience": 0.5, "mentions": (mention,)}
    return Event(id=id_, date=date, **plain | fields)


VARNHOLT = Entity(
    id="varnholt-steel",
    name="Varnholt Steel",
    kind="organisation",
    aliases=("Varnholt Works",),
    tickers=("VRNHT",),
)
QUILLON = Entity(
    id="quillon-energy", name="Quillon Energy", kind="organisation", tickers=("QLLNE",)
)
WITH_QUILLON = (Party(id=QUILLON.id, name=QUILLON.name, role="patient"),)
PRICE = (Amount(text="$2.5 billion", value=2.5e9, unit="USD"),)
HISTORY = (
    event("bid", "2025-01", main=True, salience=0.8, type="deal", parties=WITH_QUILLON),
    event("remark", "2025-02", salience=0.3, type="statement", parties=WITH_QUILLON),
    event("suit", "2025-03", main=True, salience=0.75, type="legal"),
    event("sale", "2025-04", main=True, salience=0.9, type="deal", amounts=PRICE),
    event("visit", "2025-05", salience=0.4),
)


def put_timeline(store, entity, *events):
    """Replaces the entity's events, and publishes the change as one update."""
    keys, old = store.keys, read_listings(store, [entity.id])[entity.id]
    before = snapshot(store, entity.id, entity.name).events
    previous = old.cursor if old.commit else None
    cursor = cursor_after(previous)
    removes = tuple({one.id for one in before} - {one.id for one in events})
    update = Update(
        entity=entity.id,
        cursor=cursor,
        previous=previous,
        upserts=events,
        removes=removes,
        replaced={},
    )
    labels = dict.fromkeys(labels_of(entity), 1)
    head = Head(cursor=cursor, events=len(events), names={entity.name: 1}, labels=labels)
    described = entity.name, entity.kind, entity.aliases, entity.tickers
    listing = Listing(old.commit + 1, cursor, len(events), 1, *described)
    clusters = [pack([EventCluster(event=one, members=())]) for one in events]
    store.transact(
        [
            ("DEL", keys.events(entity.id)),
            *(("HSET", keys.events(entity.id), n, one) for n, one in enumerate(clusters)),
            ("HSET", keys.state(entity.id), HEAD, pack(head)),
            ("HSET", keys.shard(entity.id).entities, entity.id, msgspec.msgpack.encode(listing)),
            ("XADD", keys.updates(entity.id), cursor, "update", pack(update)),
            ("XADD", keys.shard(entity.id).journal, "*", "entity", entity.id, "cursor", cursor),
        ]
    )
    return cursor


def put_history(store):
    put_timeline(store, QUILLON, event("own"))
    return put_timeline(store, VARNHOLT, *HISTORY)
