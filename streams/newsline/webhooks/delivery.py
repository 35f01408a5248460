"""Sends a leased webhook its updates one by one, until none is left or a request fails."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from httpx import URL
from msgspec.structs import replace

from newsline.delivery.following import with_successors
from newsline.delivery.selection import Selection
from newsline.errors import CursorError
from newsline.outbound.client import Client, Limits
from newsline.outbound.errors import FetchError, Unavailable
from newsline.store import webhooks
from newsline.store.connection import Store
from newsline.store.feeds import timestamp
from newsline.store.journal import Pointer, pointers_after, updates_at
from newsline.store.subscription import latest_cursor
from newsline.store.watchlist import read_watchlist
from newsline.webhooks.messages import Message, reset_message, update_message
from newsline.webhooks.signing import signed_headers
from newsline.webhooks.view import groundwork, see

logger = logging.getLogger(__name__)

LIMITS = Limits(seconds=15, size=0)
FIRST_WAIT_SECONDS = 1.0
MAX_WAIT_SECONDS = 300.0
REFUSING_STATUSES = (400, 413, 422)  # these may mean that only this message is unacceptable
MAX_REFUSALS = 3
JOURNAL_BATCH = 500


class _Refused(FetchError):
    """The receiver rejected this particular message."""


class _LeaseLost(Exception):
    """The webhook was removed, or another server has taken over its lease."""


def back_off(failures: int) -> float:
    return min(FIRST_WAIT_SECONDS * 2.0 ** min(failures - 1, 30), MAX_WAIT_SECONDS)


class Delivery:
    def __init__(self, store: Store, client: Client, lease: webhooks.Lease) -> None:
        self._store = store
        self._client = client
        self._lease = lease
        self._webhook = lease.webhook
        self._state = lease.state
        self._name = f"Webhook {lease.webhook.id} at {lease.webhook.origin}"

    async def run(self, stopping: Callable[[], bool]) -> None:
        """Raises ServerError if Redis is down. The next delivery resumes from the saved cursor."""
        with suppress(_LeaseLost):
            wait = 0.0
            try:
                await self._catch_up(stopping)
            except CursorError:
                await self._start_over()
            except FetchError as error:
                wait = self._note_failure(error)
            await asyncio.to_thread(webhooks.finish, self._store, self._lease, self._state, wait)

    async def _catch_up(self, stopping: Callable[[], bool]) -> None:
        if self._state.reset:
            await self._post(reset_message(self._store, self._webhook, None, self._state.reset))
            self._state = replace(self._state, reset=None)
            await self._save({})
        more = True
        while more:
            pointers, wanted, selection = await asyncio.to_thread(self._next_pointers)
            for pointer in pointers:
                if stopping():
                    return
                chosen = wanted is None or pointer.entity in wanted
                notes = await self._deliver(pointer, selection) if chosen else {}
                self._state = replace(self._state, place=pointer.place, refusals=0)
                if chosen:
                    await self._save(notes)
            more = len(pointers) >= JOURNAL_BATCH

    def _next_pointers(self) -> tuple[list[Pointer], set[str] | None, Selection]:
        """Returns the next journal entries, the ids to deliver (None for all) and the filters.

        An entity may have been joined to another since the webhook was added. Its old timeline is
        then emptied and its events move to the joined one, so both ids are delivered.
        """
        webhook = self._webhook
        pointers = pointers_after(self._store, self._state.place, JOURNAL_BATCH)
        selection = Selection(
            min_salience=webhook.min_salience,
            main=webhook.main,
            types=webhook.types,
            parties=with_successors(self._store, [webhook.party] if webhook.party else []),
        )
        wanted = with_successors(self._store, webhook.entities)
        if webhook.watchlist:
            wanted |= {watch.id for watch in read_watchlist(self._store).watches}
        return pointers, wanted if webhook.entities or webhook.watchlist else None, selection

    async def _deliver(self, pointer: Pointer, selection: Selection) -> Mapping[str, bytes]:
        """Sends one update. Returns the notes that apply it to the webhook's stored view."""
        store, webhook = self._store, self._webhook
        (update,) = await asyncio.to_thread(updates_at, store, [pointer])
        if notes := await asyncio.to_thread(groundwork, store, webhook, selection, update):
            await self._save(notes)
        seen = await asyncio.to_thread(see, store, webhook, selection, update)
        if message := await asyncio.to_thread(update_message, store, webhook, seen):
            try:
                await self._post(message)
            except _Refused as refusal:
                self._state = replace(self._state, refusals=self._state.refusals + 1)
                if self._state.refusals < MAX_REFUSALS:
                    raise
                await self._skip_with_reset(pointer, refusal)
        return seen.notes

    async def _skip_with_reset(self, pointer: Pointer, refusal: _Refused) -> None:
        """Skips a refused update, but only if the receiver accepts a reset message instead.

        That way, a receiver that is refusing everything loses no updates.
        """
        _, entity, cursor = pointer
        await self._post(
            await asyncio.to_thread(reset_message, self._store, self._webhook, entity, cursor)
        )
        self._note_reset(f"the update {cursor} of {entity} was refused with {refusal}")

    async def _start_over(self) -> None:
        """Jumps to the journal's end after updates were lost, and schedules a reset message.

        The new position is saved before the reset is sent, so the receiver misses nothing between
        reading the timelines again and the next update.
        """
        position = await asyncio.to_thread(latest_cursor, self._store, None)
        self._note_reset(f"Redis no longer has all updates after {self._state.place[:60]}")
        self._state = replace(self._state, place=position, reset=self._state.place, refusals=0)
        await self._save({}, forget=True)

    async def _post(self, message: Message) -> None:
        response = await self._client.post(
            URL(self._webhook.address),
            message.body,
            LIMITS,
            trusted_host=self._webhook.trusted_host,
            headers=signed_headers(self._webhook.secret, message.id, message.body),
        )
        try:
            response.require_success()
        except FetchError as error:
            if response.status in REFUSING_STATUSES and not response.retry_after:
                raise _Refused(str(error)) from None
            if 300 <= response.status < 400:
                raise FetchError(f"{error}; redirects are not followed") from None
            raise
        if self._state.failures:
            logger.info("%s works again.", self._name)
        self._state = replace(
            self._state, delivered=self._state.delivered + 1, last_success=_now(), failures=0
        )

    async def _save(self, view: Mapping[str, bytes], *, forget: bool = False) -> None:
        if not await asyncio.to_thread(
            webhooks.save, self._store, self._lease, self._state, view, forget=forget
        ):
            raise _LeaseLost

    def _note_failure(self, error: FetchError) -> float:
        """Records the failure, and returns the seconds to wait before retrying."""
        state = self._state
        if not state.failures or str(error) != state.last_error:
            logger.warning("%s: %s. Retrying until it works.", self._name, error)
        self._state = replace(
            state, failures=state.failures + 1, last_error=str(error), last_error_at=_now()
        )
        asked = error.retry_after if isinstance(error, Unavailable) else 0.0
        return max(back_off(self._state.failures), asked)

    def _note_reset(self, reason: str) -> None:
        logger.warning("%s gets a reset: %s.", self._name, reason)
        self._state = replace(
            self._state, resets=self._state.resets + 1, last_reset=f"{_now()}: {reason}"
        )


def _now() -> str:
    return timestamp(time.time())
