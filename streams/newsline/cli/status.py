"""The command that shows the service's status."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli import digests as digest_commands
from newsline.cli import webhooks as webhook_commands
from newsline.cli.feeds import health_lines
from newsline.cli.options import Format, Namespace
from newsline.cli.output import print_json
from newsline.cli.progress import Progress, wait_with_progress
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from newsline.broker.connection import Broker
    from newsline.delivery.status import Status
    from newsline.store.connection import Store
    from newsline.store.digests import DigestHealth
    from newsline.store.feeds import FeedHealth
    from newsline.store.webhooks import WebhookHealth

MAX_HEALTHY_SHOWN = 10
OVERDUE_SECONDS = 60
PAUSE_SECONDS = 0.5
FEED_STATES = {
    "failing": "failing",
    "refused": "with every item refused",
    "waiting": "not polled yet",
    "unattended": "overdue: is a poller running?",
}
UPGRADE_STEPS = {
    "linking": "Linking stored annotations again",
    "annotating": "Annotating stored articles again",
    "finishing": "Updating the last timelines",
}


def status(
    form: Format = "text",
    wait: Annotated[
        bool, typer.Option("--wait", help="First wait for any lag or upgrade to end.")
    ] = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Show lag, counts, the health of feeds, webhooks and digests, and dead letters."""
    from newsline.delivery.status import read_status

    with open_store(namespace) as store, open_broker(namespace) as broker:
        found = _status_once_caught_up(broker, store) if wait else read_status(broker, store)
    if form == "json":
        print_json(found)
    else:
        typer.echo(_text(found))


def _status_once_caught_up(broker: "Broker", store: "Store") -> "Status":
    from newsline.broker.waiting import UNATTENDED_SECONDS
    from newsline.delivery.status import read_status
    from newsline.store.namespace import has_earlier_format

    # Workers that have just restarted need a moment to take over and begin the upgrade.
    deadline = time.monotonic() + UNATTENDED_SECONDS
    while has_earlier_format(store) and time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)
    last_active = time.monotonic()
    while (found := read_status(broker, store)).lag:
        last_active = _last_active(broker, found, last_active)
        if found.upgrade:
            _wait_for_upgrade(broker, store)
        else:
            wait_with_progress(broker)
        time.sleep(PAUSE_SECONDS / 5)
    return found


def _wait_for_upgrade(broker: "Broker", store: "Store") -> None:
    from newsline.delivery.status import read_status

    last_active = time.monotonic()
    with Progress() as progress:
        while upgrade := (found := read_status(broker, store)).upgrade:
            progress.show(UPGRADE_STEPS[upgrade.step], upgrade.done, upgrade.total)
            last_active = _last_active(broker, found, last_active)
            time.sleep(PAUSE_SECONDS)


def _last_active(broker: "Broker", status: "Status", before: float) -> float:
    """When every stage last had a worker. Raises ServerError if that is long ago."""
    from newsline.broker.waiting import UNATTENDED_SECONDS, no_worker

    if not (idle := [name for name, stage in status.stages.items() if not stage.workers]):
        return time.monotonic()
    if time.monotonic() - before > UNATTENDED_SECONDS:
        raise no_worker(broker, idle[0])
    return before


def _upgrade_rows(status: "Status") -> Iterator[tuple[str, str]]:
    if upgrade := status.upgrade:
        yield "Upgrade", f"{UPGRADE_STEPS[upgrade.step]}: {upgrade.done:,} of {upgrade.total:,}"
    if status.not_upgraded:
        kept = counted(status.not_upgraded, "article")
        yield "Not upgraded", f"{kept}, whose text is gone from Kafka or could not be annotated"


def _text(status: "Status") -> str:
    rows = [
        ("Namespace", status.namespace),
        ("Method", status.fingerprint or "none: no worker has run yet"),
        *(("Warning", warning) for warning in status.warnings),
        *_upgrade_rows(status),
        ("Kafka", status.kafka),
        ("Redis", status.redis),
        ("Articles", f"{status.articles:,}"),
        ("Entities", f"{status.entities:,}"),
        ("Events", f"{status.events:,}"),
        *(
            (name.title(), f"lag {stage.lag:,}, {counted(stage.workers, 'worker')}")
            for name, stage in status.stages.items()
        ),
        ("Dead letters", f"{status.dead_letters:,}"),
        *(("", str(letter)) for letter in status.latest_dead_letters),
        *_feed_rows(status.feeds),
        *_webhook_rows(status.webhooks),
        *_digest_rows(status.digests),
    ]
    return "\n".join(f"{label:<14}{printable(value)}" for label, value in rows)


def _feed_rows(feeds: "list[FeedHealth]") -> Iterator[tuple[str, str]]:
    """If there are many feeds, lists only those with problems. `feed list` shows them all."""
    counts = {
        words: sum(feed.state == state for feed in feeds) for state, words in FEED_STATES.items()
    }
    notes = (f"{count:,} {what}" for what, count in counts.items() if count)
    yield "Feeds", ", ".join([f"{len(feeds):,}", *notes])
    few = len(feeds) <= MAX_HEALTHY_SHOWN
    for feed in feeds:
        if few or feed.failures or feed.refused:
            yield "", feed.url
            yield from (("", f"- {line}") for line in health_lines(feed))


def _webhook_rows(webhooks: "list[WebhookHealth]") -> Iterator[tuple[str, str]]:
    """If there are many webhooks, lists only those with problems. `webhook list` shows them all."""
    from newsline.store.feeds import timestamp

    late = timestamp(time.time() - OVERDUE_SECONDS)
    failing = [hook for hook in webhooks if hook.failures]
    behind = [h for h in webhooks if not h.failures and (h.waiting_since or late) < late]
    groups = {"failing": failing, "behind: is a server running?": behind}
    notes = (f"{len(group):,} {what}" for what, group in groups.items() if group)
    yield "Webhooks", ", ".join([f"{len(webhooks):,}", *notes])
    for hook in webhooks:
        if len(webhooks) <= MAX_HEALTHY_SHOWN or hook.resets or hook in failing + behind:
            yield "", f"{hook.id} {hook.origin}"
            yield from (("", f"- {line}") for line in webhook_commands.health_lines(hook))


def _digest_rows(digests: "list[DigestHealth]") -> Iterator[tuple[str, str]]:
    failing = [digest for digest in digests if digest.failures]
    overdue = [digest for digest in digests if digest.overdue]
    groups = {"failing": failing, "overdue: is a server running?": overdue}
    notes = (f"{len(group):,} {what}" for what, group in groups.items() if group)
    yield "Digests", ", ".join([f"{len(digests):,}", *notes])
    for digest in digests:
        if len(digests) <= MAX_HEALTHY_SHOWN or digest in failing + overdue:
            yield "", f"{digest.id} {', '.join(digest.to)}"
            yield from (("", f"- {line}") for line in digest_commands.health_lines(digest))
