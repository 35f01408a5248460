"""An HTTP client that checks the address of every request and redirect with `guard.py`.

It keeps no cookies. It uses no proxy, because a proxy would resolve the name again and might reach
an unchecked address.
"""

from __future__ import annotations

import asyncio
import ssl
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Self
from weakref import WeakValueDictionary

import httpx
from httpx import URL

from newsline.outbound.body import read_body
from newsline.outbound.causes import plain_cause, root_cause
from newsline.outbound.errors import FetchError, NoConnection, RefusedAddress, Unavailable
from newsline.outbound.guard import Address, Resolver, checked_addresses, is_public, system_resolver
from newsline.outbound.response import Response
from newsline.outbound.urls import anonymous, followed, origin

AGENT = "Newsline"
PER_HOST = 6
MAX_CONNECTIONS = 200  # macOS lets a process open 256 files
MAX_REDIRECTS = 10
NEXT_ADDRESS_SECONDS = 3.0
PERMANENT, TEMPORARY = (301, 308), (302, 303, 307)


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`seconds` covers all redirects, but not the wait for a free connection slot.

    `size` counts decompressed bytes. With a size of 0, the body is not read.
    """

    seconds: float
    size: int
    truncate: bool = False


@dataclass
class _Budget:
    limits: Limits
    spent: float = 0.0


class Client:
    """Connects only to public addresses, except for a request's `trusted_host`."""

    def __init__(self, resolver: Resolver = system_resolver, *, per_host: int = PER_HOST) -> None:
        self._resolver = resolver
        self._per_host = per_host
        # No keep-alive: the pool identifies a connection by its IP address, and would reuse it for
        # another host name.
        no_reuse = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._transport = httpx.AsyncHTTPTransport(limits=no_reuse)
        self._connections = asyncio.Semaphore(MAX_CONNECTIONS)
        self._hosts: WeakValueDictionary[bytes, asyncio.Semaphore] = WeakValueDictionary()
        self._headers = {
            "User-Agent": f"{AGENT}/{version('newsline')}",
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate",
            "Connection": "close",
        }

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._transport.aclose()

    async def get(
        self,
        url: URL,
        limits: Limits,
        *,
        trusted_host: str | None = None,
        headers: Mapping[str, str] | None = None,
        before_hop: Callable[[URL], Awaitable[None]] | None = None,
    ) -> Response:
        """Follows redirects. `before_hop` is called with each URL, and may raise to refuse it."""
        budget, moved_to, permanent = _Budget(limits), None, True
        for hop in range(MAX_REDIRECTS + 1):
            if before_hop:
                await before_hop(url)
            try:
                response = await self._hop("GET", url, headers or {}, None, trusted_host, budget)
                location = response.headers.get("location")
                if response.status not in PERMANENT + TEMPORARY or not location:
                    return replace(response, moved_to=moved_to)
            except RefusedAddress as error:
                raise RefusedAddress(f"it redirects, and {error}") if hop else error from None
            if response.public and url.host == trusted_host:
                trusted_host = None  # the name must not resolve to a private address next
            url = followed(url, location)
            if permanent := permanent and response.status in PERMANENT:
                moved_to = url
        raise FetchError(f"it redirects more than {MAX_REDIRECTS} times")

    async def post(
        self,
        url: URL,
        content: bytes,
        limits: Limits,
        *,
        trusted_host: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        """Follows no redirect."""
        return await self._hop("POST", url, headers or {}, content, trusted_host, _Budget(limits))

    async def _hop(
        self,
        method: str,
        url: URL,
        headers: Mapping[str, str],
        content: bytes | None,
        trusted_host: str | None,
        budget: _Budget,
    ) -> Response:
        limits, clock = budget.limits, asyncio.get_running_loop().time
        request = httpx.Request(method, url, headers=self._headers_for(url), content=content)
        request.headers.update(headers)
        host_slots = self._hosts.setdefault(url.netloc, asyncio.Semaphore(self._per_host))
        async with host_slots, self._connections:
            started = clock()
            try:
                async with asyncio.timeout(limits.seconds - budget.spent):
                    addresses = await checked_addresses(url, trusted_host, self._resolver)
                    return await self._exchange(request, url, addresses, limits)
            except TimeoutError:
                raise Unavailable(f"no whole answer within {limits.seconds:g} s") from None
            except (httpx.TransportError, OSError) as error:
                raise _as_fetch_error(error, url) from error
            finally:
                budget.spent += clock() - started

    def _headers_for(self, url: URL) -> dict[str, str]:
        if not url.userinfo:
            return self._headers
        secret = b64encode(f"{url.username}:{url.password}".encode()).decode()
        return {**self._headers, "Authorization": f"Basic {secret}"}

    async def _exchange(
        self, request: httpx.Request, url: URL, addresses: list[Address], limits: Limits
    ) -> Response:
        async def ask(address: Address, connect_seconds: float | None) -> Response:
            # Connect by IP address, but keep the Host header and certificate name from `url`.
            request.url = anonymous(url).copy_with(host=str(address))
            request.extensions = {
                "sni_hostname": url.raw_host.decode(),
                "timeout": {"connect": connect_seconds},
            }
            async with aclosing(await self._transport.handle_async_request(request)) as answer:
                wanted = answer.is_success and limits.size
                body = (
                    await read_body(answer, limits.size, truncate=limits.truncate)
                    if wanted
                    else b""
                )
            return Response(
                url=url,
                status=answer.status_code,
                headers=answer.headers,
                content=body,
                public=is_public(address),
            )

        # IPv4 first: a network that drops IPv6 silently would cost a wait for each address.
        *others, last = sorted(addresses, key=lambda address: address.version)
        for address in others:
            with suppress(httpx.ConnectTimeout):
                try:
                    return await ask(address, NEXT_ADDRESS_SECONDS)
                except httpx.ConnectError as error:
                    if isinstance(root_cause(error), ssl.SSLCertVerificationError):
                        raise
        return await ask(last, None)


def _as_fetch_error(error: Exception, url: URL) -> FetchError:
    root = root_cause(error)
    if isinstance(root, ssl.SSLCertVerificationError):
        return FetchError(f"the certificate of {url.host} is not trusted: {root.verify_message}")
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return NoConnection(f"cannot connect to {origin(url)}: {plain_cause(error)}")
    if isinstance(error, httpx.ProtocolError):
        # The error's message quotes the response, which may echo a secret from the request.
        return Unavailable(f"the connection to {origin(url)} failed: no whole HTTP answer")
    return Unavailable(f"the connection to {origin(url)} failed: {plain_cause(error)}")
