"""The settings for connecting to an existing Kafka: TLS, SASL, both or neither."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from newsline.errors import SetupError
from newsline.settings import TlsFiles, named_kafka, secret, switch, variable

if TYPE_CHECKING:
    from ssl import SSLContext

MECHANISMS = ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")


@dataclass(frozen=True)
class Login:
    mechanism: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Access:
    tls: SSLContext | None = None
    login: Login | None = None

    @classmethod
    def from_environment(cls, address: str) -> Access:
        """Credentials go only to the brokers that NEWSLINE_KAFKA names."""
        if address != named_kafka():
            return cls()
        files = TlsFiles.from_environment("KAFKA")
        encrypted = switch("KAFKA_TLS")
        if encrypted is False and files.given:
            raise SetupError("NEWSLINE_KAFKA_TLS is off, but a certificate for Kafka is named.")
        return cls(files.context() if encrypted or files.given else None, _login())

    @property
    def protocol(self) -> str:
        return ("SASL_" if self.login else "") + ("SSL" if self.tls else "PLAINTEXT")

    @property
    def client_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {}
        if self.tls or self.login:
            options |= {"security_protocol": self.protocol, "ssl_context": self.tls}
        if self.login:
            options |= {
                "sasl_mechanism": self.login.mechanism,
                "sasl_plain_username": self.login.username,
                "sasl_plain_password": self.login.password,
            }
        return options


def _login() -> Login | None:
    username, password = variable("KAFKA_USERNAME"), secret("KAFKA_PASSWORD")
    mechanism = variable("KAFKA_MECHANISM")
    if not (username or password or mechanism):
        return None
    if not (username and password):
        raise SetupError("SASL needs both NEWSLINE_KAFKA_USERNAME and NEWSLINE_KAFKA_PASSWORD.")
    mechanism = (mechanism or "PLAIN").upper()
    if mechanism not in MECHANISMS:
        raise SetupError(f"NEWSLINE_KAFKA_MECHANISM must be one of {', '.join(MECHANISMS)}.")
    return Login(mechanism, username, password)
