"""Sending and retracting articles."""

from __future__ import annotations

import json

import msgspec
from fastapi import APIRouter, Response

from newsline.delivery.precedence import Precedence
from newsline.sources.record import MAX_LABEL_CHARACTERS, article_from_fields, clean_id
from newsline.web.backend import Shared
from newsline.web.replies import Body, Problem, answers, problem, reply, takes
from newsline_models.errors import InputError
from newsline_models.records import Article

MAX_ARTICLES = 10_000

router = APIRouter(prefix="/v1/articles", tags=["articles"])


class NewArticle(msgspec.Struct, frozen=True, kw_only=True):
    """Needs `text` or `title`. Reusing an `id` sends a new revision. Times are ISO 8601."""

    id: str | int | None = None
    title: str | None = None
    text: str | None = None
    url: str | None = None
    source: str | None = None
    published: str | None = None
    updated: str | None = None


class Refusal(msgspec.Struct, frozen=True):
    """A refused item. `index` is its position in the request's list, counted from 0."""

    index: int
    reason: str


class Receipt(msgspec.Struct, frozen=True):
    """The ids of the articles that Kafka has stored, and the items that were refused."""

    accepted: list[str]
    refused: list[Refusal]


@router.post(
    "",
    status_code=202,
    responses=answers(Receipt, 202, 207) | answers(Problem, 422),
    openapi_extra=takes(NewArticle | list[NewArticle]),
)
def send_articles(body: Body, backend: Shared) -> Response:
    """Takes an article or a list. The status is 207 if some are refused, and 422 if all are."""
    articles: list[tuple[Article, int]] = []
    refused, precedence = [], Precedence(backend.store)
    for index, item in enumerate(_items(body)):
        try:
            if not isinstance(item, dict):
                raise InputError("an article must be a JSON object")
            article = article_from_fields(item)
            articles.append((article, precedence.of_article(article)))
        except InputError as error:
            refused.append(Refusal(index, str(error)))
    if refused and not articles:
        return problem(422, f"No article was accepted. Item 0: {refused[0].reason}")
    with backend.sender() as sender:
        for article, after in articles:
            sender.send(article, after)
    return reply(Receipt([article.id for article, _ in articles], refused), 207 if refused else 202)


@router.delete("/{article_id:path}", status_code=202, response_class=Response)
def retract_article(article_id: str, backend: Shared) -> Response:
    """Withdraws an article from every timeline. Sending it again restores it."""
    article_id = clean_id(article_id)
    if not 0 < len(article_id) <= MAX_LABEL_CHARACTERS:
        raise InputError(f"An id must have 1 to {MAX_LABEL_CHARACTERS:,} characters.")
    with backend.sender() as sender:
        sender.retract(article_id, Precedence(backend.store).of_retraction(article_id))
    return Response(status_code=202)


def _items(body: bytes) -> list[object]:
    try:
        value = json.loads(body.decode("utf-8-sig"), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body is not JSON in UTF-8: {error}") from error
    if isinstance(value, list) and len(value) > MAX_ARTICLES:
        raise InputError(f"One request takes at most {MAX_ARTICLES:,} articles.")
    return value if isinstance(value, list) else [value]
