"""The brief, as pages of JSON or as a file or feed."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec.structs import asdict, replace

from newsline.delivery.brief import query as asked
from newsline.delivery.brief.assembly import OrderKey, order_key
from newsline.delivery.brief.formats import FILE_TYPES, BriefForm, write_brief
from newsline.delivery.brief.outline import outline_of
from newsline.delivery.brief.query import Grouping
from newsline.delivery.brief.reading import BriefReader
from newsline.delivery.paging import page_of
from newsline.web.backend import Shared
from newsline.web.parameters import parameter_warnings
from newsline.web.replies import answers, reply, tagged
from newsline.web.routes.entities import MAX_LIMIT, STARRED, TEXT, WITH, Limit, Page
from newsline_models.errors import InputError
from newsline_models.records import Brief, EventType, utc_text

ENTITY = "A name, alias, ticker or id. By default the watchlist or, if that is empty, all entities."
TIME = "An age such as 24h or 3d, a date, or an ISO 8601 time. It goes by `first_reported`."
ZONE = "The IANA time zone of the dates that are given, and of today. By default, UTC."

router = APIRouter(prefix="/v1/brief", tags=["brief"])


class BriefPage(Brief, frozen=True, kw_only=True):
    """One page of a brief. Only the first page has the `corrections`.

    `now` is the server's time. `latest` is when a main event of these entities was last reported
    for the first time, up to now, whatever the period and the filters.
    """

    total: int
    now: str
    latest: str | None
    next_page: str | None = None


RESPONSES = answers(BriefPage)
RESPONSES[304] = {"description": "It still has the ETag that was given."}
RESPONSES[200]["content"] |= {kind: {} for form, (kind, _) in FILE_TYPES.items() if form != "json"}


@router.get("", responses=RESPONSES)
def read_brief(
    request: Request,
    backend: Shared,
    names: Annotated[list[str] | None, Query(alias="entity", description=ENTITY)] = None,
    since: Annotated[str | None, Query(description=TIME)] = None,
    until: Annotated[str | None, Query(description=TIME)] = None,
    types: Annotated[list[EventType] | None, Query(alias="type")] = None,
    party: Annotated[str, Query(alias="with", description=WITH)] = "",
    text: Annotated[str, Query(description=TEXT)] = "",
    starred: Annotated[bool, Query(description=STARRED)] = False,
    upcoming: Annotated[bool, Query(description="Only what is planned from today on.")] = False,
    time_zone: Annotated[str | None, Query(description=ZONE)] = None,
    form: Annotated[BriefForm, Query(alias="format", description="Only json is paged.")] = "json",
    by: Annotated[Grouping, Query(description="Groups text, markdown and html.")] = "day",
    limit: Limit = 500,
    page: Page = None,
) -> Response:
    """The main events of several timelines, each happening once, the latest reported first."""
    now = datetime.now(UTC)
    query = asked.Query.parse(
        names or (),
        since=since,
        until=until,
        types=types or (),
        party=party,
        text=text,
        starred=starred,
        upcoming=upcoming,
        zone=time_zone,
        now=now,
    )
    reader = BriefReader(backend.store, query)
    if form != "json":
        # A feed reader or a spreadsheet would show no warning.
        if mistakes := [*parameter_warnings(request.scope), *reader.unknown_names()]:
            raise InputError(" ".join(mistakes))
        return _file(request, reader.read(), query, form, by)
    brief = reader.read()
    order = partial(order_key, query=query)
    events, next_page = page_of(brief.events, min(limit, MAX_LIMIT), page, order, OrderKey)
    part = replace(brief, events=tuple(events), corrections=() if page else brief.corrections)
    return reply(
        BriefPage(
            **asdict(part),
            total=len(brief.events),
            now=utc_text(now),
            latest=reader.latest(utc_text(now)),
            next_page=next_page,
        )
    )


def _file(
    request: Request, brief: Brief, query: asked.Query, form: BriefForm, by: Grouping
) -> Response:
    kind, suffix = FILE_TYPES[form]
    own_url = request.base_url.replace(path=router.prefix, query=str(request.query_params))
    response = tagged(
        request, write_brief(brief, query, form, outline_of(brief, query, by), str(own_url)), kind
    )
    if form != "atom":
        response.headers["Content-Disposition"] = f'attachment; filename="brief{suffix}"'
    return response
