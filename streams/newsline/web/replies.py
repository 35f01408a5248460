"""Lets FastAPI speak and document msgspec records, which the rest of Newsline uses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import Depends, Request, Response

from newsline_models.errors import InputError

REFERENCE = "#/components/schemas/{name}"
JSON = "application/json"

T = TypeVar("T")

components: dict[str, Any] = {}  # the schemas that the routes refer to, by name


class Problem(msgspec.Struct, frozen=True):
    """Why a request failed."""

    detail: str


def reply(record: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(record), status, headers, JSON)


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply(Problem(detail.encode(errors="replace").decode()), status, headers)


def schema_of(kind: object) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components([kind], ref_template=REFERENCE)
    components.update(named)
    return schema


def answers(kind: object, *statuses: int) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    return {
        status: {"content": {JSON: {"schema": schema_of(kind)}}} for status in statuses or [200]
    }


def takes(kind: object) -> dict[str, Any]:
    """A route's `openapi_extra`."""
    return {"requestBody": {"required": True, "content": {JSON: {"schema": schema_of(kind)}}}}


def decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"The body is not the JSON that this route takes: {error}") from error


async def _body(request: Request) -> bytes:
    return await request.body()


Body = Annotated[bytes, Depends(_body)]
