"""Adapts FastAPI's requests, responses and OpenAPI schemas to Newsline's msgspec records."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import Depends, Request, Response

from newsline_models.errors import InputError, NewslineError

REFERENCE = "#/components/schemas/{name}"
JSON = "application/json"

T = TypeVar("T")

components: dict[str, Any] = {}  # the schemas that the routes refer to, by name


class Problem(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a request failed. For an unknown entity, `close` has the names of similar ones by id."""

    detail: str
    close: dict[str, str] = {}


class NoTimeline(NewslineError):
    def __init__(self, detail: str, close: dict[str, str]) -> None:
        super().__init__(detail)
        self.problem = Problem(detail.encode(errors="replace").decode(), close)


def reply(record: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(record), status, headers, JSON)


def tagged(request: Request, content: bytes, media_type: str) -> Response:
    """Answers 304 if the client already has this content, as a feed reader usually does."""
    etag = f'"{hashlib.blake2b(content, digest_size=16).hexdigest()}"'
    headers = {"ETag": etag, "Cache-Control": "no-cache"}
    known = request.headers.get("if-none-match", "").split(",")
    if {etag, "*"} & {tag.strip().removeprefix("W/") for tag in known}:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=f"{media_type}; charset=utf-8")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply(Problem(detail.encode(errors="replace").decode()), status, headers)


def schema_of(kind: object) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components([kind], ref_template=REFERENCE)
    components.update(named)
    return schema


def answers(kind: object, *statuses: int) -> dict[int | str, dict[str, Any]]:
    """Builds the `responses` argument of a route that returns `kind`."""
    return {
        status: {"content": {JSON: {"schema": schema_of(kind)}}} for status in statuses or [200]
    }


def takes(kind: object) -> dict[str, Any]:
    """Builds the `openapi_extra` argument of a route whose request body is `kind`."""
    return {"requestBody": {"required": True, "content": {JSON: {"schema": schema_of(kind)}}}}


def decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"The body is not the JSON that this route takes: {error}") from error


async def _body(request: Request) -> bytes:
    return await request.body()


Body = Annotated[bytes, Depends(_body)]
