"""Answers 503 in time when Kafka is away, however long its client would go on waiting."""

from __future__ import annotations

import asyncio
import re

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsline.web.replies import problem

SECONDS = 9.0
READS_KAFKA = re.compile(r"/(readyz|metrics|v1/(status|dead-letters.*))")
WRITES_TO_KAFKA = re.compile(
    r"/v1/(articles|watchlist|joins|entities|dead-letters)(/.*)?", re.DOTALL
)
LATE = (
    "Kafka or Redis has not answered in time. Try again later. "
    "This request may still take effect, and repeating it does no harm."
)


class Deadline:
    """A route's thread cannot be stopped, so it runs on and its answer is dropped."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        paths = READS_KAFKA if scope.get("method") == "GET" else WRITES_TO_KAFKA
        if scope["type"] != "http" or not paths.fullmatch(scope["path"]):
            return await self._app(scope, receive, send)
        clock = asyncio.get_running_loop().time
        deadline, is_answered, is_late = clock() + SECONDS, False, False

        async def receiving() -> Message:
            """A slow upload is not the server's delay."""
            nonlocal deadline
            deadline = float("inf")
            try:
                return await receive()
            finally:
                deadline = clock() + SECONDS

        async def sending(message: Message) -> None:
            nonlocal is_answered
            if not is_late:
                is_answered = True
                await send(message)

        route = asyncio.ensure_future(self._app(scope, receiving, sending))
        while not (route.done() or is_answered):
            if clock() >= deadline:
                is_late = True
                route.add_done_callback(lambda done: done.cancelled() or done.exception())
                return await problem(503, LATE, {"Retry-After": "5"})(scope, receive, send)
            await asyncio.wait([route], timeout=min(deadline - clock(), SECONDS))
        return await route
