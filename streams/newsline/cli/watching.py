"""The commands that edit the watchlist."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import Refusals, print_json, tell
from newsline.cli.progress import wait_with_progress
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError

if TYPE_CHECKING:
    from newsline.watching.edits import Draft
    from newsline_models.link import Watch

T = TypeVar("T")
Name = Annotated[str, typer.Argument(metavar="NAME")]
Wait = Annotated[bool, typer.Option("--wait", help="Wait until the timelines show the change.")]

app = typer.Typer(
    name="watch", help="Follow names and phrases, with their aliases.", no_args_is_help=True
)


@app.command()
def add(
    name: Name,
    alias: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name for it. May be repeated."),
    ] = None,
    wait: Wait = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Watch a name or phrase, or add aliases to it. Earlier articles are searched for it too."""
    _tell_watching(_edit(namespace, lambda draft: draft.add(name, alias or ()), wait=wait))


@app.command("list")
def list_(form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """List the watched names."""
    from newsline.delivery.lookup import watched_entities
    from newsline.store.watchlist import read_watchlist

    with open_store(namespace) as store:
        watchlist = read_watchlist(store)
        watched = watched_entities(store, watchlist.watches)
    if not watched:
        tell("Nothing is watched yet. Add a name with `newsline watch add`.")
    elif form == "json":
        for entity in watched:
            print_json(entity)
    else:
        typer.secho(f"{'Events':>7}  Name", bold=True)
        for entity in watched:
            aliases = f" ({'; '.join(entity.aliases)})" if entity.aliases else ""
            typer.echo(f"{entity.events:>7,}  {printable(entity.name + aliases)}")
    if watchlist.only:
        tell("Only watched names have timelines. `newsline watch only off` changes that.")


@app.command()
def remove(name: Name, wait: Wait = False, namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Stop watching a name, or remove one alias. Events return to the names the articles use."""
    owner = _edit(namespace, lambda draft: draft.remove(name), wait=wait)
    tell(f"{name} is no longer {f'an alias of {owner.name}' if owner else 'watched'}.")


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Text, CSV or JSON; - for stdin.")],
    wait: Wait = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Add the names in a file to the watchlist."""
    from newsline.watching.edits import Draft
    from newsline.watching.files import import_file

    refusals, read = Refusals(), Draft()
    import_file(file, read, refusals)

    def add_all(draft: Draft) -> list[InputError]:
        conflicts = []
        for watch in read.watches:
            try:
                draft.add(watch.name, watch.aliases)
            except InputError as error:
                conflicts.append(InputError(f"{file}: {error}"))
        return conflicts

    conflicts = _edit(namespace, add_all, wait=wait)
    for conflict in conflicts:
        refusals(conflict)
    tell(f"Imported {counted(len(read.watches) - len(conflicts), 'name')}.")
    refusals.exit_if_any()


@app.command()
def suggestions(
    name: Annotated[
        str | None, typer.Argument(metavar="[ENTITY]", help="Only this entity's suggestions.")
    ] = None,
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """List the pairs of timelines that are probably about one entity."""
    from newsline.store.entities import known_entities
    from newsline.store.namespace import require
    from newsline.store.watchlist import read_watchlist
    from newsline.watching.joins import probable_joins, still_open

    with open_store(namespace) as store:
        require(store)
        joins = still_open(store, probable_joins(known_entities(store)), name)
        only_watched = read_watchlist(store).only
    option = "" if namespace == DEFAULT_NAMESPACE else f" --namespace {namespace}"
    for one in joins:
        if form == "json":
            print_json(one)
        else:
            pair = (f"{e.name} ({counted(e.events, 'event')})" for e in (one.alias, one.entity))
            typer.secho(printable(" may be ".join(pair)), bold=True)
            typer.echo(f"  {printable(one.reason)}")
            typer.echo(f"  newsline watch join {one.entity.id} {one.alias.id}{option}\n")
    if not joins:
        tell("There is no join to suggest.")
    if only_watched:
        tell("Only watched names have timelines, so no other names were compared.")


@app.command()
def join(
    name: Annotated[str, typer.Argument(metavar="ENTITY", help="The timeline to keep.")],
    other: Annotated[str, typer.Argument(metavar="OTHER", help="The timeline to move into it.")],
    wait: Wait = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Join two timelines: watch ENTITY, with the names of OTHER as its aliases."""
    from newsline.watching import joins

    with open_store(namespace) as store:
        entity, alias = (joins.entity_to_join(store, one) for one in (name, other))
    _tell_watching(_edit(namespace, lambda draft: joins.join(draft, entity, alias), wait=wait))


@app.command()
def only(
    switch: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")],
    wait: Wait = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Keep timelines for watched names only. Switching it off brings the others back."""

    def set_only(draft: "Draft") -> None:
        draft.only = switch == "on"

    _edit(namespace, set_only, wait=wait)
    tell(f"{'Only watched names have' if switch == 'on' else 'Every entity has'} a timeline.")


def _tell_watching(watch: "Watch") -> None:
    tell(f"Watching {watch.name}{', also as ' if watch.aliases else ''}{'; '.join(watch.aliases)}.")


def _edit(namespace: str, edit: Callable[["Draft"], T], *, wait: bool) -> T:
    from newsline.store.namespace import stored_fingerprint
    from newsline.watching.changes import edit_watchlist

    with open_store(namespace) as store, open_broker(namespace) as broker:
        if stored_fingerprint(store) is None:
            tell(f"Warning: No worker has run in the namespace {namespace!r} yet.")
        result = edit_watchlist(store, broker, edit)
        if wait:
            wait_with_progress(broker)
    return result
