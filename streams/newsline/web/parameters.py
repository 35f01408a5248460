"""Reports the query parameters that a route does not take, or takes only once.

Such a request is still answered, as programs may add parameters of their own.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADER = "Newsline-Warning"
MOST_REPORTED = 5


def parameter_warnings(scope: Scope) -> list[str]:
    """Call it once the request has been routed."""
    if not (scope["query_string"] and (path := getattr(scope.get("route"), "path_format", None))):
        return []
    operation = scope["app"].openapi()["paths"].get(path, {}).get(scope["method"].lower())
    if operation is None:  # the page, which has parameters of its own
        return []
    known = {one["name"]: one for one in operation.get("parameters", ()) if one["in"] == "query"}
    given, warnings = QueryParams(scope["query_string"]), []
    for name in given:
        if name not in known:
            warnings.append(_warning(name[:50], known))
        elif len(set(given.getlist(name))) > 1 and not _is_list(known[name]["schema"]):
            warnings.append(f"The parameter {name!r} takes one value, so only the last counts.")
    return warnings[:MOST_REPORTED]


def _is_list(schema: dict[str, Any]) -> bool:
    return any(one.get("type") == "array" for one in schema.get("anyOf", [schema]))


def _warning(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name.lower(), known, 1)
    advice = f"Did you mean {close[0]!r}?" if close else f"It takes: {', '.join(known) or 'none'}."
    return f"This route has no parameter {name!a}. {advice}"


class ParameterWarnings:
    """Adds the warnings as headers, and to the `warnings` of a JSON object."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held: list[Message] = []

        async def send_with_warnings(message: Message) -> None:
            if message["type"] == "http.response.start" and (warnings := parameter_warnings(scope)):
                headers = MutableHeaders(scope=message)
                for warning in warnings:
                    headers.append(HEADER, warning)
                is_file = "content-disposition" in headers
                if headers.get("content-type") == "application/json" and not is_file:
                    return held.append(message)
            if held:  # the routes send a JSON body in one piece
                start, record = held.pop(), json.loads(message["body"])
                record["warnings"] = [*record.get("warnings", ()), *parameter_warnings(scope)]
                message["body"] = json.dumps(record).encode()
                MutableHeaders(scope=start)["Content-Length"] = str(len(message["body"]))
                await send(start)
            return await send(message)

        await self._app(scope, receive, send_with_warnings if scope["type"] == "http" else send)
