"""Builds the FastAPI app from the routes, the web page and the safety checks."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from newsline.web import replies
from newsline.web.backend import Backend
from newsline.web.deadline import Deadline
from newsline.web.parameters import ParameterWarnings
from newsline.web.routes import (
    articles,
    brief,
    dead_letters,
    digests,
    edits,
    entities,
    exports,
    feeds,
    health,
    joins,
    updates,
    watchlist,
    webhooks,
)
from newsline.web.safety import Safety
from newsline_models.errors import InputError, NewslineError

STATIC = Path(__file__).with_name("static")
RESOURCES = (
    *(articles, brief, entities, edits, exports, updates, watchlist, joins),
    *(feeds, webhooks, digests, dead_letters, health),
)


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"] = {
            "schemas": replies.components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        }
        document["security"] = [{}, {"token": []}]
        return document


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"  # so browsers do not mix two releases' files
        return response


def create_app(backend: Backend, token: str | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        backend.start()
        yield
        backend.close()

    app = _App(
        title="Newsline",
        summary="Live entity timelines from streaming news",
        version="1",
        lifespan=lifespan,
        docs_url=None,  # both documentation pages load from a CDN
        redoc_url=None,
        redirect_slashes=False,
        responses=replies.answers(replies.Problem, 400, 401, 403, 404, 413, 422, 503),
    )
    app.state.backend = backend
    for resource in RESOURCES:
        app.include_router(resource.router)
    app.mount("/static", _Files(directory=STATIC))
    app.add_api_route("/", _page, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_middleware(Deadline)
    app.add_middleware(ParameterWarnings)
    app.add_middleware(Safety, token=token)
    for kind in (NewslineError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    return app


async def _page() -> Response:
    return FileResponse(STATIC / "index.html", headers={"Cache-Control": "no-cache"})


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return replies.problem(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            causes = (f"`{fault['loc'][1]}`: {fault['msg']}" for fault in error.errors())
            return replies.problem(422, "; ".join(causes))
        case replies.NoTimeline():
            return replies.reply(error.problem, 404)
        case InputError():
            return replies.problem(422, str(error))
        case ClientDisconnect():
            return replies.problem(400, "The body was cut off.")
    return replies.problem(503, str(error), {"Retry-After": "2"})
