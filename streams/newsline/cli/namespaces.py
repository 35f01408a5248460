"""The commands that list, compare and drop namespaces."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import print_json, tell
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE, NAMESPACE, Addresses, Settings
from newsline_models.errors import InputError
from newsline_models.records import Event

if TYPE_CHECKING:
    from newsline.archive.differences import Difference

SHOWN_VALUES = ("date", "date_basis", "status", "reports", "mention_count", "salience")

app = typer.Typer(name="namespace", help="List and drop namespaces.", no_args_is_help=True)


def checked_name(name: str | None) -> str | None:
    if name is not None and not NAMESPACE.fullmatch(name):
        raise typer.BadParameter(
            "use 1 to 64 letters, digits, '-' and '_', starting with a letter or digit"
        )
    return name


def addresses_for(namespace: str) -> Addresses:
    from newsline.processes.home import kafka_address, redis_address

    settings = Settings.from_environment(namespace)
    return Addresses(kafka=kafka_address(settings), redis=redis_address(settings))


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """List the namespaces on these servers."""
    from newsline.archive.namespaces import summaries

    found = list(summaries(addresses_for(namespace)))
    if form == "json":
        for one in found:
            print_json(one)
    elif not found:
        tell("There is no namespace yet.")
    else:
        width = max(len("Namespace"), *(len(one.namespace) for one in found))
        heads = "".join(f"{head:>11}" for head in ("Articles", "Entities", "Events", "Workers"))
        typer.secho(f"{'Namespace':<{width}}{heads}  Method", bold=True)
        for one in found:
            row = "".join(
                f"{n:>11,}" for n in (one.articles, one.entities, one.events, one.workers)
            )
            typer.echo(f"{one.namespace:<{width}}{row}  {printable(one.fingerprint or 'none')}")


@app.command()
def drop(
    name: Annotated[str, typer.Argument(metavar="NAME", callback=checked_name)],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Delete a namespace's topics and Redis keys, its articles included."""
    from newsline.archive import namespaces
    from newsline.store.namespace import counts

    with open_broker(name) as broker, open_store(name) as store:
        if not yes:
            namespaces.require_droppable(broker, store)
            held = counted(counts(store).articles, "article")
            tell(f"Delete {name!r} for good, with its {held}, feeds and webhooks? [y/N]")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                tell("Nothing was dropped. In a script, confirm with --yes.")
                raise typer.Exit(1)
        namespaces.drop(broker, store)
    tell(f"Dropped the namespace {name!r}.")


def diff(
    first: Annotated[str, typer.Argument(metavar="NAMESPACE", callback=checked_name)],
    second: Annotated[
        str | None,
        typer.Argument(
            metavar="[OTHER]",
            callback=checked_name,
            help="Without it, --namespace is compared with NAMESPACE.",
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option("--entity", metavar="NAME", help="Only this entity. May be repeated."),
    ] = None,
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Show how the timelines of two namespaces differ."""
    from newsline.archive.differences import differences
    from newsline.delivery.lookup import entity_ids
    from newsline.store.entities import read_listings
    from newsline.store.namespace import require

    before, after = (first, second) if second else (namespace, first)
    totals: Counter[str] = Counter()
    with open_store(before) as old, open_store(after) as new:
        require(old)
        require(new)
        ids = []
        for name in names or ():  # an alias may map to a different entity in each namespace
            found = [*entity_ids(old, [name]), *entity_ids(new, [name])]
            if not any(one.events for s in (old, new) for one in read_listings(s, found).values()):
                raise InputError(f"{name!r} has no events in either namespace.")
            ids += found
        for one in differences(old, new, ids):
            totals.update(timelines=1, added=len(one.added), removed=len(one.removed))
            totals.update(changed=len(one.changed))
            if form == "json":
                print_json(one)
            else:
                typer.echo("\n".join(map(printable, _lines(one))) + "\n")
    if not totals:
        tell(f"The timelines of {before!r} and {after!r} are the same.")
    else:
        tell(
            f"From {before!r} to {after!r}, in {counted(totals['timelines'], 'timeline')}: "
            f"{counted(totals['added'], 'event')} added, {totals['removed']:,} removed, "
            f"{totals['changed']:,} changed."
        )


def _lines(difference: "Difference") -> Iterator[str]:
    yield difference.entity.name
    yield from (f"- {_event(event)}" for event in difference.removed)
    yield from (f"+ {_event(event)}" for event in difference.added)
    for change in difference.changed:
        notes = (
            f"{name} was {getattr(change.before, name)}" if name in SHOWN_VALUES else name
            for name in change.fields
        )
        yield f"~ {_event(change.after)} ({', '.join(notes)})"


def _event(event: Event) -> str:
    return f"{event.date or 'undated':<10}  {event.summary}"
