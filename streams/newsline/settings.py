"""The settings that the service's commands share."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from platformdirs import user_data_path

from newsline.errors import SetupError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8470
DEFAULT_NAMESPACE = "newsline"
# No dots, colons or braces: those set the namespace apart in topic names and Redis keys.
NAMESPACE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What the user chose. `kafka` and `redis` are None where `up` is to run its own."""

    home: Path
    namespace: str = DEFAULT_NAMESPACE
    kafka: str | None = None
    redis: str | None = None

    @classmethod
    def from_environment(cls, namespace: str) -> Settings:
        home = os.environ.get("NEWSLINE_HOME") or user_data_path("newsline", appauthor=False)
        kafka = os.environ.get("NEWSLINE_KAFKA", "").replace("kafka://", "").replace(" ", "")
        redis = os.environ.get("NEWSLINE_REDIS", "").strip()
        if redis and "://" not in redis:
            redis = f"redis://{redis}"
        return cls(
            home=Path(home).expanduser().absolute(),
            namespace=namespace,
            kafka=kafka or None,
            redis=redis or None,
        )


@dataclass(frozen=True, kw_only=True)
class Addresses:
    """Where the servers are: `host:port[,host:port...]` for Kafka, a URL for Redis."""

    kafka: str
    redis: str


@dataclass(frozen=True, kw_only=True)
class Listening:
    """Where the HTTP server listens, and the token that it asks for."""

    host: str
    port: int
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise SetupError(
                f"Listening on {self.host!r} would let others in. "
                "Set NEWSLINE_TOKEN to a secret that they must give."
            )

    @property
    def reachable_host(self) -> str:
        return {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)

    @property
    def url(self) -> str:
        host = self.reachable_host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def token_from_environment() -> str | None:
    """It has no flag, as other users can see a command line."""
    return os.environ.get("NEWSLINE_TOKEN", "").strip() or None


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def without_secrets(url: str) -> str:
    """A Redis URL carries its password before an `@` or in its query."""
    return re.sub(r"(?<=://).*@", "", url).partition("?")[0]
