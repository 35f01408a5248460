"""The commands that write the articles to a file, and replay them into another namespace."""

import re
import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsline.cli.namespaces import addresses_for, checked_name
from newsline.cli.options import Namespace, checked_method
from newsline.cli.output import Refusals, tell
from newsline.cli.progress import STAGE_LABELS, Progress
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.text import counted
from newsline.errors import ServerError, SetupError
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError

if TYPE_CHECKING:
    from newsline.archive.origins import FileOrigin
    from newsline.archive.planning import Request, Site
    from newsline.broker.connection import Broker
    from newsline.broker.topics import Stage
    from newsline.store.watchlist import WatchlistVersion
    from newsline_models.records import MentionEdit

OFFSETS = re.compile(r"(?:(\d{1,9}):)?(\d{0,18})-(\d{0,18})")
INTERRUPTED = 130

Until = Annotated[
    str | None,
    typer.Option(
        metavar="TIME",
        help="The last day or time to include, such as 2025-03-03. UTC unless it has an offset.",
    ),
]


def archive(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Such as news.jsonl.gz, or - for stdout.")
    ],
    since: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Skip records that entered the topic before this."),
    ] = None,
    until: Until = None,
    offsets: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[PARTITION:]FIRST-LAST",
            help="Such as 3:100-199, or 100- for every partition. May be repeated.",
        ),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Write the articles topic, with its corrections and retractions, and the edits to a file."""
    from newsline.archive.writing import write_archive
    from newsline.broker.reader import Reader

    first, last = _moment("--since", since, end=False), _moment("--until", until, end=True)
    if first is not None and last is not None and first > last:
        raise typer.BadParameter("--since is after --until")
    bounds = _bounds(offsets or [])
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the partial file is removed
    with (
        open_broker(namespace) as broker,
        Reader(broker, broker.topics.articles) as reader,
        Progress() as progress,
    ):
        ranges = _narrowed(reader.ranges(), bounds)
        read = progress.track("Archiving", reader.read(ranges), sum(map(len, ranges.values())))
        records = (
            record
            for record in read
            if (first is None or record.timestamp >= first)
            and (last is None or record.timestamp <= last)
        )
        count = write_archive(file, broker.topics.articles, records, _edits(broker))
    tell(f"Archived {counted(count, 'record')}.")


def _edits(broker: "Broker") -> "list[MentionEdit]":
    """An archive does not need Redis, but with it the edits need not be searched for in Kafka."""
    from newsline.edits.collecting import namespace_edits

    with suppress(ServerError, SetupError), open_store(broker.topics.namespace) as store:
        return namespace_edits(broker, store)
    return namespace_edits(broker, None)


def replay(
    into: Annotated[
        str,
        typer.Option(metavar="NAMESPACE", callback=checked_name, help="The namespace to build."),
    ],
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="An archive or a `kcat -J` dump, or - for stdin. "
            "By default, the articles of --namespace are replayed.",
        ),
    ] = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read this Kafka topic of articles.")
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            envvar="NEWSLINE_METHOD",
            metavar="METHOD",
            callback=checked_method,
            help="The method to build with. By default, the one that --namespace uses.",
        ),
    ] = None,
    from_annotations: Annotated[
        bool, typer.Option("--from-annotations", help="Use the stored annotations; parse nothing.")
    ] = False,
    watchlist: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Use this watchlist instead of the one in --namespace."),
    ] = None,
    until: Until = None,
    speed: Annotated[
        float | None, typer.Option(metavar="N", help="Replay at N times the original speed.")
    ] = None,
    clock: Annotated[
        Literal["entry", "published"],
        typer.Option(
            help="Which time --until and --speed use: when an article entered the topic, "
            "or when it was published."
        ),
    ] = "entry",
    follow: Annotated[
        bool, typer.Option("--follow", help="Catch up, then stay live until stopped.")
    ] = False,
    workers: Annotated[
        int, typer.Option(min=1, help="How many workers to start if none is running.")
    ] = 1,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Rebuild timelines in another namespace. Repeat the command to resume a replay."""
    from newsline.archive.planning import Request

    mistakes = {
        "FILE is empty": file == "",
        "give FILE or --topic, not both": file and topic,
        "--from-annotations reads a namespace, not FILE or --topic": from_annotations
        and (file or topic),
        "--follow needs a topic, not FILE": follow and file,
        "--follow cannot be combined with --until": follow and until,
        "--speed must be a number above 0": speed is not None and not speed > 0,
    }
    if mistake := next((words for words, made in mistakes.items() if made), None):
        raise typer.BadParameter(mistake)
    request = Request(
        namespace=namespace,
        into=into,
        file=file,
        topic=topic,
        method=method,
        from_annotations=from_annotations,
        until=_moment("--until", until, end=True),
        watchlist=_watchlist(watchlist) if watchlist else None,
        clock=clock,
        speed=speed,
        follow=follow,
        workers=workers,
    )
    run_replay(request).exit_if_any()


def run_replay(request: "Request", file: "FileOrigin | None" = None) -> Refusals:
    from newsline.archive.replay import replaying

    refusals, caught_up = Refusals(), False
    totals: dict[Stage, int] = {}
    progress, addresses = Progress(), addresses_for(request.namespace)

    def show_backlog(stage: "Stage", backlog: int) -> None:
        total = totals.setdefault(stage, backlog)
        progress.show(STAGE_LABELS[stage], total - backlog, total)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with replaying(addresses, request, progress.show, refusals, file) as running:
            with progress:
                running.catch_up(show_backlog)
            caught_up = True
            _report(running.plan.label, running.target)
            if request.follow:
                tell(f"Caught up. Following {running.plan.label} until you stop this.")
                running.follow()
    except KeyboardInterrupt:
        tell("Stopped. Run the same command again to resume.")
        if not caught_up:
            raise typer.Exit(INTERRUPTED) from None
    return refusals


def _report(source: str, target: "Site") -> None:
    from newsline.broker.resending import waiting_letters
    from newsline.store.namespace import counts

    name, totals = target.broker.topics.namespace, counts(target.store)
    tell(
        f"Replayed {source} into {name!r}: {counted(totals.articles, 'article')}, "
        f"{counted(totals.entities, 'entity', 'entities')}, {counted(totals.events, 'event')}."
    )
    if letters := sum(1 for _ in waiting_letters(target.broker)):
        command = f"newsline dead-letters list --namespace {name}"
        tell(f"Warning: The namespace has {counted(letters, 'dead letter')}. See `{command}`.")


def _moment(flag: str, text: str | None, *, end: bool) -> int | None:
    from newsline.archive.moments import parse_moment

    try:
        return None if text is None else parse_moment(text, end=end)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from None


def _watchlist(file: str) -> "WatchlistVersion":
    """A bad entry stops the replay before it starts, because resuming cannot change the list."""
    from newsline.store.watchlist import WatchlistVersion
    from newsline.watching.edits import Draft
    from newsline.watching.files import import_file

    refusals, draft = Refusals(), Draft()
    import_file(file, draft, refusals)
    refusals.exit_if_any()
    return WatchlistVersion(watches=draft.watches)


def _bounds(choices: list[str]) -> dict[int | None, range]:
    """Returns a range of offsets per partition. The key None applies to all other partitions."""
    bounds = {}
    for choice in choices:
        if not (match := OFFSETS.fullmatch(choice)):
            raise typer.BadParameter(f"{choice!r} is not a range of offsets such as 3:100-199")
        partition = int(match[1]) if match[1] else None
        if partition in bounds:
            raise typer.BadParameter("--offsets takes one range for each partition")
        bounds[partition] = range(int(match[2] or 0), int(match[3] or 2**62) + 1)
        if not bounds[partition]:
            raise typer.BadParameter(f"the offsets {choice} end before they start")
    return bounds


def _narrowed(held: dict[int, range], bounds: dict[int | None, range]) -> dict[int, range]:
    if unknown := [part for part in bounds if part is not None and part not in held]:
        raise typer.BadParameter(f"the topic has partitions 0 to {max(held)}, not {unknown[0]}")
    chosen = {part: bounds.get(part, bounds.get(None)) if bounds else held[part] for part in held}
    return {
        part: range(max(wanted.start, held[part].start), min(wanted.stop, held[part].stop))
        for part, wanted in chosen.items()
        if wanted is not None
    }
