"""The client's requests. ServerError means that trying again may help."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar
from urllib.parse import quote

import httpx
import msgspec

from newsline.client.frames import frames
from newsline.errors import CursorError, ServerError, SetupError, cause_of
from newsline.settings import is_loopback
from newsline_models.errors import InputError, NewslineError
from newsline_models.records import Brief, Entity, Event, Timeline, Update

PAGE_EVENTS, BRIEF_PAGE_EVENTS = 1000, 5000
CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 30.0  # three of the server's keep-alives
RETRYABLE_STATUSES = (408, 429)

T = TypeVar("T")
Parameters = Mapping[str, str | list[str]]


class NotFound(NewslineError):
    """The entity has no timeline, or the address is not that of a Newsline server."""


class _Page(Timeline, frozen=True, kw_only=True):
    next_page: str | None = None


class _BriefPage(Brief, frozen=True, kw_only=True):
    next_page: str | None = None


class _Outcome(msgspec.Struct):
    applied: bool
    event: Event | None


class _Problem(msgspec.Struct):
    detail: str


def _path(entity: str, route: str) -> str:
    # A slash would split the path even if it is escaped, and names are matched without it.
    return f"/v1/entities/{quote(entity.replace('/', ' '), safe='', errors='replace')}/{route}"


class Connection:
    def __init__(self, url: str, token: str | None) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            self._url = httpx.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise SetupError("The server's address must be like http://localhost:8470.")
        token = (token or "").strip()
        if not token.isprintable():  # otherwise httpx would reveal it in an error
            raise SetupError("The token has a control character.")
        self._headers = {b"Authorization": f"Bearer {token}".encode()} if token else {}
        self._address = str(self._url.copy_with(userinfo=b"", query=None))
        self._tls = httpx.create_ssl_context()  # slow to make, so all requests share it

    def pages(self, entity: str) -> list[Timeline]:
        pages: list[Timeline] = []
        query = {"limit": str(PAGE_EVENTS)}
        while True:
            with self._get(entity, "timeline", query) as response:
                page = self._decoded(response.read(), _Page)
            pages.append(page)
            if page.next_page is None:
                return pages
            query["page"] = page.next_page

    def entity(self, name: str) -> Entity:
        with self._get(name, "timeline", {"limit": "1"}) as response:
            return self._decoded(response.read(), _Page).entity

    def latest_cursor(self, entity: str) -> str:
        """Opens a stream without a cursor, because its first frame has the latest cursor."""
        with self._get(entity, "updates", {}) as response:
            for frame in frames(response.iter_bytes()):
                if frame.id:
                    return frame.id.decode()
        raise ServerError(f"{self._address} closed the stream of updates.")

    def updates(self, entity: str, cursor: str) -> Generator[Update | None, None, None]:
        """Yields updates, and None for each keep-alive. It ends only by raising an error."""
        with self._get(entity, "updates", {"cursor": cursor}) as response:
            for number, frame in enumerate(frames(response.iter_bytes())):
                if frame.event == b"reset":
                    raise CursorError(f"{self._address} no longer holds the cursor.")
                if frame.event == b"update":
                    yield self._decoded(frame.data, Update)
                elif number:  # skip the first frame: it does not prove a stable connection
                    yield None
        raise ServerError(f"{self._address} closed the stream of updates.")

    def brief(self, query: Parameters) -> Brief:
        pages: list[_BriefPage] = []
        query = {**query, "limit": str(BRIEF_PAGE_EVENTS)}
        while not pages or pages[-1].next_page:
            if pages:  # an age such as 24h would move between the requests
                moved = {
                    "since": pages[0].since,
                    "until": pages[0].until,
                    "page": pages[-1].next_page,
                }
                query = {**query, **{name: value for name, value in moved.items() if value}}
            with self._request("GET", "/v1/brief", query) as response:
                pages.append(self._decoded(response.read(), _BriefPage))
        return Brief(
            events=tuple(event for page in pages for event in page.events),
            corrections=pages[0].corrections,
            names={id_: name for page in pages for id_, name in page.names.items()},
            since=pages[0].since,
            until=pages[0].until,
            warnings=pages[0].warnings,
        )

    def edit(self, entity: str, event: str, values: Mapping[str, object]) -> Event | None:
        path = _path(entity, f"events/{quote(event, safe='')}")
        with self._request("PATCH", path, {}, values) as response:
            outcome = self._decoded(response.read(), _Outcome)
        return outcome.event if outcome.applied else None

    def _get(
        self, entity: str, route: str, query: Parameters
    ) -> AbstractContextManager[httpx.Response]:
        return self._request("GET", _path(entity, route), query)

    @contextmanager
    def _request(
        self, method: str, path: str, query: Parameters, body: object = None
    ) -> Iterator[httpx.Response]:
        try:
            with (
                httpx.Client(
                    base_url=self._url,
                    headers=self._headers,
                    verify=self._tls,
                    timeout=httpx.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
                    trust_env=not is_loopback(self._url.host),  # never send loopback to a proxy
                ) as http,
                http.stream(method, path, params=query, json=body) as response,
            ):
                if not response.is_success:
                    raise self._refusal(response)
                yield response
        except httpx.HTTPError as error:
            kind = SetupError if "CERTIFICATE_VERIFY_FAILED" in str(error) else ServerError
            raise kind(f"Cannot read from {self._address}: {cause_of(error)}.") from error

    def _refusal(self, response: httpx.Response) -> NewslineError:
        status = response.status_code
        try:
            detail = msgspec.json.decode(response.read(), type=_Problem).detail
        except msgspec.DecodeError:
            detail = f"{response.reason_phrase}."
        if status == httpx.codes.UNAUTHORIZED:
            detail = "The token is wrong." if self._headers else "It needs Client(url, token=...)."
        message = f"{self._address} answered {status}: {detail}"
        if response.is_server_error or status in RETRYABLE_STATUSES:
            return ServerError(message)
        if status == httpx.codes.UNPROCESSABLE_ENTITY:
            return InputError(detail)
        return NotFound(message) if status == httpx.codes.NOT_FOUND else SetupError(message)

    def _decoded(self, data: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(data, type=kind)
        except msgspec.DecodeError as error:
            raise SetupError(f"{self._address} does not answer as Newsline: {error}") from error
