"""The commands that read timelines from the service."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import print_json, print_timeline, tell, text_width
from newsline.cli.servers import open_store
from newsline.delivery.terminal import printable
from newsline.delivery.text import UpdateText
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import NewslineError
from newsline_models.records import Update

if TYPE_CHECKING:
    from newsline.store.connection import Store

BLOCK_SECONDS = 0.5  # also how long Ctrl-C may take


def entities(
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]", help="Part of a name.")] = None,
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """List the entities that have a timeline, the busiest first."""
    from newsline.delivery.lookup import searched
    from newsline.delivery.search import suggestion
    from newsline.store.entities import known_entities
    from newsline.store.namespace import require

    with open_store(namespace) as store:
        require(store)
        known = {entity.id: entity for entity in known_entities(store)}
        shown = searched(store, list(known.values()), query or "")
    if not known and not shown:
        tell("There are no entities yet. Send articles with `newsline ingest`.")
    elif not shown:
        names = {id_: entity.name for id_, entity in known.items()}
        tell(f"No entity's name contains {query!r}.{suggestion(query or '', names)}")
    elif form == "json":
        for entity in shown:
            print_json(entity)
    else:
        typer.secho(f"{'Events':>7}  {'Articles':>8}  Name", bold=True)
        for entity in shown:
            typer.echo(f"{entity.events:>7,}  {entity.articles:>8,}  {printable(entity.name)}")


def timeline(
    entity: Annotated[str, typer.Argument(metavar="ENTITY", help="A name, an alias or an id.")],
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print one entity's timeline."""
    from newsline.delivery.lookup import close_matches, find_timeline
    from newsline.store.namespace import require

    with open_store(namespace) as store:
        require(store)
        if (found := find_timeline(store, entity)) is None:
            hint = close_matches(store, entity) or " `newsline entities` lists those there are."
            raise NewslineError(f"There is no timeline for {entity!r}.{hint}")
    print_timeline(found, form)


def subscribe(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ENTITY]...", help="Names or ids. With none, every entity."),
    ] = None,
    form: Format = "text",
    cursor_file: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Go on from the place in this file, and keep it there."),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print updates as they come, until interrupted."""
    from newsline.delivery.cursor_file import load_position, save_position
    from newsline.delivery.lookup import close_matches, entity_ids
    from newsline.store.entities import read_listings
    from newsline.store.namespace import stored_fingerprint
    from newsline.store.subscription import Position, Subscription
    from newsline_models.entities.names import entity_id

    names = names or []
    if nameless := [name for name in names if not entity_id(name)]:
        raise typer.BadParameter(f"{nameless[0]!r} is not a name")
    with open_store(namespace) as store:
        wanted = dict(zip(entity_ids(store, names), names, strict=True))
        ids = list(wanted)
        position = load_position(cursor_file, ids) if cursor_file else Position()
        if stored_fingerprint(store) is None:
            tell(f"Warning: No worker has run in the namespace {namespace!r} yet.")
        subscription = Subscription(store, ids, position)
        if cursor_file:
            save_position(cursor_file, position)
        for id_, listing in read_listings(store, ids).items():
            if not listing.events:
                tell(f"{wanted[id_]!r} has no events yet.{close_matches(store, wanted[id_])}")
        stop, show = _Stop(), UpdatePrinter(store, form)
        tell("Waiting for updates. Press Ctrl-C to stop.")
        while not stop.asked:
            for update in subscription.read(BLOCK_SECONDS):
                show(update)
                if cursor_file:
                    save_position(cursor_file, position)


class UpdatePrinter:
    def __init__(self, store: "Store", form: str) -> None:
        self._store = store
        self._text = UpdateText(text_width()) if form == "text" else None

    def __call__(self, update: Update) -> None:
        from newsline.store.timelines import read_ledgers

        if self._text is None:
            print_json(update)
        else:
            head = read_ledgers(self._store, {update.entity: ()})[update.entity].head
            typer.echo(self._text(update, head.name or update.entity))


class _Stop:
    """Keeps a signal from falling between an update and the saving of its cursor."""

    def __init__(self) -> None:
        self.asked = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask)

    def _ask(self, number: int, frame: object) -> None:
        self.asked = True
        signal.signal(number, signal.SIG_DFL)  # a second one ends a write to a blocked pipe
