"""Explains a failure to reach Kafka. The client only logs the cause, and raises a timeout."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from newsline.broker.access import Access
from newsline.errors import ServerError, cause_of

# Advice, keyed by a word in the client's error. The first key found in any attempt's error wins.
ADVICE = {
    "CERTIFICATE_VERIFY_FAILED": "Its certificate is not trusted: check the host name and "
    "NEWSLINE_KAFKA_CA_FILE.",
    "UnsupportedSaslMechanism": "It does not offer that NEWSLINE_KAFKA_MECHANISM.",
    "SaslAuthenticationFailed": "It refused the login: check NEWSLINE_KAFKA_USERNAME, "
    "NEWSLINE_KAFKA_PASSWORD and NEWSLINE_KAFKA_MECHANISM.",
    "ALERT": "It ended the TLS handshake: check NEWSLINE_KAFKA_CERT_FILE.",
}


class Refusals(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._causes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._causes += [cause_of(arg) for arg in record.args or () if isinstance(arg, Exception)]

    def explain(self, address: str, access: Access, error: Exception) -> ServerError:
        causes = [cause_of(error), *self._causes]
        known = ((advice, c) for word, advice in ADVICE.items() for c in causes if word in c)
        unknown = f"Is it running, and does that port speak {access.protocol}?"
        if "SASL" in access.protocol and any("socket disconnected" in c for c in causes):
            # A broker disconnects right after refusing a login, so the client may miss the reason.
            unknown = (
                "It hung up, as it does when it has refused the login or does not offer the "
                "mechanism: check NEWSLINE_KAFKA_USERNAME, NEWSLINE_KAFKA_PASSWORD and "
                f"NEWSLINE_KAFKA_MECHANISM. Does that port speak {access.protocol}?"
            )
        advice, cause = next(known, (unknown, causes[-1]))
        return ServerError(f"Cannot reach Kafka at {address}. {advice} ({cause})")


@contextmanager
def noting_refusals() -> Iterator[Refusals]:
    refusals, log = Refusals(), logging.getLogger("kafka.net")
    log.addHandler(refusals)
    log.propagate = False  # the raised error reports the cause, so do not log it too
    try:
        yield refusals
    finally:
        log.propagate = True
        log.removeHandler(refusals)
