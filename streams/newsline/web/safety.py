"""Rejects unauthorised, cross-site and oversized requests before they reach a route."""

from __future__ import annotations

import binascii
import secrets
from base64 import b64decode
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsline.settings import is_loopback
from newsline.web.replies import problem

MAX_BODY_BYTES = 8 * 2**20
TOO_LARGE = f"A request body may be at most {MAX_BODY_BYTES // 2**20} MB."
# Health probes send no token, and may use any Host header. The files are for the sign-in page.
OPEN_PATHS = {"/healthz", "/readyz", "/static/base.css", "/static/icon.svg"}
SIGN_IN = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Sign in · Newsline</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/base.css">
<main class="alone">
  <h1>Newsline needs its token</h1>
  <p class="lead">The token was wrong or missing. When the browser asks, enter any user name, and
    the token as the password. Whoever runs this server has it in <code>NEWSLINE_TOKEN</code>.</p>
  <p><a href="">Try again</a></p>
</main>
</html>
"""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Safety:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = None if scope["path"] in OPEN_PATHS else self._refusal(scope)
        return await (refusal or self._app)(scope, _bounded(receive), send_with_headers)

    def _refusal(self, scope: Scope) -> ASGIApp | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Guards against DNS rebinding. With a token any host name is safe, because the attacking
        # page does not know the token.
        if self._token is None and not is_loopback(_host_name(host)):
            return problem(403, "Without a token, Newsline answers only to localhost.")
        if _is_cross_site(headers, host, scope["method"]):
            return problem(403, "A page from another site may not use this server.")
        if self._token is not None and not _has_token(headers, self._token):
            challenge = {"WWW-Authenticate": 'Basic realm="Newsline", charset="UTF-8"'}
            if "text/html" in headers.get("accept", ""):  # a browser whose prompt was cancelled
                return HTMLResponse(SIGN_IN, 401, challenge)
            return problem(401, "Give the token, as a Bearer token or as the password.", challenge)
        length = headers.get("content-length", "0")
        if length.isdecimal() and int(length) > MAX_BODY_BYTES:
            return problem(413, TOO_LARGE, {"Connection": "close"})
        return None


def _host_name(authority: str) -> str:
    try:
        return "" if "@" in authority else urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_cross_site(headers: Headers, host: str, method: str) -> bool:
    if "origin" in headers:
        return headers["origin"].lower() not in (f"http://{host}", f"https://{host}")
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link


def _has_token(headers: Headers, token: str) -> bool:
    """Also accepts Basic authentication, for browsers and feed readers. Any user name works."""
    scheme, _, credential = headers.get("authorization", "").partition(" ")
    given = credential.strip().encode("latin-1")
    if scheme.lower() == "basic":
        try:
            given = b64decode(given).partition(b":")[2]
        except binascii.Error:
            return False
    return secrets.compare_digest(given, token.encode())


def _bounded(receive: Receive) -> Receive:
    """Enforces the size limit while the body arrives, because a chunked body states no length."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BODY_BYTES:
            raise HTTPException(413, TOO_LARGE, {"Connection": "close"})
        return message

    return counting
