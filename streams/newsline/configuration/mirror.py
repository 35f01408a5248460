"""Keeps the configuration in Redis and its copy on the `configuration` topic the same.

Each record is a whole copy. Redis remembers the last one that it has seen, so after a wipe or a
restore the topic has a newer one. That is merged in entry by entry, and an entry that a user has
changed since the loss stays as it is.
"""

from __future__ import annotations

import time
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from newsline.broker.administration import delete_before
from newsline.broker.connection import Broker
from newsline.broker.partitions import read_range, send_to_partitions
from newsline.configuration.contents import Configuration, install, read_configuration, uninstall
from newsline.configuration.encryption import Envelope, enclosed, key_id, opened, wrong_key
from newsline.errors import ServerError
from newsline.formats.packing import pack, unpack
from newsline.store.connection import Store
from newsline.store.edits import add_edits, all_edits, count_edits
from newsline.store.mirror import MirrorLease, MirrorState, leased, read_mirror
from newsline.store.recovery import hold_deliveries, raise_trimmed
from newsline.store.troubles import CONFIGURATION, end_trouble, note_trouble
from newsline.store.watchlist import read_watchlist, swap_watchlist
from newsline_models.errors import InputError, NewslineError


class Copy(Struct, frozen=True):
    """The highest `serial` counts, not the last record: a paused process may write late."""

    serial: int
    envelope: Envelope


def mirror(store: Store, broker: Broker, *, may_change_key: bool = False) -> bool:
    """Returns whether Kafka has a copy. Raises SetupError if this process lacks its key."""
    names = broker.topic_names()
    if not names.issuperset(broker.own_topics()):
        return False
    state, topic = read_mirror(store), broker.topics.configuration
    end = broker.ends(topic)[0] if topic in names else 0
    now, key = read_configuration(store), _key_for(state, may_change_key)
    if state.end != end or _is_outdated(state, now, count_edits(store), key):
        broker.create_topics(topic)
        with leased(store) as lease:
            state = _read_newer(store, broker, lease)
            state = _write_newer(store, broker, lease, state, _key_for(state, may_change_key))
    return state.serial > 0


def _key_for(state: MirrorState, may_change: bool) -> str:
    """The id of the key to write with. Only a worker changes it, as it must read the copy too."""
    key = (key_id() or state.key_id) if may_change or not state.serial else state.key_id
    if key and key != key_id():
        raise wrong_key()
    return key


def keep_mirrored(store: Store, broker: Broker) -> None:
    """A worker's chore."""
    try:
        mirror(store, broker, may_change_key=True)
    except NewslineError as error:
        sentence = f"Feeds, webhooks and digests cannot be copied to or from Kafka. {error}"
        note_trouble(store, CONFIGURATION, sentence)
    else:
        end_trouble(store, CONFIGURATION)


def _is_outdated(state: MirrorState, now: Configuration, edits: int, key: str) -> bool:
    if state.serial and (state.key_id != key or not state.end):
        return True
    copied = state.hashes, state.watchlist, state.edits, state.trimmed
    return copied != (now.hashes(), now.watchlist.version, edits, now.trimmed)


def _state_of(configuration: Configuration, serial: int, end: int, key: str) -> MirrorState:
    return MirrorState(
        end=end,
        serial=serial,
        key_id=key,
        hashes=configuration.hashes(),
        watchlist=configuration.watchlist.version,
        edits=len(configuration.edits),
        trimmed=configuration.trimmed,
    )


def _read_newer(store: Store, broker: Broker, lease: MirrorLease) -> MirrorState:
    """The result's `end` is 0 if the topic must be written again, having lost the last copy."""
    state, topic = read_mirror(store), broker.topics.configuration
    if state.end == (end := broker.ends(topic)[0]):
        return state
    copies = []
    for record in read_range(broker, topic, 0, broker.starts(topic)[0], end):
        with suppress(InputError):  # an earlier part of a large copy
            copies.append(unpack(record.value, Copy))
    newest = max(copies, key=lambda copy: copy.serial, default=None)
    if newest is None or newest.serial <= state.serial:
        return replace(state, end=0)
    copied = opened(newest.envelope)
    _merge(store, copied, state)
    state = _state_of(copied, newest.serial, end, key_id() if newest.envelope.encrypted else "")
    lease.save(state)
    return state


def _merge(store: Store, copied: Configuration, state: MirrorState) -> None:
    now = read_configuration(store)
    own, theirs = now.hashes(), copied.hashes()
    behind = {
        name
        for name in own.keys() | theirs.keys()
        if own.get(name) == state.hashes.get(name) != theirs.get(name)
    }
    gone = behind - theirs.keys()
    if behind:
        hold_deliveries(store)
    uninstall(store, (entry for name, entry in now.entries().items() if name in gone))
    install(store, (entry for name, entry in copied.entries().items() if name in behind))
    add_edits(store, copied.edits)
    raise_trimmed(store, copied.trimmed)
    while (stored := read_watchlist(store)).version < copied.watchlist.version:
        swap_watchlist(store, stored, copied.watchlist)


def _write_newer(
    store: Store, broker: Broker, lease: MirrorLease, state: MirrorState, key: str
) -> MirrorState:
    topic = broker.topics.configuration
    now = replace(read_configuration(store), edits=all_edits(store))
    serial = max(time.time_ns() // 1_000_000, state.serial + 1)
    lease.check()  # or what was read may be the emptiness after a wipe
    if not _is_outdated(state, now, len(now.edits), key):
        lease.save(state := replace(state, end=broker.ends(topic)[0]))
        return state
    earlier = broker.ends(topic)
    envelope = enclosed(now) if key else Envelope(plain=now)
    send_to_partitions(broker, topic, [(0, pack(Copy(serial, envelope)))])
    lease.save(state := _state_of(now, serial, broker.ends(topic)[0], key))
    with suppress(ServerError):  # some Kafkas forbid it, and then only keep the old copies
        delete_before(broker, topic, earlier)
    return state
