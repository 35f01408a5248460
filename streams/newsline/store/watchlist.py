"""A namespace's watchlist, which is read and replaced whole."""

from __future__ import annotations

from msgspec import Struct

from newsline.packing import pack, unpack
from newsline.store.connection import Store
from newsline_models.watchlist import Watch


class Untold(Struct, frozen=True):
    """What has changed since the link stage was last asked to go over the annotations."""

    watches: tuple[Watch, ...] = ()
    everything: bool = False


class Edition(Struct, frozen=True):
    """One version of the watchlist. With `only`, no other entity gets a timeline."""

    version: int = 0
    watches: tuple[Watch, ...] = ()
    only: bool = False
    untold: Untold | None = None


def read_edition(store: Store) -> Edition:
    packed = store.call("HGET", store.keys.meta, "watchlist")
    return unpack(packed, Edition) if packed else Edition()


def swap_edition(store: Store, old: Edition, new: Edition) -> bool:
    """False if `old` is no longer the stored version."""
    call = [store.keys.meta], (old.version, new.version, pack(new))
    return bool(store.run_script("swap_watchlist.lua", [call])[0])
