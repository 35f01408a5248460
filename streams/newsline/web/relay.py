"""Streams the updates in Redis to any number of subscribers.

Each subscriber reads from its own cursor, so a slow one holds a single batch and delays nobody.
Subscribers at the same cursor share one read. The journal (the stream that points to every entity's
updates) is used to wake subscribers when there is something new to read.
"""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from newsline.errors import CursorError, ServerError
from newsline.store.connection import Store
from newsline.store.subscription import changed_entities, latest_cursor, updates_after

logger = logging.getLogger(__name__)

KEEP_ALIVE_SECONDS = 10.0
RETRY_SECONDS = 1.0
BATCH_UPDATES = 16
SHARED_BATCHES = 8  # for each timeline that is followed
KEEP_ALIVE = b": keep-alive\n\n"


@dataclass(frozen=True)
class _Batch:
    """Server-sent events, and the cursor after the last."""

    frames: bytes
    cursor: str
    is_reset: bool = False


class _Channel:
    """The subscribers of one entity, or of all entities if `entity` is None."""

    def __init__(self, store: Store, entity: str | None) -> None:
        self.subscribers = 0
        self.changed = asyncio.Event()
        self._store = store
        self._entity = entity
        self._reads: dict[str, tuple[asyncio.Event, asyncio.Future[_Batch]]] = {}

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def after(self, cursor: str) -> tuple[_Batch, asyncio.Event]:
        """Returns the batch after the cursor, and an event that is set when there may be more."""
        changed, read = self._reads.pop(cursor, (None, None))
        if changed is None or read is None or not _is_reusable(read, changed):
            changed = self.changed
            read = asyncio.get_running_loop().run_in_executor(None, self._read, cursor)
        self._reads[cursor] = changed, read
        while len(self._reads) > SHARED_BATCHES:
            del self._reads[next(iter(self._reads))]
        batch = await asyncio.shield(read)
        if batch.is_reset:  # the kept batches may be of lost history, and lead back to this cursor
            self._reads.clear()
        return batch, changed

    def _read(self, cursor: str) -> _Batch:
        try:
            found = updates_after(self._store, self._entity, cursor, BATCH_UPDATES)
        except CursorError:
            cursor = latest_cursor(self._store, self._entity)
            return _Batch(reset_frame(self._entity, cursor), cursor, is_reset=True)
        frames = b"".join(_frame("update", id_, update) for id_, update in found)
        return _Batch(frames, found[-1][0] if found else cursor)


def _is_reusable(read: asyncio.Future[_Batch], changed: asyncio.Event) -> bool:
    if not read.done():
        return True
    return read.exception() is None and (bool(read.result().frames) or not changed.is_set())


def reset_frame(entity: str | None, cursor: str) -> bytes:
    return _frame("reset", cursor, {"entity": entity, "cursor": cursor})


def _frame(event: str, cursor: str, data: object) -> bytes:
    return b"event: %s\nid: %s\ndata: %s\n\n" % (
        event.encode(),
        cursor.encode(),
        msgspec.json.encode(data),
    )


class Relay:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[str | None, _Channel] = {}
        self._closed = threading.Event()

    @property
    def subscribers(self) -> int:
        return sum(channel.subscribers for channel in list(self._channels.values()))

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def wake(entities: Iterable[str | None] | None) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._wake, entities)

        threading.Thread(target=self._follow_journal, args=(wake,), daemon=True).start()

    def close(self) -> None:
        """Ends every stream, so that the server can stop."""
        self._closed.set()
        self._wake(None)

    async def stream(
        self, entity: str | None, cursor: str, *, is_new: bool
    ) -> AsyncGenerator[bytes, None]:
        channel = self._channels.setdefault(entity, _Channel(self._store, entity))
        channel.subscribers += 1
        try:
            # An id without data fires no event, but lets a browser resume before its first update.
            yield b"retry: 1000\n" + (f"id: {cursor}\n\n".encode() if is_new else b"\n")
            while not self._closed.is_set():
                try:
                    batch, changed = await channel.after(cursor)
                except ServerError:
                    await asyncio.sleep(RETRY_SECONDS)
                    yield KEEP_ALIVE
                    continue
                cursor = batch.cursor
                if batch.frames:
                    yield batch.frames
                elif not await _is_set_in_time(changed):
                    yield KEEP_ALIVE
        finally:
            channel.subscribers -= 1
            if not channel.subscribers:
                del self._channels[entity]

    def _wake(self, entities: Iterable[str | None] | None) -> None:
        for entity in self._channels if entities is None else entities:
            if channel := self._channels.get(entity):
                channel.wake()

    def _follow_journal(self, wake: Callable[[Iterable[str | None] | None], None]) -> None:
        """Wakes the subscribers of each entity that changes.

        After an idle period or an outage, it restarts at the journal's end and wakes everyone.
        """
        while not self._closed.is_set():
            try:
                position = latest_cursor(self._store, None)
                wake(None)
                while True:
                    position, entities = changed_entities(self._store, position, KEEP_ALIVE_SECONDS)
                    if not entities:
                        break
                    wake([*entities, None])
            except CursorError:  # Redis has lost data
                self._closed.wait(RETRY_SECONDS / 10)
            except ServerError as error:
                if not self._closed.wait(RETRY_SECONDS):
                    logger.warning("%s", error)
                    self._closed.wait(RETRY_SECONDS)


async def _is_set_in_time(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(KEEP_ALIVE_SECONDS):
            return await event.wait()
    return False
