"""The arguments and options that several commands share."""

from typing import Annotated, Literal, cast, get_args

import typer

from newsline.delivery.exports import Form
from newsline.delivery.selection import Selection
from newsline.errors import SetupError
from newsline.settings import NAMESPACE
from newsline.sources.fields import check_mapping
from newsline.sources.times import DateOrder
from newsline_models.errors import InputError
from newsline_models.method_names import METHODS
from newsline_models.records import EVENT_TYPES, Status

STATUSES = get_args(Status)


def _checked_namespace(name: str) -> str:
    if not NAMESPACE.fullmatch(name):
        raise typer.BadParameter(
            "use 1 to 64 letters, digits, '-' and '_', starting with a letter or digit"
        )
    return name


def field_mapping(pairs: list[str] | None) -> dict[str, str]:
    return {field.strip(): name for field, _, name in (pair.partition("=") for pair in pairs or ())}


def _checked_fields(pairs: list[str] | None) -> list[str] | None:
    try:
        check_mapping(field_mapping(pairs))
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    return pairs


def checked_method(name: str | None) -> str | None:
    from newsline.methods import check_method_name

    try:
        check_method_name(name or "default")
    except SetupError as error:
        raise typer.BadParameter(str(error)) from None
    return name


def _checked_types(types: list[str] | None) -> list[str] | None:
    try:
        Selection(types=types or ())
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    return types


def _checked_words(text: str) -> str:
    try:
        return Selection(text=text).text
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def _checked_party(name: str | None) -> str | None:
    from newsline.delivery.naming import checked_name

    try:
        return None if name is None else checked_name(name)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def selection(
    start: str | None,
    end: str | None,
    statuses: list[str] | None,
    min_salience: float,
    text: str,
    *,
    main: bool,
    every: bool,
    top: int | None,
    types: list[str] | None,
) -> Selection:
    if main and every:
        raise typer.BadParameter("give either --main or --all, not both")
    if unknown := [status for status in statuses or () if status not in STATUSES]:
        raise typer.BadParameter(
            f"--status must be one of {', '.join(STATUSES)}, not {unknown[0]!r}"
        )
    if not 0 <= min_salience <= 1:
        raise typer.BadParameter("--min-salience must be a number from 0 to 1")
    chosen = cast(list[Status], statuses or [])
    try:
        return Selection(
            start=start,
            end=end,
            statuses=chosen,
            min_salience=min_salience,
            text=text,
            main=main,
            types=types or (),
            top=top,
        )
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...",
        help="Files, folders, or - for stdin: JSON Lines, JSON, CSV, TSV, text, HTML, feeds, "
        "TimeML or WARC, gzipped or not.",
    ),
]
Fields = Annotated[
    list[str] | None,
    typer.Option(
        "--field",
        metavar="FIELD=NAME",
        callback=_checked_fields,
        help="Your input's name for a field, such as text=story. May be repeated.",
    ),
]
DateOrderChoice = Annotated[
    DateOrder | None,
    typer.Option(help="Whether 03/04/2025 starts with the day (dmy) or the month (mdy)."),
]
Namespace = Annotated[
    str,
    typer.Option(
        envvar="NEWSLINE_NAMESPACE",
        callback=_checked_namespace,
        help="The prefix of the topics and Redis keys.",
    ),
]
MethodChoice = Annotated[
    str,
    typer.Option(
        envvar="NEWSLINE_METHOD",
        metavar="METHOD",
        callback=checked_method,
        help=f"How events are found and merged: {', '.join(METHODS)}, or your own annotator.",
    ),
]
Format = Annotated[
    Literal["text", "json"], typer.Option("--format", help="With json, one record per line.")
]
ExportFormat = Annotated[Form, typer.Option("--format", help="With json, one Timeline per line.")]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="DATE",
        help="The first year, month or day, such as 2025-03. Leaves out undated events.",
    ),
]
To = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="DATE",
        help="The last year, month or day. Leaves out undated events.",
    ),
]
Statuses = Annotated[
    list[str] | None,
    typer.Option(
        "--status",
        metavar="STATUS",
        help=f"One of {', '.join(STATUSES)}. May be repeated.",
    ),
]
MinSalience = Annotated[
    float,
    typer.Option(
        "--min-salience",
        metavar="NUMBER",
        help="Only events at least this salient, from 0 (all events) to 1.",
    ),
]
Main = Annotated[
    bool, typer.Option("--main", help="Only main events: those that a follower would want to read.")
]
Every = Annotated[
    bool, typer.Option("--all", help="On a terminal, show the other events besides the main ones.")
]
Top = Annotated[
    int | None,
    typer.Option(
        "--top",
        min=1,
        metavar="N",
        help="Only the N most salient of the events that pass the other filters.",
    ),
]
Types = Annotated[
    list[str] | None,
    typer.Option(
        "--type",
        metavar="TYPE",
        callback=_checked_types,
        help=f"One of {', '.join(EVENT_TYPES)}. May be repeated.",
    ),
]
With = Annotated[
    str | None,
    typer.Option(
        "--with",
        metavar="ENTITY",
        callback=_checked_party,
        help="Only events in which this other entity takes part: a name, alias, ticker or id.",
    ),
]
Words = Annotated[
    str,
    typer.Option(
        "--text",
        metavar="WORDS",
        callback=_checked_words,
        help="Only events whose summary or source sentences have these words. "
        'It takes OR, -word and "a phrase".',
    ),
]
Starred = Annotated[bool, typer.Option("--starred", help="Only starred events.")]
Watched = Annotated[
    bool, typer.Option("--watchlist", help="The names on the watchlist, as it changes.")
]
Once = Annotated[
    bool,
    typer.Option("--once", help="Announce each happening once, not again for each further source."),
]
