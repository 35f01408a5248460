"""Builds timelines without servers, using the same functions as the service's stages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from newsline.delivery.naming import Names
from newsline.formats.revisions import revision_of
from newsline.methods import Annotate, annotating, load_method
from newsline.sources.data_frames import is_frame
from newsline.sources.inputs import Source, read_articles
from newsline.sources.record import REMOVED
from newsline.sources.times import DateOrder
from newsline.watching.edits import Draft
from newsline_models.errors import InputError
from newsline_models.link import Watch, Watchlist
from newsline_models.method import Method
from newsline_models.models import Models
from newsline_models.records import Annotation, Article, Timeline

OnError = Callable[[InputError], object]


def build(
    articles: Source | Iterable[Source],
    *,
    entities: str | Iterable[str] | Mapping[str, Iterable[str]] = (),
    method: str = "default",
    models: Models | None = None,
    fields: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
    on_error: OnError | None = None,
) -> list[Timeline]:
    """Returns the timelines of `entities`, or of every entity found, ordered by entity id.

    `articles` is a path to a file or folder, a dict with an Article's fields, an Article, a pandas
    or Polars frame, or an iterable of those. Input that is not a valid article raises InputError.
    If `on_error` is given, it gets each such error instead, and the other articles are processed.

    `entities` may map each name to its aliases. `models` replaces the shipped models.

    `fields` maps Article fields to the input's names for them, as in {"text": "story"}.
    `date_order` says whether 03/04/2025 starts with the day ("dmy") or the month ("mdy").
    """
    loaded = load_method(method, models)
    report_error = on_error or raise_error
    watches = _watches([entities] if isinstance(entities, str) else entities)
    loaded = replace(loaded, named_only=not watches)
    read = read_articles(articles, report_error, fields=fields, date_order=date_order)
    annotations = annotate_newest(drained(histories(read)), loaded, report_error)
    return timelines(annotations, watches, loaded)


def annotate(
    article: Article | Mapping[str, object],
    *,
    method: str = "default",
    models: Models | None = None,
) -> Annotation:
    """Returns the events, time expressions and names in one article (an Article or a dict).

    Raises InputError if it is not a valid article. The models stay loaded between calls.
    """
    if not isinstance(article, Article | Mapping):
        raise InputError(
            f"annotate takes one Article, or a dict such as {{'text': ...}}, "
            f"not a {type(article).__name__}"
        )
    if not (read := list(read_articles(article, raise_error))):
        raise InputError(REMOVED)
    with annotating(load_method(method, models)) as annotate_one:
        return annotate_one(read[0])


def _watches(entities: Iterable[str] | Mapping[str, Iterable[str]]) -> Sequence[Watch]:
    if is_frame(entities):
        raise InputError("`entities` is a data frame; give one of its columns instead")
    draft = Draft()
    for name in entities:
        aliases = entities[name] if isinstance(entities, Mapping) else ()
        draft.add(name, [aliases] if isinstance(aliases, str) else aliases)
    return draft.watches


def histories(articles: Iterable[Article]) -> list[list[Article]]:
    """Returns each article's revisions, newest first. Input order serves as the entry time."""
    revisions: dict[str, dict[Article, bytes]] = defaultdict(dict)
    for position, article in enumerate(articles, start=1):
        revisions[article.id][article] = revision_of(article, position)
    return [sorted(ranks, key=ranks.__getitem__, reverse=True) for ranks in revisions.values()]


def drained(histories: list[list[Article]]) -> Iterator[list[Article]]:
    """Yields and removes each history, so that its texts can be freed once it is annotated."""
    histories.reverse()
    while histories:
        yield histories.pop()


def annotate_newest(
    histories: Iterable[Sequence[Article]], method: Method, on_error: OnError
) -> Iterator[Annotation]:
    remaining = iter(histories)
    if (first := next(remaining, None)) is None:
        return  # without loading the models
    with annotating(method) as annotate_one:
        for history in chain([first], remaining):
            yield from newest_annotation(history, annotate_one, on_error)


def newest_annotation(
    history: Sequence[Article], annotate: Annotate, on_error: OnError
) -> Iterator[Annotation]:
    """Annotates the newest revision. If that fails, the previous one counts, as in the service."""
    for article in history:
        try:
            yield annotate(article)
            return
        except InputError as error:
            on_error(error)


def timelines(
    annotations: Iterable[Annotation], watches: Sequence[Watch], method: Method
) -> list[Timeline]:
    return method.timelines(annotations, Watchlist(watches), only_watched=bool(watches))


def names(annotations: Iterable[Annotation], watches: Sequence[Watch], method: Method) -> Names:
    """Looks names up among all the articles' entities, as the service does among stored ones."""
    entities = {report.entity for report in method.link(annotations, Watchlist(watches))}
    return Names(watches, {entity.id for entity in entities}.intersection, lambda: entities)


def raise_error(error: InputError) -> None:
    raise error
