"""The command that prints the brief."""

from collections.abc import Iterable
from dataclasses import replace as replace_fields
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from newsline.cli.options import (
    DateOrderChoice,
    Fields,
    MethodChoice,
    Namespace,
    Starred,
    Types,
    With,
    Words,
    field_mapping,
)
from newsline.cli.output import Refusals, print_json, tell, text_width
from newsline.cli.progress import Progress
from newsline.cli.servers import open_store
from newsline.delivery.brief.documents import as_text
from newsline.delivery.brief.formats import BriefForm, write_brief
from newsline.delivery.brief.outline import moment_in_words, outline_of
from newsline.delivery.brief.query import Grouping, Query
from newsline.delivery.text import counted
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError
from newsline_models.records import Article, Brief

TIME = "an age such as 24h or 3d, a date, or an ISO 8601 time"


def brief(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ENTITY]...",
            help="Names, tickers or ids. By default the watchlist or, without one, all entities.",
        ),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help=f"First reported since: {TIME}.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="First reported up to this time or day.")
    ] = None,
    types: Types = None,
    party: With = None,
    text: Words = "",
    starred: Starred = False,
    upcoming: Annotated[
        bool, typer.Option("--upcoming", help="Only what is planned from today on.")
    ] = False,
    form: Annotated[
        BriefForm, typer.Option("--format", help="With json, one event per line.")
    ] = "text",
    by: Annotated[Grouping, typer.Option(help="How text, markdown and html are grouped.")] = "day",
    corrections: Annotated[
        bool, typer.Option("--corrections", help="Only what was corrected or withdrawn.")
    ] = False,
    time_zone: Annotated[
        str, typer.Option(metavar="ZONE", help="The zone of the days, such as Europe/Berlin.")
    ] = "UTC",
    paths: Annotated[
        list[str] | None,
        typer.Option(
            "--input",
            metavar="PATH",
            help="Read these articles instead of the service's timelines. May be repeated.",
        ),
    ] = None,
    watchlist: Annotated[
        str | None, typer.Option(metavar="FILE", help="With --input, the names to follow.")
    ] = None,
    field: Fields = None,
    date_order: DateOrderChoice = None,
    method: MethodChoice = "default",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print what is new, or coming up, across several timelines."""
    if not paths and (watchlist or field or date_order):
        raise typer.BadParameter("--watchlist, --field and --date-order need --input")
    if corrections and (upcoming or form == "ical"):
        raise typer.BadParameter("--corrections goes with neither --upcoming nor --format ical")
    if files := [name for name in names or () if "." in name and Path(name).is_file()]:
        raise typer.BadParameter(f"{files[0]!r} is a file. To read it, put --input before it")
    try:
        query = Query.parse(
            names or (),
            since=since,
            until=until,
            types=types or (),
            party=party,
            text=text,
            starred=starred,
            upcoming=upcoming,
            zone=time_zone,
        )
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
    refusals = Refusals()
    if paths:
        from newsline.sources.inputs import read_articles

        articles = read_articles(
            paths, refusals, fields=field_mapping(field), date_order=date_order
        )
        found, unknown = _from_files(query, articles, watchlist, method, refusals)
    else:
        found, unknown = _from_service(query, namespace)
    _print(found, query, form, by, only_corrections=corrections)
    refusals.exit_if_any()
    if unknown:
        raise typer.Exit(1)


def _from_service(query: Query, namespace: str) -> tuple[Brief, bool]:
    """Also returns whether a name was unknown."""
    from newsline.delivery.brief.reading import BriefReader
    from newsline.store.namespace import require

    with open_store(namespace) as store:
        require(store)
        reader = BriefReader(store, query)
        found = reader.read()
        is_quiet = query.since and not (found.events or query.upcoming_from)
        if is_quiet and (latest := reader.latest(query.since or "")):
            moment = f"{moment_in_words(latest, query.zone)} ({query.zone})"
            tell(f"The latest main event of any kind before this period was reported on {moment}.")
        return found, bool(reader.unknown_names())


def _from_files(
    query: Query, articles: Iterable[Article], file: str | None, method: str, refusals: Refusals
) -> tuple[Brief, bool]:
    from newsline.cli.offline import watches_of
    from newsline.methods import load_method
    from newsline.offline import batch, briefing
    from newsline.offline.pool import pool_for

    loaded, watches = load_method(method), watches_of([], file, refusals)
    with Progress() as progress:
        histories = batch.histories(progress.track("Reading", articles))
        earlier, causes = briefing.superseded(histories, query)
        count = len(histories)
        tracked = progress.track("Annotating articles", batch.drained(histories), count)
        with pool_for(loaded, count) as pool:
            new = list(pool.annotate_newest(tracked, refusals))
            old = list(pool.annotate_newest(earlier, refusals))
        found = briefing.brief_of(query, new, old, causes, watches, loaded)
    return found, bool(found.warnings)


def _print(
    found: Brief, query: Query, form: BriefForm, by: Grouping, *, only_corrections: bool
) -> None:
    for warning in found.warnings:
        tell(f"Warning: {warning}")
    found = replace(found, warnings=())
    if only_corrections and form == "json":
        for correction in found.corrections:
            print_json(correction)
        return
    outline = outline_of(found, query, by)
    if only_corrections:
        found, total = replace(found, events=()), counted(len(found.corrections), "correction")
        outline = replace_fields(outline_of(found, query), lead=f"{total}.")
    if form == "text":
        typer.echo(as_text(outline, text_width()), nl=False)
    else:  # as bytes, since these files are UTF-8 whatever the locale
        typer.echo(write_brief(found, query, form, outline), nl=False)
    if form == "json" and found.corrections:
        total = counted(len(found.corrections), "event was", "events were")
        tell(f"{total} corrected or withdrawn in this period. Add --corrections to list them.")
