"""Sends each digest that is due, from whichever server gets its lease."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import msgspec
from httpx import URL
from msgspec.structs import replace

from newsline.delivery.brief.documents import as_html, as_text
from newsline.delivery.brief.period import time_zone
from newsline.delivery.exports.plain import without_colours
from newsline.delivery.exports.times import period_in_words
from newsline.delivery.text import counted
from newsline.digests.content import Content, content_of
from newsline.digests.mail import MailServer
from newsline.digests.schedule import next_due
from newsline.errors import ServerError
from newsline.outbound.client import Client
from newsline.outbound.errors import Unavailable
from newsline.outbound.guard import Resolver, system_resolver
from newsline.store import digests
from newsline.store.connection import Store
from newsline.store.digests import DigestEntry, DigestState
from newsline.store.recovery import read_hold
from newsline.webhooks import slack
from newsline.webhooks.delivery import LIMITS
from newsline.webhooks.signing import message_id, signed_headers
from newsline_models.errors import NewslineError
from newsline_models.records import utc_text

logger = logging.getLogger(__name__)

LOOK_SECONDS = 2.0
LEASE_SECONDS = 300
STOP_SECONDS = 3.0
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)


@contextmanager
def sending_digests(store: Store, resolver: Resolver = system_resolver) -> Iterator[None]:
    stop = threading.Event()

    def run() -> None:
        while not stop.wait(LOOK_SECONDS):
            try:
                send_due(store, datetime.now(UTC), resolver)
            except ServerError as error:
                logger.debug("Digests are waiting. %s", error)  # the webhooks report the outage

    thread = threading.Thread(target=run, name="digests", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(STOP_SECONDS)


def send_due(store: Store, now: datetime, resolver: Resolver = system_resolver) -> None:
    """After an outage, one digest covers all the time since the last."""

    def due() -> dict[str, tuple[DigestEntry, DigestState]]:
        found = digests.read_all(store).items()
        return {id_: one for id_, one in found if (one[1].next_try or one[1].due) <= utc_text(now)}

    for id_ in () if read_hold(store) else due():
        with digests.leased(store, id_, LEASE_SECONDS) as is_held:
            # Another server may have sent it before this one got the lease.
            if is_held and (found := due().get(id_)):
                _attempt(store, *found, now, resolver)


def _attempt(
    store: Store, entry: DigestEntry, state: DigestState, now: datetime, resolver: Resolver
) -> None:
    id_, time = entry.settings.id, utc_text(now)
    try:
        content = content_of(store, entry.settings, state, now)
        name = message_id(id_, "digest", state.due, str(state.delivered))
        refused = _send(entry, content, name, now, resolver)
    except Exception as error:
        # Another exception's message may contain the secret address.
        is_ours = isinstance(error, NewslineError)
        reason = str(error) if is_ours else f"a fault in Newsline ({type(error).__name__})"
        logger.warning("The digest %s was not sent: %s", id_, reason)
        asked = timedelta(seconds=error.retry_after if isinstance(error, Unavailable) else 0)
        wait = max(min(FIRST_WAIT * 2 ** min(state.failures, 10), LONGEST_WAIT), asked)
        failed = replace(
            state, last_error=reason, last_error_at=time, next_try=utc_text(now + wait)
        )
        digests.save(store, id_, replace(failed, failures=state.failures + 1))
        return
    if refused:  # the others have it, so it is not sent again
        reason = f"the mail server refused {', '.join(refused)}"
        state = replace(state, last_error=reason, last_error_at=time)
    done = replace(
        state,
        due=utc_text(next_due(entry.settings, now)),
        until=time,
        delivered=state.delivered + 1,
        last_success=time,
        failures=state.failures + 1 if refused else 0,
        next_try=None,
    )
    digests.save(store, id_, done, content.marks)


def _send(
    entry: DigestEntry, content: Content, id_: str, now: datetime, resolver: Resolver
) -> list[str]:
    settings, outline = entry.settings, content.outline
    if settings.format == "mail":
        day = period_in_words(str(now.astimezone(time_zone(settings.time_zone)).date()))
        text = without_colours(as_text(outline, links=True))
        subject = f"Newsline brief, {day}: {_totals(content)}"
        return MailServer.from_environment().send(settings.to, id_, subject, text, as_html(outline))
    body = (
        slack.body(slack.outline_text(outline))
        if settings.format == "slack"
        else _json(entry, content)
    )
    asyncio.run(_post(entry, id_, body, resolver))
    return []


def _totals(content: Content) -> str:
    events, corrections = len(content.brief.events), len(content.brief.corrections)
    totals = [
        events and counted(events, "event"),
        corrections and counted(corrections, "correction"),
    ]
    return ", ".join(str(total) for total in totals if total) or "nothing new"


def _json(entry: DigestEntry, content: Content) -> bytes:
    head = {"type": "digest", "schema": 1, "digest": entry.settings.id}
    brief = replace(content.brief, names=content.upcoming.names | content.brief.names)
    return msgspec.json.encode(
        head | msgspec.to_builtins(brief) | {"upcoming": content.upcoming.events}
    )


async def _post(entry: DigestEntry, id_: str, body: bytes, resolver: Resolver) -> None:
    headers = signed_headers(entry.secret, id_, body)
    async with Client(resolver) as client:
        response = await client.post(
            URL(entry.address), body, LIMITS, trusted_host=entry.trusted_host, headers=headers
        )
    response.require_success()
