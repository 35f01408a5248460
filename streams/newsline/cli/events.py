"""The commands that hide, star and correct events, and undo that."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from newsline.cli.options import Format, Namespace
from newsline.cli.output import print_json, tell
from newsline.cli.servers import open_broker, open_store
from newsline.delivery.exports.plain import without_colours
from newsline.delivery.text import counted, event_line
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError
from newsline_models.records import EditableField, Event

if TYPE_CHECKING:
    from newsline.store.connection import Store

FIELDS: tuple[EditableField, ...] = get_args(EditableField)
WAIT_SECONDS = 30.0
CANDIDATES_SHOWN = 10

EntityName = Annotated[str, typer.Argument(metavar="ENTITY", help="A name, alias, ticker or id.")]
EventName = Annotated[
    str,
    typer.Argument(metavar="EVENT", help="The event's id, or words that only its summary has."),
]

app = typer.Typer(name="event", help="Hide, star or correct an event.", no_args_is_help=True)


@app.command()
def hide(entity: EntityName, event: EventName, namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Take an event off every timeline that has it."""
    _edit(namespace, entity, event, {"hidden": True})


@app.command()
def star(entity: EntityName, event: EventName, namespace: Namespace = DEFAULT_NAMESPACE) -> None:
    """Star an event, which also makes it a main event."""
    _edit(namespace, entity, event, {"starred": True})


@app.command()
def correct(
    entity: EntityName,
    event: EventName,
    date: Annotated[
        str | None,
        typer.Option(
            "--date", metavar="DATE", help="Such as 2025-03-07, 2025-03, 2025 or undated."
        ),
    ] = None,
    type_: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="The right type.")
    ] = None,
    summary: Annotated[str | None, typer.Option(metavar="TEXT", help="The right summary.")] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Correct an event's date, type or summary."""
    given: dict[EditableField, str | None] = {"date": date, "type": type_, "summary": summary}
    if not (wanted := {field: value for field, value in given.items() if value is not None}):
        raise typer.BadParameter("give --date, --type or --summary")
    _edit(namespace, entity, event, wanted)


@app.command()
def undo(
    entity: EntityName,
    event: EventName,
    fields: Annotated[
        list[str] | None,
        typer.Option(
            "--only", metavar="FIELD", help=f"One of {', '.join(FIELDS)}. May be repeated."
        ),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Undo an event's edits."""
    if unknown := [field for field in fields or () if field not in FIELDS]:
        raise typer.BadParameter(f"--only must be one of {', '.join(FIELDS)}, not {unknown[0]!r}")
    _edit(namespace, entity, event, dict.fromkeys(cast(list[EditableField], fields) or FIELDS))


@app.command("list")
def list_(
    entity: EntityName, form: Format = "text", namespace: Namespace = DEFAULT_NAMESPACE
) -> None:
    """List a timeline's hidden, starred and corrected events."""
    from newsline.edits.making import edited_events

    with open_store(namespace) as store:
        events = edited_events(store, _entity_id(store, entity))
    for event in events:
        if form == "json":
            print_json(event)
        else:
            typer.echo(_with_id(event))
    if not events:
        tell("No event of this timeline has been edited.")


def _edit(
    namespace: str, name: str, typed: str, wanted: Mapping[EditableField, str | bool | None]
) -> None:
    from newsline.broker.sender import Sender
    from newsline.edits import making
    from newsline.store.rows import stored_event
    from newsline.store.timelines import all_events

    try:
        values = making.checked_values(wanted)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    with open_store(namespace) as store:
        entity = _entity_id(store, name)
        event = _chosen(all_events(store, entity), typed, is_undo=not any(values.values()))
        if not (any(values.values()) or event.hidden or event.starred or event.edited):
            raise InputError("That event has no edits to undo.")
        edits = making.edits_for(store, entity, event.id, values)
        with open_broker(namespace) as broker, Sender(broker) as sender:
            making.send_edits(sender, broker.topics, edits)
        if not making.wait_for_edits(store, entity, edits, WAIT_SECONDS):
            tell("The edit is saved in Kafka. It takes effect when a worker gets to it.")
        elif now := stored_event(store, entity, event.id):
            typer.echo(_with_id(now))


def _entity_id(store: "Store", name: str) -> str:
    from newsline.delivery.lookup import close_matches, find_excerpt
    from newsline.delivery.selection import Selection
    from newsline.store.namespace import require

    require(store)
    if (found := find_excerpt(store, name, Selection(), limit=1)) is None:
        raise InputError(f"There is no timeline for {name!r}.{close_matches(store, name)}")
    return found.timeline.entity.id


def _chosen(events: tuple[Event, ...], typed: str, *, is_undo: bool) -> Event:
    from newsline.delivery.text_filter import TextFilter

    found = [event for event in events if event.id == typed.strip().lower()]
    if not found and (words := TextFilter(typed)):
        found = [event for event in events if words.matches(f"{event.date} {event.summary}")]
    if is_undo:
        found = [one for one in found if one.hidden or one.starred or one.edited] or found
    if not found:
        raise InputError(
            f"No event of this timeline has the id or the words {typed!r}. "
            "An event has another id on each timeline."
        )
    if len(found) > 1:
        lines = without_colours("\n".join(map(_with_id, found[:CANDIDATES_SHOWN])))
        raise InputError(
            f"{counted(len(found), 'event')} match. Give more words, or an id:\n{lines}"
        )
    return found[0]


def _with_id(event: Event) -> str:
    return event_line(event, event.id, None)
