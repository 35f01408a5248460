"""The commands that read timelines from the service."""

from dataclasses import replace
from typing import Annotated, cast, get_args

import typer

from newsline.cli.options import (
    Every,
    ExportFormat,
    Format,
    From,
    Main,
    MinSalience,
    Namespace,
    Starred,
    Statuses,
    To,
    Top,
    Types,
    With,
    Words,
    selection,
)
from newsline.cli.output import print_json, print_timelines, tell
from newsline.cli.servers import open_store
from newsline.delivery.terminal import printable
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import NewslineError
from newsline_models.records import Kind

KINDS = get_args(Kind)


def entities(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="Part of a name, alias or ticker.")
    ] = None,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--kind", metavar="KIND", help=f"One of {', '.join(KINDS)}. May be repeated."),
    ] = None,
    form: Format = "text",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """List the entities that have a timeline, the busiest first."""
    from newsline.delivery.lookup import searched
    from newsline.delivery.search import suggestion
    from newsline.store.entities import known_entities
    from newsline.store.namespace import require

    if unknown := [kind for kind in kinds or () if kind not in KINDS]:
        raise typer.BadParameter(f"--kind must be one of {', '.join(KINDS)}, not {unknown[0]!r}")
    with open_store(namespace) as store:
        require(store)
        known = {entity.id: entity for entity in known_entities(store)}
        shown = searched(store, list(known.values()), query or "", cast(list[Kind], kinds or []))
    if not known and not shown:
        tell("There are no entities yet. Send articles with `newsline ingest`.")
    elif not shown and kinds:
        tell(f"No entity of that kind {f'matches {query!r}' if query else 'has a timeline'}.")
    elif not shown:
        names = {id_: entity.name for id_, entity in known.items()}
        tell(f"No entity's name contains {query!r}.{suggestion(query or '', names)}")
    elif form == "json":
        for entity in shown:
            print_json(entity)
    else:
        typer.secho(f"{'Events':>7}  {'Articles':>8}  {'Kind':<12}  Name", bold=True)
        for entity in shown:
            name = entity.name + (f" ({', '.join(entity.tickers)})" if entity.tickers else "")
            totals = f"{entity.events:>7,}  {entity.articles:>8,}"
            typer.echo(f"{totals}  {entity.kind:<12}  {printable(name)}")


def timeline(
    entity: Annotated[str, typer.Argument(metavar="ENTITY", help="A name, alias, ticker or id.")],
    form: ExportFormat = "text",
    main: Main = False,
    every: Every = False,
    top: Top = None,
    types: Types = None,
    party: With = None,
    start: From = None,
    end: To = None,
    status: Statuses = None,
    min_salience: MinSalience = 0,
    text: Words = "",
    starred: Starred = False,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print one entity's timeline."""
    from newsline.delivery.exports.mentions import completed_from_store
    from newsline.delivery.lookup import close_matches, find_excerpt, stored_names
    from newsline.store.namespace import require

    selected = selection(
        start, end, status, min_salience, text, main=main, every=every, top=top, types=types
    )
    with open_store(namespace) as store:
        require(store)
        if party:
            selected = replace(selected, parties=stored_names(store).party_ids(party))
        if (found := find_excerpt(store, entity, replace(selected, starred=starred))) is None:
            hint = close_matches(store, entity) or " `newsline entities` lists the known entities."
            raise NewslineError(f"There is no timeline for {entity!r}.{hint}")
        shown = found.timeline
        if form == "semeval":
            shown = completed_from_store(shown, store)
    print_timelines([shown], form, selected, every=every)
    if found.stored and not shown.events:
        tell(f"No event passes the filters. The timeline has {found.stored:,} in all.")
