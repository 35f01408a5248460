"""Opens redis-py's client for one server, a Sentinel's primary, or a cluster."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redis import Redis, RedisCluster, ResponseError, Sentinel, exceptions
from redis.backoff import ConstantBackoff, NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from newsline.errors import SetupError
from newsline.settings import TlsFiles, named_redis, secret

SENTINEL = "+sentinel"
SENTINEL_PORT = 26379
SENTINEL_URL = re.compile(r"(rediss?)\+sentinel://(.*@)?([^/@]+)/([^/?]+)(/\d+)?")
CLUSTER_RETRIES, CLUSTER_PAUSE_SECONDS = 10, 0.2  # for a slot that is being moved
MOVES = (exceptions.AskError, exceptions.TryAgainError, exceptions.ConnectionError)
T = TypeVar("T")
OPTIONS: dict[str, Any] = {
    "protocol": 2,  # its replies are plain lists, whatever the server's version
    "socket_connect_timeout": 5,
    "socket_timeout": 60,
}


def server_client(url: str) -> Redis:
    """Does not connect yet. Raises TypeError or ValueError for a malformed URL."""
    # One retry, for a connection that was closed while idle.
    options = OPTIONS | {"retry": Retry(NoBackoff(), 1)} | _access_options(url)
    if urlsplit(url).scheme.endswith(SENTINEL):
        return _primary(url, options)
    client = Redis.from_url(url, **options)
    pool = client.connection_pool
    pool.connection_class(**pool.connection_kwargs)  # raises for an unknown option in the query
    return client


def cluster_client(url: str, node: Redis) -> RedisCluster | None:
    """Returns the cluster that the node belongs to, if it belongs to one."""
    try:
        if not node.info("cluster").get("cluster_enabled"):
            return None
    except ResponseError as error:
        if "LOADING" in str(error) or "BUSY" in str(error):
            raise
        return None  # some hosted servers forbid the command
    retry = Retry(ConstantBackoff(CLUSTER_PAUSE_SECONDS), CLUSTER_RETRIES)
    # Keeping the named node lets the client find a cluster whose nodes have all moved.
    options = OPTIONS | {"retry": retry, "dynamic_startup_nodes": False} | _access_options(url)
    return RedisCluster.from_url(url, **options)


def on_node_of(cluster: Any, key: str, work: Callable[[Redis], T]) -> T:
    """For transactions: the cluster client's own leave replies unparsed, unlike a node's."""

    def find_again(_: object) -> None:
        cluster.exists(key)  # the client follows a redirection or a failover, and notes it

    retry = Retry(ConstantBackoff(CLUSTER_PAUSE_SECONDS), CLUSTER_RETRIES, MOVES)
    return retry.call_with_retry(
        lambda: work(cluster.get_redis_connection(cluster.get_node_from_key(key))), find_again
    )


def _primary(url: str, options: dict[str, Any]) -> Redis:
    if not (parts := SENTINEL_URL.fullmatch(url)):
        raise ValueError(url)
    scheme, login, hosts, service, database = parts.groups("")
    places = [urlsplit(f"//{host}") for host in hosts.split(",")]
    stated = parse_url(f"redis://{login}{database}")  # type: ignore[no-untyped-call]
    tls = {"ssl": True} if scheme == "rediss" else {}
    own = {name: value for name, value in options.items() if name != "password"}
    own |= {"socket_timeout": 5, "password": _sentinel_password(url)}
    sentinel = Sentinel(
        [(place.hostname or "", place.port or SENTINEL_PORT) for place in places],
        sentinel_kwargs=own | tls,
    )
    primary: Redis = sentinel.master_for(service, **(options | stated | tls))
    return primary


def _sentinel_password(url: str) -> str | None:
    return secret("REDIS_SENTINEL_PASSWORD") if url == named_redis() else None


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
        if not parts.scheme.startswith("rediss"):
            raise SetupError("A certificate is set for Redis, so start its URL with rediss://.")
        tls.context()  # check now: the client would report a bad file as a connection failure
        options |= {"ssl_ca_certs": tls.ca, "ssl_certfile": tls.cert, "ssl_keyfile": tls.key}
    return options
