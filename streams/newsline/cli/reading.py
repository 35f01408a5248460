"""The commands that read timelines from the service."""

from typing import Annotated

import typer

from newsline.cli.options import (
    ExportFormat,
    Format,
    From,
    MinSalience,
    Namespace,
    Statuses,
    To,
    Words,
    selection,
)
from newsline.cli.output import print_json, print_timelines, tell
from newsline.cli.servers import open_store
from newsline.delivery.terminal import printable
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import NewslineError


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
    form: ExportFormat = "text",
    start: From = None,
    end: To = None,
    status: Statuses = None,
    min_salience: MinSalience = 0,
    text: Words = "",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print one entity's timeline."""
    from newsline.delivery.exports.mentions import completed_from_store
    from newsline.delivery.lookup import close_matches, find_timeline
    from newsline.store.namespace import require

    selected = selection(start, end, status, min_salience, text)
    with open_store(namespace) as store:
        require(store)
        if (found := find_timeline(store, entity)) is None:
            hint = close_matches(store, entity) or " `newsline entities` lists the known entities."
            raise NewslineError(f"There is no timeline for {entity!r}.{hint}")
        found = selected.of(found)
        if form == "semeval":
            found = completed_from_store(found, store)
    print_timelines([found], form)
