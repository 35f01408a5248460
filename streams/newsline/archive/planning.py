"""Checks that a replay may write to a namespace, and fixes the offsets that it will read."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from newsline.archive.origins import FileOrigin, Origin, TopicOrigin
from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES
from newsline.errors import SetupError
from newsline.methods import load_method
from newsline.store import webhooks
from newsline.store.connection import Store
from newsline.store.generations import read_generation
from newsline.store.namespace import counts, stored_fingerprint
from newsline.store.replays import Clock, Identity, Leg, Plan, read_plan, settle_plan
from newsline.store.upgrade import read_upgrade
from newsline.store.watchlist import WatchlistVersion, read_watchlist
from newsline_models.method import Method

logger = logging.getLogger(__name__)

DIFFERENCES = {
    "source": "source",
    "fingerprint": "method",
    "from_annotations": "--from-annotations",
    "until": "--until",
    "clock": "--clock",
    "watchlist": "--watchlist",
}


@dataclass(frozen=True, kw_only=True)
class Request:
    """Without `file` or `topic`, the source is the namespace's own articles."""

    namespace: str
    into: str
    file: str | None = None
    topic: str | None = None
    method: str | None = None
    from_annotations: bool = False
    watchlist: WatchlistVersion | None = None
    until: int | None = None
    clock: Clock = "entry"
    speed: float | None = None
    follow: bool = False
    workers: int = 1


@dataclass(frozen=True)
class Site:
    """One namespace's connections to Kafka and Redis."""

    broker: Broker
    store: Store


def chosen_method(request: Request, source: Site, target: Site) -> Method:
    """Returns the requested method, else that of the replay being resumed, else the source's."""
    earlier = read_plan(target.store)
    if request.method:
        return load_method(request.method)
    built = earlier.identity.fingerprint if earlier else stored_fingerprint(source.store) or ""
    return load_method(_method_name(built) or "default")


def _method_name(fingerprint: str) -> str:
    return fingerprint.partition(":")[0]


def origins_of(request: Request, source: Site, file: FileOrigin | None) -> dict[Leg, Origin]:
    broker = source.broker
    articles = file or TopicOrigin(broker, request.topic or broker.topics.articles)
    if not request.from_annotations:
        return {"articles": articles}
    return {"articles": articles, "annotations": TopicOrigin(broker, broker.topics.annotations)}


def settled_plan(
    request: Request, method: Method, source: Site, target: Site, origins: Mapping[Leg, Origin]
) -> Plan:
    """Returns the plan to resume, or stores a new one. A refusal leaves the target unchanged."""
    topic = request.topic or source.broker.topics.articles
    file = origin if isinstance(origin := origins["articles"], FileOrigin) else None
    if file is None and _is_own(topic, target):
        raise SetupError(f"{request.into!r} is the source. Replay --into another namespace.")
    identity = Identity(
        source=f"sha256:{file.digest}" if file else f"topic:{topic}",
        fingerprint=method.version.fingerprint,
        from_annotations=request.from_annotations,
        until=request.until,
        clock=request.clock,
        watchlist=request.watchlist,
    )
    if (plan := read_plan(target.store)) is None:
        _require_unused(target, request)
        if request.from_annotations:
            _require_same_annotator(source, method)
        plan = Plan(
            identity=identity,
            label=request.file or topic,
            watchlist=request.watchlist or read_watchlist(source.store),
            ranges=_frozen_ranges(source, origins),
        )
        plan = settle_plan(target.store, plan)
    elif _unversioned(plan.identity) == _unversioned(identity):
        logger.info("Resuming the replay of %s, with the offsets fixed at its start", plan.label)
    if _unversioned(plan.identity) != _unversioned(identity):
        differing = (
            words
            for name, words in DIFFERENCES.items()
            if getattr(_unversioned(plan.identity), name) != getattr(_unversioned(identity), name)
        )
        raise SetupError(
            f"The namespace {request.into!r} holds a different replay, of {plan.label} (it differs "
            f"in: {', '.join(differing)}). Repeat that command to resume it. {_advice(target)}"
        )
    return plan


def _unversioned(identity: Identity) -> Identity:
    """Drops the method's version, so a later release can resume a replay and then upgrade it."""
    return replace(identity, fingerprint=_method_name(identity.fingerprint))


def _is_own(topic: str, site: Site) -> bool:
    topics = site.broker.topics
    return topic in (
        *map(topics.input_of, STAGES),
        topics.updates,
        topics.dead_letters,
        topics.configuration,
    )


def is_filled(site: Site) -> bool:
    broker, store = site.broker, site.store
    inputs = map(broker.topics.input_of, STAGES)
    has_records = broker.has_topics() and any(any(broker.ends(one).values()) for one in inputs)
    return bool(has_records or counts(store).articles or read_watchlist(store).version)


def _require_unused(target: Site, request: Request) -> None:
    name, store = target.broker.topics.namespace, target.store
    if is_filled(target):
        if name == request.namespace:  # probably the live one, so do not suggest dropping it
            raise SetupError(f"{name!r} is the source. Replay --into another namespace.")
        raise SetupError(
            f"The namespace {name!r} already has articles or a watchlist. {_advice(target)}"
        )
    if webhooks.entries(store):
        raise SetupError(
            f"The namespace {name!r} has webhooks, which the replay would fire. "
            "Remove them, and add them again when it is done."
        )


def _advice(target: Site) -> str:
    name = target.broker.topics.namespace
    return f"Choose another --into, or first run `newsline namespace drop {name}`."


def _require_same_annotator(source: Site, method: Method) -> None:
    name, built = source.broker.topics.namespace, read_generation(source.store).method
    wanted, advice = (
        method.annotator.version,
        "Replay without --from-annotations, to parse the articles again.",
    )
    if built is None or built.annotator != wanted:
        maker = built.annotator if built else "an earlier or unknown annotator"
        raise SetupError(
            f"The annotations of {name!r} were made with {maker}, but this is {wanted}. {advice}"
        )
    if any(source.broker.starts(source.broker.topics.annotations).values()):
        raise SetupError(f"Kafka has deleted some annotations of {name!r}. {advice}")
    if read_upgrade(source.store).is_open:
        raise SetupError(
            f"The namespace {name!r} is being upgraded. Wait for that to finish. Or: {advice}"
        )


def _frozen_ranges(
    source: Site, origins: Mapping[Leg, Origin]
) -> dict[Leg, dict[int, tuple[int, int]]]:
    articles = origins["articles"].ranges()
    ranges: dict[Leg, dict[int, range]] = {"articles": articles}
    if "annotations" in origins:
        # Read this before the annotations' end offsets, so that every copied article has its
        # annotation.
        done = source.broker.committed("annotate")
        ranges["articles"] = {p: range(r.start, done.get(p, r.start)) for p, r in articles.items()}
        ranges["annotations"] = origins["annotations"].ranges()
        if (unparsed := sum(r.stop - ranges["articles"][p].stop for p, r in articles.items())) > 0:
            logger.warning("The source has yet to annotate %d records", unparsed)
    return {
        leg: {partition: (one.start, one.stop) for partition, one in partitions.items()}
        for leg, partitions in ranges.items()
    }
