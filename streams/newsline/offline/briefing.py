"""Makes a brief from files, without servers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from newsline.delivery.brief.assembly import assemble
from newsline.delivery.brief.query import Query
from newsline.delivery.naming import Names
from newsline.delivery.search import suggestion
from newsline.methods import load_method
from newsline.offline import batch
from newsline.sources.inputs import Source, read_articles
from newsline.sources.times import DateOrder
from newsline_models.link import Watch, Watchlist
from newsline_models.method import Method
from newsline_models.models import Models
from newsline_models.records import (
    Annotation,
    Article,
    ArticleMentions,
    Brief,
    Correction,
    utc_text,
)
from newsline_models.timeline import Cause, combined, corrections, merged_rows


def brief(
    articles: Source | Iterable[Source],
    *,
    entities: str | Iterable[str] = (),
    since: str | None = None,
    until: str | None = None,
    type: str | Iterable[str] = (),
    with_: str | None = None,
    text: str = "",
    upcoming: bool = False,
    time_zone: str | None = None,
    method: str = "default",
    models: Models | None = None,
    fields: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
    on_error: batch.OnError | None = None,
) -> Brief:
    """Returns the main events of `entities`, or of all, each happening once.

    The filters are those of `newsline brief`, and the other arguments those of `build`.
    """
    query = Query.parse(
        entities,
        since=since,
        until=until,
        types=type,
        party=with_,
        text=text,
        upcoming=upcoming,
        zone=time_zone,
    )
    loaded, report_error = load_method(method, models), on_error or batch.raise_error
    read = read_articles(articles, report_error, fields=fields, date_order=date_order)
    histories = batch.histories(read)
    earlier, causes = superseded(histories, query)
    old = list(batch.annotate_newest(earlier, loaded, report_error))
    new = list(batch.annotate_newest(batch.drained(histories), loaded, report_error))
    return brief_of(query, new, old, causes, (), loaded)


def superseded(
    histories: Iterable[Sequence[Article]], query: Query
) -> tuple[list[list[Article]], dict[str, Cause]]:
    """Finds the articles that were revised in the period: their revisions before it, and when."""
    earlier, causes = [], {}
    for newest, *older in () if query.upcoming_from else histories:
        if older and (time := newest.updated or newest.published) and query.covers(time):
            before = [one for one in older if not (one.updated and query.covers(one.updated))]
            earlier.append(before or older[-1:])
            causes[newest.id] = Cause(utc_text(time), "source")
    return earlier, causes


def brief_of(
    query: Query,
    annotations: Sequence[Annotation],
    earlier: Sequence[Annotation],
    causes: Mapping[str, Cause],
    watches: Sequence[Watch],
    method: Method,
) -> Brief:
    """`earlier` and `causes` are the annotations and the times of what `superseded` found."""
    now, then = (_by_entity(method.link(one, Watchlist(watches))) for one in (annotations, earlier))
    entities = {id_: combined(r.entity for r in own) for id_, own in (then | now).items()}
    names = Names(watches, set(entities).intersection, entities.values)
    typed = {names.id_of(name): name for name in query.names}
    scope = entities.keys() & (typed.keys() or {watch.id for watch in watches} or entities.keys())
    query = query.with_parties(names.party_ids(query.party)) if query.party else query
    rows = {id_: merged_rows(now.get(id_, []), method.matcher) for id_ in scope}
    changed: list[Correction] = []
    for id_ in scope:
        kept = [report for report in now.get(id_, []) if report.article not in causes]
        if id_ in then or len(kept) < len(now[id_]):
            before = merged_rows(kept + then.get(id_, []), method.matcher)
            changed += corrections(id_, before, rows[id_], causes)
    known = {id_: entity.name for id_, entity in entities.items()}
    warnings = [
        f"These articles have no events for {name!r}.{suggestion(name, known)}"
        for id_, name in typed.items()
        if id_ not in entities
    ]

    def name(ids: Collection[str]) -> dict[str, str]:
        return {id_: known[id_] for id_ in scope.intersection(ids)}

    return assemble(query, rows, changed, name, warnings)


def _by_entity(reports: Iterable[ArticleMentions]) -> dict[str, list[ArticleMentions]]:
    found = defaultdict(list)
    for report in reports:
        found[report.entity.id].append(report)
    return dict(found)
