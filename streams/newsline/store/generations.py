"""A namespace's generation: one method's time in charge of it.

A new generation starts when a worker brings another method or storage format, or finds that Redis
has lost data. Its mention lists replace those of earlier generations, as a correction would.
"""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from newsline.formats.packing import pack, unpack
from newsline.store import absorbed
from newsline.store.connection import Argument, Store
from newsline.store.namespace import FORMAT_VERSION, stored_fingerprint
from newsline_models.method import MethodVersion

IN_USE_SECONDS = 10
REMEMBERED_METHODS = 20


class Generation(Struct, frozen=True):
    """`number` is 0, and `method` None, for a new namespace and for one of storage format 1.

    `former` holds the fingerprints of the methods that were in charge before.
    """

    number: int = 0
    method: MethodVersion | None = None
    former: tuple[str, ...] = ()
    format: int = 0  # the storage format, from 4 on

    def is_run_by(self, method: MethodVersion) -> bool:
        return (self.method, self.format) == (method, FORMAT_VERSION)


def read_generation(store: Store) -> Generation:
    current, earlier = store.call("HMGET", store.keys.meta, "in_charge", "method")
    packed = current or earlier
    return unpack(packed, Generation) if packed else Generation()


def start_generation(
    store: Store,
    old: Generation,
    number: int,
    method: MethodVersion,
    partitions: Mapping[str, range],
) -> None:
    """Does nothing if another generation has followed `old`. `partitions` is by stage."""
    previous = stored_fingerprint(store)
    former = dict.fromkeys(filter(None, (*old.former, previous)))
    remembered = tuple(former)[-REMEMBERED_METHODS:]
    meta: dict[str, Argument] = {
        "format": FORMAT_VERSION,
        "fingerprint": method.fingerprint,
        "generation": number,
        "in_charge": pack(Generation(number, method, remembered, FORMAT_VERSION)),
        "method": "",  # running workers of formats 2 and 3 then check the format, and exit
    }
    offsets = {stage: absorbed.absorbed(store, stage, own) for stage, own in partitions.items()}
    for stage, ends in offsets.items():
        meta |= absorbed.fields_at_takeover(stage, ends)
    upgrade: dict[str, Argument] = {"generation": number, "previous": previous or ""}
    # What link has absorbed must be linked again. It will come to the rest by itself.
    if linked := {f"until:{part}": end for part, end in offsets["link"].items() if end}:
        upgrade |= {**linked, "step": "link"}
    keys = [store.keys.meta, store.keys.upgrade, store.keys.outdated]
    fields = [part for one in (meta, upgrade) for pair in one.items() for part in pair]
    store.run_script(
        "start_generation.lua", [(keys, [old.number, previous or "", 2 * len(meta), *fields])]
    )


def mark_in_use(store: Store, fingerprint: str) -> None:
    """Running workers repeat this. It is written only now and then, as a write costs an fsync."""
    key = store.keys.in_use
    holder, left = store.transact([("GET", key), ("TTL", key)])
    if holder != fingerprint.encode() or left < IN_USE_SECONDS * 2 // 3:
        store.call("SET", key, fingerprint, "EX", IN_USE_SECONDS)


def is_in_use(store: Store, fingerprint: str) -> bool:
    return bool(store.call("GET", store.keys.in_use) == fingerprint.encode())
