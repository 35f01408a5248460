"""Connects a client through whichever of the named brokers answers.

Given a list, kafka-python draws addresses at random. It can spend its whole timeout on one that is
silent, or on waiting to try one again that has refused. So each attempt gets a single address.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

from kafka.errors import KafkaTimeoutError
from kafka.net import KafkaNetClient

QUICK_SECONDS = 1  # for a first round, so that a dead broker delays the others little
CONNECT_SECONDS = 5

_answered: dict[str, str] = {}  # by list of addresses


def servers_of(address: str) -> list[str]:
    """The addresses in a comma-separated list, starting with the one that answered last."""
    return sorted(address.split(","), key=lambda server: server != _answered.get(address))


def connect(kind: Callable[..., Any], address: str, **options: Any) -> Any:
    """`kind` is kafka-python's consumer, producer or admin client."""

    def attempt(server: str, seconds: int) -> Any:
        client = _client(
            kind, bootstrap_servers=server, bootstrap_timeout_ms=seconds * 1000, **options
        )
        _answered[address] = server
        return client

    servers = servers_of(address)
    rounds = (QUICK_SECONDS, CONNECT_SECONDS) if len(servers) > 1 else (CONNECT_SECONDS,)
    *earlier, last = [(server, seconds) for seconds in rounds for server in servers]
    for one in earlier:
        with suppress(KafkaTimeoutError):
            return attempt(*one)
    return attempt(*last)


def _client(kind: Callable[..., Any], **options: Any) -> Any:
    """A constructor that fails would leave its thread and sockets behind."""
    with ExitStack() as on_failure:

        def network(**settings: Any) -> Any:
            return on_failure.enter_context(closing(KafkaNetClient(**settings)))

        client = kind(kafka_client=network, **options)
        on_failure.pop_all()
    return client
