"""A connection to one namespace in Redis."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any, Self
from urllib.parse import urlsplit

from redis import AuthenticationError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from newsline.errors import ServerError, SetupError
from newsline.settings import TlsFiles, named_redis, secret, without_secrets
from newsline.store.keys import Keys

CONNECT_SECONDS = 5
REPLY_SECONDS = 60

Argument = str | bytes | int
Command = Sequence[Argument]
ScriptCall = tuple[Sequence[str], Sequence[Argument]]  # keys and arguments


class Store:
    """Sends commands in batches. A batch is one transaction: one round trip and one fsync."""

    def __init__(self, url: str, namespace: str) -> None:
        self.keys = Keys(namespace)
        self.address = without_secrets(url)
        try:
            self._redis = Redis.from_url(
                url,
                protocol=2,  # its replies are plain lists, whatever the server's version
                socket_connect_timeout=CONNECT_SECONDS,
                socket_timeout=REPLY_SECONDS,
                retry=Retry(NoBackoff(), 1),  # once, for a connection that was closed while idle
                **_access_options(url),
            )
            # This does not connect, but it raises if the URL's query has an unknown option.
            pool = self._redis.connection_pool
            pool.connection_class(**pool.connection_kwargs)
        except (TypeError, ValueError) as error:
            raise SetupError(
                f"{self.address} is not a Redis URL such as redis://localhost:6379/0."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._redis.close()

    def call(self, *command: Argument) -> Any:
        """Runs one command outside a transaction, so blocking commands work."""
        try:
            return self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except RedisError as error:
            raise self._failure(error) from error

    def transact(self, commands: Iterable[Command]) -> list[Any]:
        try:
            with self._redis.pipeline(transaction=True) as pipeline:
                for command in commands:
                    pipeline.execute_command(*command)  # type: ignore[no-untyped-call]
                return pipeline.execute()
        except RedisError as error:
            raise self._failure(error) from error

    def run_script(self, name: str, calls: Sequence[ScriptCall]) -> list[Any]:
        """Runs a Lua script of this package once per call. A retry may run a call twice."""
        if not calls:
            return []
        source, digest = _script(name)
        # The first call sends the source, which saves asking Redis whether it has the script.
        return self.transact(
            (*(("EVALSHA", digest) if number else ("EVAL", source)), len(keys), *keys, *arguments)
            for number, (keys, arguments) in enumerate(calls)
        )

    def _failure(self, error: RedisError) -> ServerError:
        advice = ""
        if isinstance(error, AuthenticationError):
            advice = " (check the password in NEWSLINE_REDIS or NEWSLINE_REDIS_PASSWORD)"
        elif "CERTIFICATE_VERIFY_FAILED" in str(error):
            advice = " (check the host name and NEWSLINE_REDIS_CA_FILE)"
        return ServerError(f"Cannot use Redis at {self.address}: {error}{advice}")


@cache
def _script(name: str) -> tuple[bytes, str]:
    source = files(__package__).joinpath(name).read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()


def _access_options(url: str) -> dict[str, Any]:
    """Returns the password and TLS options, but only for the server that NEWSLINE_REDIS names.

    A password in the URL takes precedence.
    """
    parts = urlsplit(url)
    if parts.scheme != "unix" and "@" in parts.path + parts.fragment + parts.query.split("=")[0]:
        # The start of the password would be parsed as the host, and appear in error messages.
        raise SetupError(
            "The password in NEWSLINE_REDIS contains a /, ? or #. "
            "Percent-encode it, or give it in NEWSLINE_REDIS_PASSWORD."
        )
    if url != named_redis():
        return {}
    options: dict[str, Any] = {"password": secret("REDIS_PASSWORD")}
    tls = TlsFiles.from_environment("REDIS")
    if tls.given:
        if parts.scheme != "rediss":
            raise SetupError("A certificate is set for Redis, so start its URL with rediss://.")
        tls.context()  # check now: the client would report a bad file as a connection failure
        options |= {"ssl_ca_certs": tls.ca, "ssl_certfile": tls.cert, "ssl_keyfile": tls.key}
    return options
