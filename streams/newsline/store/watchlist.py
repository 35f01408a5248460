"""A namespace's watchlist, which is read and replaced whole."""

from __future__ import annotations

from msgspec import Struct, field

from newsline.formats.packing import pack, unpack
from newsline.store.connection import Store
from newsline_models.link import Watch


class PendingChanges(Struct, frozen=True):
    """The changes for which the link stage has not yet been asked to relink the annotations."""

    watches: tuple[Watch, ...] = ()
    everything: bool = False


class WatchlistVersion(Struct, frozen=True):
    """One version of the watchlist. With `only`, no other entity gets a timeline."""

    version: int = 0
    watches: tuple[Watch, ...] = ()
    only: bool = False
    pending: PendingChanges | None = field(default=None, name="untold")


def read_watchlist(store: Store) -> WatchlistVersion:
    packed = store.call("HGET", store.keys.meta, "watchlist")
    return unpack(packed, WatchlistVersion) if packed else WatchlistVersion()


def swap_watchlist(store: Store, old: WatchlistVersion, new: WatchlistVersion) -> bool:
    """Replaces `old` with `new`. Returns False if the stored version is not `old`."""
    call = [store.keys.meta], (old.version, new.version, pack(new))
    return bool(store.run_script("swap_watchlist.lua", [call])[0])
