"""The command that prints updates as they come."""

import signal
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from newsline.cli.options import Format, Main, Namespace, Once, Types, Watched, With, Words
from newsline.cli.output import tell
from newsline.cli.printers import AlertPrinter, UpdatePrinter
from newsline.cli.servers import open_store
from newsline.delivery.selection import Selection
from newsline.errors import ServerError
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.records import Update

if TYPE_CHECKING:
    from newsline.store.connection import Store
    from newsline.store.subscription import Position

BLOCK_SECONDS = 0.5  # also how long Ctrl-C may take
RETRY_SECONDS = 0.5
LOOKUP_SECONDS = 5.0  # how often it checks whether a followed timeline was joined to another


def subscribe(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ENTITY]...", help="Names, tickers or ids. By default, all entities."
        ),
    ] = None,
    form: Format = "text",
    main: Main = False,
    types: Types = None,
    party: With = None,
    text: Words = "",
    watchlist: Watched = False,
    once: Once = False,
    cursor_file: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Resume from the cursor in this file, and update it."),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print updates as they arrive, until interrupted. It reconnects after a server outage.

    With any filter, it announces each happening once.
    """
    from newsline_models.link import entity_id

    names = names or []
    if nameless := [name for name in names if not entity_id(name)]:
        raise typer.BadParameter(f"{nameless[0]!r} is not a name")
    if names and watchlist:
        raise typer.BadParameter("give either names or --watchlist, not both")
    show = UpdatePrinter(form)
    if any((main, types, party, text, watchlist, once)):
        selection = Selection(main=main, types=types or (), text=text)
        show = AlertPrinter(form, selection, party, only_watched=watchlist)
    subscriber, stop = _Subscriber(names, show, cursor_file), _Stop()
    while not stop.asked:
        try:
            # Look up the address each time, because a restarted `up` may use another port.
            with open_store(namespace) as store:
                subscriber.follow(store, stop)
        except ServerError as error:
            subscriber.report(error)
            time.sleep(RETRY_SECONDS)


class _Subscriber:
    """The state that survives a reconnection: the entities, the cursors and the events shown."""

    def __init__(self, names: list[str], show: UpdatePrinter, cursor_file: Path | None) -> None:
        self._names = names
        self._show = show
        self._cursor_file = cursor_file
        self._position: Position | None = None
        self._followed: dict[str, str] = {}  # the name that was given for each id
        self._moves: dict[str, str] = {}  # the joins that are still to be printed
        self._unshown: Update | None = None
        self._is_disconnected = False

    def follow(self, store: "Store", stop: "_Stop") -> None:
        from newsline.delivery.following import moved
        from newsline.store.subscription import Subscription

        greeting = (
            "Reconnected." if self._position else "Waiting for updates. Press Ctrl-C to stop."
        )
        position = self._position = self._position or self._begin(store)
        if self._unshown:
            self._print(store, self._unshown, position)
        while not stop.asked:
            self._move(store, position)
            subscription = Subscription(store, list(self._followed), position)
            if greeting:
                tell(greeting)
                greeting, self._is_disconnected = "", False
            deadline = time.monotonic() + LOOKUP_SECONDS
            while not stop.asked and time.monotonic() < deadline:
                for update in subscription.read(BLOCK_SECONDS):
                    self._print(store, update, position)
            self._moves = moved(store, self._followed)

    def _print(self, store: "Store", update: Update, position: "Position") -> None:
        """The position is already past the update, so it is kept until it has been shown."""
        self._unshown = update
        self._show(store, update)
        self._unshown = None
        self._save(position)

    def _move(self, store: "Store", position: "Position") -> None:
        from newsline.delivery.following import carry_over

        for old, new in list(self._moves.items()):
            tell(f"The events of {old!r} are now in the timeline {new!r}. Following that.")
            for update in carry_over(store, position, old, new):
                self._print(store, update, position)
            self._followed.setdefault(new, self._followed.pop(old, new))
            del self._moves[old]
            self._save(position)

    def report(self, error: ServerError) -> None:
        if not self._is_disconnected:
            tell(f"Warning: {error}\nTrying again until it answers. Press Ctrl-C to stop.")
        self._is_disconnected = True

    def _begin(self, store: "Store") -> "Position":
        from newsline.delivery.cursor_file import load_position
        from newsline.delivery.following import moved_since
        from newsline.delivery.lookup import close_matches, entity_ids
        from newsline.store.entities import read_listings
        from newsline.store.namespace import stored_fingerprint
        from newsline.store.subscription import Position, Subscription

        wanted = dict(zip(entity_ids(store, self._names), self._names, strict=True))
        ids = list(wanted)
        position = load_position(self._cursor_file, ids) if self._cursor_file else Position()
        if stored_fingerprint(store) is None:
            tell(f"Warning: No worker has run in the namespace {store.keys.namespace!r} yet.")
        self._followed, self._moves = wanted, moved_since(store, wanted, position)
        saved = [id_ for id_ in ids if id_ not in self._moves.values()] + list(self._moves)
        self._save(Subscription(store, saved, position).position)
        for id_, listing in read_listings(store, ids).items():
            if not listing.events:
                tell(f"{wanted[id_]!r} has no events yet.{close_matches(store, wanted[id_])}")
        return position

    def _save(self, position: "Position") -> None:
        from newsline.delivery.cursor_file import save_position

        if self._cursor_file:
            save_position(self._cursor_file, position)


class _Stop:
    """Defers a stop signal, so it cannot land between printing an update and saving its cursor."""

    def __init__(self) -> None:
        self.asked = False
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask)

    def _ask(self, number: int, frame: object) -> None:
        self.asked = True
        signal.signal(number, signal.SIG_DFL)  # a second signal ends even a blocked write
