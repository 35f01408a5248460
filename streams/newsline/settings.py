"""The settings that the service's commands share."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from newsline.errors import SetupError, cause_of

if TYPE_CHECKING:
    from ssl import SSLContext

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8470
DEFAULT_NAMESPACE = "newsline"
# No dots, colons or braces: they delimit the namespace in topic names and Redis keys.
NAMESPACE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
SWITCH = {"true": True, "yes": True, "on": True, "1": True}
SWITCH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The user's settings. `kafka` or `redis` is None if `up` should start a local server."""

    home: Path
    namespace: str = DEFAULT_NAMESPACE
    kafka: str | None = None
    redis: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls, namespace: str) -> Settings:
        home = os.environ.get("NEWSLINE_HOME") or user_data_path("newsline", appauthor=False)
        return cls(
            home=Path(home).expanduser().absolute(),
            namespace=namespace,
            kafka=named_kafka(),
            redis=named_redis(),
        )


@dataclass(frozen=True, kw_only=True)
class Addresses:
    """Where the servers are: `host:port[,host:port...]` for Kafka, a URL for Redis."""

    kafka: str
    redis: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Listening:
    """Where the HTTP server listens, and the token that it requires."""

    host: str
    port: int
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.token is None and not is_loopback(self.host):
            raise SetupError(
                f"Listening on {self.host!r} would let other machines connect. "
                "Set NEWSLINE_TOKEN to a secret that clients must send."
            )

    @property
    def reachable_host(self) -> str:
        return {"": LOOPBACK, "0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)

    @property
    def url(self) -> str:
        host = self.reachable_host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


@dataclass(frozen=True)
class TlsFiles:
    """PEM files for one server: the CA to trust, and a client certificate with its key."""

    server: str
    ca: str | None
    cert: str | None
    key: str | None

    @classmethod
    def from_environment(cls, server: str) -> TlsFiles:
        return cls(server, *(variable(f"{server}_{part}_FILE") for part in ("CA", "CERT", "KEY")))

    @property
    def given(self) -> bool:
        return bool(self.ca or self.cert or self.key)

    def context(self) -> SSLContext:
        """Returns a TLS context that verifies the server's certificate and host name."""
        import ssl

        prefix = f"NEWSLINE_{self.server}"
        if self.key and not self.cert:
            raise SetupError(f"{prefix}_KEY_FILE needs {prefix}_CERT_FILE.")
        try:
            context = ssl.create_default_context(cafile=self.ca)
        except OSError as error:
            raise SetupError(f"Cannot use {prefix}_CA_FILE: {cause_of(error)}") from error
        try:
            if self.cert:  # the empty password stops OpenSSL from prompting for one
                context.load_cert_chain(self.cert, self.key, password="")
        except OSError as error:
            raise SetupError(
                f"Cannot use {prefix}_CERT_FILE and {prefix}_KEY_FILE as a PEM certificate and "
                f"its unencrypted key: {cause_of(error)}"
            ) from error
        return context


def named_kafka() -> str | None:
    address = (variable("KAFKA") or "").replace("kafka://", "").replace(" ", "").strip(",")
    if "@" in address or "://" in address:  # do not echo it: it may hold a password
        raise SetupError(
            "NEWSLINE_KAFKA must be host:port[,host:port...]. "
            "Use NEWSLINE_KAFKA_USERNAME, NEWSLINE_KAFKA_PASSWORD and NEWSLINE_KAFKA_TLS "
            "for the login and encryption."
        )
    return address or None


def named_redis() -> str | None:
    url = variable("REDIS")
    return f"redis://{url}" if url and "://" not in url else url


def variable(name: str) -> str | None:
    """Reads NEWSLINE_<name>. Empty counts as unset, because Compose passes unset ones as empty."""
    return os.environ.get(f"NEWSLINE_{name}", "").strip() or None


def secret(name: str) -> str | None:
    """Like `variable`, but keeps spaces and strips only the newline that a secret file ends in."""
    return os.environ.get(f"NEWSLINE_{name}", "").rstrip("\r\n") or None


def switch(name: str) -> bool | None:
    if (value := variable(name)) and value.lower() not in SWITCH:
        raise SetupError(f"NEWSLINE_{name} must be true or false, not {value!r}.")
    return SWITCH[value.lower()] if value else None


def count(name: str) -> int | None:
    if (value := variable(name)) and not re.fullmatch(r"[1-9][0-9]{0,3}", value):
        raise SetupError(f"NEWSLINE_{name} must be a number from 1 to 9999, not {value!r}.")
    return int(value) if value else None


def token_from_environment() -> str | None:
    """The token has no command-line flag, because other users can see a process's arguments."""
    return variable("TOKEN")


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def without_secrets(url: str) -> str:
    """Removes the parts of a Redis URL that can hold a password: the user info and the query."""
    return re.sub(r"(?<=://).*@", "", url).partition("?")[0]
