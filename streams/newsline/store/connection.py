"""A connection to one namespace in Redis."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any, Self

from redis import AuthenticationError, Redis, RedisCluster, RedisError
from redis.exceptions import RedisClusterException
from redis.sentinel import MasterNotFoundError

from newsline.errors import ServerError, SetupError
from newsline.settings import without_secrets
from newsline.store.clients import cluster_client, on_node_of, server_client
from newsline.store.keys import Keys, Shard

Argument = str | bytes | int
Command = Sequence[Argument]
ScriptCall = tuple[Sequence[str], Sequence[Argument]]  # keys and arguments


class WrongTypeError(ServerError):
    """A key has another type than the command needs."""


class Store:
    """Sends commands in batches: one round trip and one fsync for each server."""

    def __init__(self, url: str, namespace: str) -> None:
        self.keys = Keys(namespace, lambda: self.is_cluster)
        self.address = without_secrets(url)
        self._url = url
        self._client: Any = None
        self._lock = threading.Lock()
        try:
            self._server = server_client(url)
        except (TypeError, ValueError) as error:
            raise SetupError(
                f"{self.address} is not a Redis URL such as redis://localhost:6379/0 "
                "or redis+sentinel://host:26379/SERVICE."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.close()
        if isinstance(self._client, RedisCluster):
            self._client.close()

    @property
    def is_cluster(self) -> bool:
        with self._talking() as client:
            return isinstance(client, RedisCluster)

    @contextmanager
    def _talking(self) -> Iterator[Any]:
        try:
            if self._client is None:
                found = cluster_client(self._url, self._server) or self._server
                with self._lock:
                    self._client = self._client or found
            yield self._client
        except (RedisError, RedisClusterException) as error:
            raise self._failure(error) from error

    def call(self, *command: Argument) -> Any:
        """Runs one command outside a transaction, so blocking commands work."""
        with self._talking() as client:
            return client.execute_command(*command)

    def on_primaries(self, ask: Callable[[Callable[..., Any]], Any]) -> list[Any]:
        """For commands without a key. `ask` gets a function like `call` for each server in turn."""
        with self._talking() as client:
            servers: list[Redis] = [client]
            if isinstance(client, RedisCluster):
                nodes = client.get_primaries()  # type: ignore[no-untyped-call]
                servers = [client.get_redis_connection(node) for node in nodes]
            return [ask(server.execute_command) for server in servers]

    def transact(self, commands: Iterable[Command]) -> list[Any]:
        """On a cluster, the batch is atomic only if all its keys have one hash tag."""
        if not (batch := list(commands)):
            return []
        with self._talking() as client:
            if not isinstance(client, RedisCluster):
                return _executed(client.pipeline(transaction=True), batch)
            keys = [str(command[3] if command[0] == "EVAL" else command[1]) for command in batch]
            if len(batch) == 1 or len({key.partition("}")[0] for key in keys}) > 1:
                pipeline = client.pipeline()  # type: ignore[no-untyped-call]
                return _executed(pipeline, batch)
            return on_node_of(client, keys[0], lambda node: _executed(node.pipeline(), batch))

    def run_script(self, name: str, calls: Sequence[ScriptCall]) -> list[Any]:
        """Runs a Lua script of this package once per call. A retry may run a call twice."""
        source, digest = _script(name)
        # The first call sends the source, which saves asking Redis whether it has the script. On a
        # cluster any call may be the first on its node.
        known = ("EVAL", source) if calls and self.is_cluster else ("EVALSHA", digest)
        return self.transact(
            (*(known if number else ("EVAL", source)), len(keys), *keys, *arguments)
            for number, (keys, arguments) in enumerate(calls)
        )

    def read_fields(self, key: Callable[[Shard], str], ids: Iterable[str]) -> dict[str, Any]:
        """Reads the fields of these articles or entities from their shards' hashes."""
        wanted = dict.fromkeys(ids)
        groups = self.keys.by_shard(wanted)
        replies = self.transact(("HMGET", key(shard), *own) for shard, own in groups.items())
        for own, values in zip(groups.values(), replies, strict=True):
            wanted.update(zip(own, values, strict=True))
        return wanted

    def scan_fields(self, key: Callable[[Shard], str], step: int) -> Iterator[dict[bytes, Any]]:
        """Yields all the fields of the shards' hashes, about `step` at a time."""
        for shard in self.keys.shards:
            position = None
            while position != 0:
                position, page = self.call("HSCAN", key(shard), position or 0, "COUNT", step)
                yield page

    def _failure(self, error: Exception) -> ServerError:
        advice = ""
        if isinstance(error, MasterNotFoundError):  # its message holds the whole client's repr
            is_login = "Authentication" in str(error)
            cause = (
                "check NEWSLINE_REDIS_SENTINEL_PASSWORD"
                if is_login
                else "is it running, under that name?"
            )
            return ServerError(
                f"Cannot use Redis at {self.address}: no Sentinel knows its primary ({cause})"
            )
        if "unknown command" in str(error):
            advice = " (if this is a Sentinel, use redis+sentinel://host:port/SERVICE)"
        elif isinstance(error, AuthenticationError):
            advice = " (check the password in NEWSLINE_REDIS or NEWSLINE_REDIS_PASSWORD)"
        elif "CERTIFICATE_VERIFY_FAILED" in str(error):
            advice = " (check the host name and NEWSLINE_REDIS_CA_FILE)"
        kind = WrongTypeError if "WRONGTYPE" in str(error) else ServerError
        return kind(f"Cannot use Redis at {self.address}: {error}{advice}")


@cache
def _script(name: str) -> tuple[bytes, str]:
    source = files(__package__).joinpath(name).read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()


def _executed(pipeline: Any, batch: Sequence[Command]) -> list[Any]:
    with pipeline:
        for command in batch:
            pipeline.execute_command(*command)
        replies: list[Any] = pipeline.execute()
        return replies
