"""The commands that write everything that users have put in to one file, and read it back."""

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.archiving import run_replay
from newsline.cli.options import Namespace
from newsline.cli.output import tell
from newsline.cli.progress import Progress
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.text import counted
from newsline.errors import SetupError
from newsline.settings import DEFAULT_NAMESPACE

if TYPE_CHECKING:
    from newsline.configuration.contents import Configuration


def backup(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Such as backup.jsonl.gz, or - for stdout.")
    ],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Write the articles, edits, watchlist, feeds, webhooks and digests to one file."""
    from newsline.archive.backup import backup_of, configuration_to_back_up
    from newsline.archive.writing import write_archive
    from newsline.broker.reader import Reader
    from newsline.edits.collecting import namespace_edits

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the partial file is removed
    with (
        open_store(namespace) as store,
        open_broker(namespace) as broker,
        Reader(broker, broker.topics.articles) as reader,
        Progress() as progress,
    ):
        configuration = configuration_to_back_up(store, broker)
        header, edits = backup_of(store, configuration), namespace_edits(broker, store)
        ranges = reader.ranges()
        records = progress.track("Backing up", reader.read(ranges), sum(map(len, ranges.values())))
        count = write_archive(file, broker.topics.articles, records, edits, header)
    tell(f"Backed up {counted(count, 'record')} of articles, {_contents(configuration)}.")
    if deleted := sum(held.start for held in ranges.values()):
        tell(f"Warning: The backup lacks {counted(deleted, 'record')} that Kafka has deleted.")
    if header.configuration.plain and any(configuration.entries()):
        tell("The file holds their secrets unencrypted. Set NEWSLINE_SECRETS_KEY to encrypt them.")


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, or - for stdin.")],
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Fill an empty namespace from a backup. Repeat the command to resume."""
    from newsline.archive.backup import method_in_charge, read_backup, restore_entries
    from newsline.archive.origins import opened_file
    from newsline.archive.planning import Request, Site, is_filled
    from newsline.configuration.encryption import opened
    from newsline.store.replays import read_plan
    from newsline.store.watchlist import WatchlistVersion

    with (
        opened_file(file) as origin,
        open_store(namespace) as store,
        open_broker(namespace) as broker,
    ):
        saved = read_backup(origin, file)
        configuration = opened(saved.configuration)
        if read_plan(store) is None and is_filled(Site(broker, store)):
            raise SetupError(
                f"The namespace {namespace!r} already has articles or a watchlist. "
                "Restore into an empty one, with --namespace."
            )
        method = method_in_charge(store) or saved.method
        if saved.method not in (method, None):
            tell(f"The backup's method was {saved.method}, but this namespace uses {method}.")
        watchlist = WatchlistVersion(
            0, configuration.watchlist.watches, configuration.watchlist.only
        )
        request = Request(
            namespace=namespace, into=namespace, file=file, method=method, watchlist=watchlist
        )
        refusals = run_replay(request, origin)
        restore_entries(store, broker, configuration)
    tell(f"Restored {_contents(configuration)}.")
    refusals.exit_if_any()


def _contents(configuration: "Configuration") -> str:
    return (
        f"{counted(len(configuration.watchlist.watches), 'watched name')}, "
        f"{counted(len(configuration.feeds), 'feed')}, "
        f"{counted(len(configuration.webhooks), 'webhook')} and "
        f"{counted(len(configuration.digests), 'digest')}"
    )
