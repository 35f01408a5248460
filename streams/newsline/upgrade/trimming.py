"""Deletes the records of `annotations` and `mentions` that retention has made needless."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range
from newsline.broker.topics import AFTER_ANNOTATE, Outgoing, Record, Send
from newsline.configuration.mirror import mirror
from newsline.formats.horizon import Horizon
from newsline.formats.packing import pack, unpack
from newsline.processors.messages import Annotated
from newsline.store.absorbed import absorbed
from newsline.store.articles import read_article_states
from newsline.store.connection import Store
from newsline.store.recovery import raise_trimmed, read_recovery
from newsline.store.upgrade import read_upgrade
from newsline_models.errors import InputError

READ_AT_ONCE = 500


def trim_topics(broker: Broker, store: Store, send: Send, horizon: Horizon) -> None:
    """Call it after a sweep. The watchlist and the edits live on in the configuration's copy."""
    if read_upgrade(store).is_open or read_recovery(store).is_open:
        return
    topics, cuts = broker.topics, {}
    for stage in AFTER_ANNOTATE:
        old = broker.first_since(topics.input_of(stage), horizon.milliseconds)
        done, passed = absorbed(store, stage, old), broker.passed(stage)
        cuts[stage] = {part: min(end, done[part], passed[part]) for part, end in old.items()}
    starts = {stage: broker.starts(topics.input_of(stage)) for stage in cuts}
    for partition, end in cuts["link"].items():
        records = read_range(broker, topics.annotations, partition, starts["link"][partition], end)
        while batch := list(islice(records, READ_AT_ONCE)):
            send(
                [
                    Outgoing(topics.annotations, m.article.encode(), pack(m))
                    for m in _in_use(store, batch)
                ]
            )
    done = absorbed(store, "link", cuts["link"])
    if any(done[part] < end for part, end in cuts["link"].items()):
        return  # Redis has lost data meanwhile, so what it said was in use is not all
    offsets = {f"{stage}:{part}": end for stage, own in cuts.items() for part, end in own.items()}
    raise_trimmed(store, offsets)
    if mirror(store, broker):
        for stage, own in cuts.items():
            if moved := {part: end for part, end in own.items() if end > starts[stage][part]}:
                delete_before(broker, topics.input_of(stage), moved)


def _in_use(store: Store, records: Iterable[Record]) -> Iterator[Annotated]:
    """An old article is still known if it tells of a later day. It moves to the topic's end."""
    messages = []
    for record in records:
        with suppress(InputError):  # a nudge, or a dead letter
            messages.append(unpack(record.value, Annotated))
    states = read_article_states(store, {one.article for one in messages})
    for one in messages:
        known = states[one.article].registers
        is_retraction = any(one.retraction) and one.retraction == known.retraction
        if is_retraction or (one.annotation and one.revision == known.revision):
            yield replace(one, upgrade=True)
