"""The commands that need no server."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from newsline.cli.options import (
    DateOrderChoice,
    Every,
    ExportFormat,
    Fields,
    From,
    Main,
    MethodChoice,
    MinSalience,
    Namespace,
    Paths,
    Statuses,
    To,
    Top,
    Types,
    With,
    Words,
    field_mapping,
    selection,
)
from newsline.cli.output import Refusals, print_json, print_timelines, tell
from newsline.cli.progress import Progress
from newsline.processes.garbage import long_lived
from newsline.settings import DEFAULT_NAMESPACE
from newsline_models.errors import InputError
from newsline_models.records import Annotation, Timeline

if TYPE_CHECKING:
    from newsline_models.link import Watch
    from newsline_models.method import Method


def build(
    paths: Paths,
    entity: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this entity's timeline. May be repeated."),
    ] = None,
    watchlist: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Only the timelines of these names: text, CSV or JSON."),
    ] = None,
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
    field: Fields = None,
    date_order: DateOrderChoice = None,
    method: MethodChoice = "default",
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="The maximum number of parsing processes.",
            show_default="one per core, up to 8",
        ),
    ] = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Turn articles into timelines."""
    with long_lived():
        from newsline.methods import load_method
        from newsline.offline import batch
        from newsline.offline.pool import pool_for
        from newsline.sources.inputs import read_articles

        loaded = load_method(method)
    selected = selection(
        start, end, status, min_salience, text, main=main, every=every, top=top, types=types
    )
    refusals = Refusals()
    watches = watches_of(entity or [], watchlist, refusals)
    loaded = replace(loaded, named_only=not watches)
    articles = read_articles(paths, refusals, fields=field_mapping(field), date_order=date_order)
    with Progress() as progress:
        histories = batch.histories(progress.track("Reading", articles))
        count = len(histories)
        tracked = progress.track("Annotating articles", batch.drained(histories), count)
        annotations: list[Annotation] = []

        def kept(found: Iterable[Annotation]) -> Iterator[Annotation]:
            for annotation in found:
                annotations.append(annotation)
                yield annotation
            progress.show("Merging events", 0)

        with pool_for(loaded, count, workers) as pool:
            timelines = pool.timelines(kept(pool.annotate_newest(tracked, refusals)), watches)
    if party:
        parties = batch.names(annotations, watches, loaded).party_ids(party)
        selected = replace(selected, parties=parties)
    shown = [one for one in map(selected.of, timelines) if one.events or watches]
    if form == "semeval":
        from newsline.delivery.exports.mentions import completed_from_annotations

        shown = completed_from_annotations(shown, annotations, watches, loaded)
    print_timelines(shown if form == "json" else _busiest_first(shown), form, selected, every=every)
    if timelines and not any(one.events for one in shown):
        tell("No event passes the filters.")
    if not timelines and not watches and count:
        tell("No event with a named person, organisation or product was found.")
    all_found = _report_missing(watches, entity or [], timelines, annotations, loaded)
    refusals.exit_if_any()
    if not all_found:
        raise typer.Exit(1)


def annotate(
    paths: Paths,
    form: Annotated[
        Literal["jsonl", "timeml"],
        typer.Option(
            "--format", help="jsonl: one Annotation per line. timeml: one XML document per article."
        ),
    ] = "jsonl",
    field: Fields = None,
    date_order: DateOrderChoice = None,
    method: MethodChoice = "default",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Print each article's events, participants and time expressions."""
    from newsline.methods import annotating, load_method
    from newsline.sources.inputs import read_articles
    from newsline_models.corpora import write_timeml

    refusals = Refusals()
    articles = read_articles(paths, refusals, fields=field_mapping(field), date_order=date_order)
    with annotating(load_method(method)) as annotate_one, Progress(beside_data=True) as progress:
        for article in progress.track("Annotating articles", articles):
            try:
                annotation = annotate_one(article)
            except InputError as error:
                refusals(error)
                continue
            if form == "timeml":  # as bytes, since the document declares UTF-8 whatever the locale
                typer.echo(write_timeml(article, annotation).encode(), nl=False)
            else:
                print_json(annotation)
    refusals.exit_if_any()


def _busiest_first(timelines: list[Timeline]) -> list[Timeline]:
    return sorted(timelines, key=lambda timeline: -len(timeline.events))


def watches_of(names: list[str], file: str | None, refusals: Refusals) -> Sequence["Watch"]:
    from newsline.watching.edits import Draft
    from newsline.watching.files import import_file

    draft = Draft()
    if file is not None and not import_file(file, draft, refusals):
        raise InputError(f"{file}: the file contains no names to watch")
    for name in names:
        if draft.find(name) is None:
            draft.add(name)
    return draft.watches


def _report_missing(
    watches: Sequence["Watch"],
    names: list[str],
    found: list[Timeline],
    annotations: list[Annotation],
    method: "Method",
) -> bool:
    """Reports the names that have no events. Returns False if one was given with --entity.

    For a name from a watchlist file that is not an error, since it may simply not be in the news.
    """
    from newsline.delivery.search import suggestion
    from newsline.offline import batch
    from newsline_models.link import entity_id

    ids, typed = {timeline.entity.id for timeline in found}, set(map(entity_id, names))
    missing = [watch for watch in watches if watch.id not in ids]
    if quiet := [watch.name for watch in missing if typed.isdisjoint(watch.spellings)]:
        tell(f"No events for: {'; '.join(quiet)}")
    if wanted := [watch.name for watch in missing if not typed.isdisjoint(watch.spellings)]:
        discovered = _busiest_first(batch.timelines(annotations, (), method))
        known = {timeline.entity.id: timeline.entity.name for timeline in discovered}
        for name in wanted:
            tell(f"Error: These articles have no events for {name!r}.{suggestion(name, known)}")
    return not wanted
