"""Secrets, message ids and signatures that follow the Standard Webhooks specification."""

from __future__ import annotations

import hashlib
import secrets
from base64 import b64decode, b64encode
from datetime import UTC, datetime

from standardwebhooks.webhooks import Webhook

from newsline_models.errors import InputError

PREFIX = "whsec_"
MIN_KEY_BYTES, KEY_BYTES, MAX_KEY_BYTES = 24, 32, 64


def new_secret() -> str:
    return _encoded(secrets.token_bytes(KEY_BYTES))


def checked_secret(secret: str) -> str:
    """Validates a secret, because the library would silently skip characters outside base64."""
    digits = secret.strip().removeprefix(PREFIX).rstrip("=")
    try:
        key = b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except ValueError:
        key = b""
    if not MIN_KEY_BYTES <= len(key) <= MAX_KEY_BYTES:
        raise InputError(
            f"A webhook's secret must be {PREFIX} followed by {MIN_KEY_BYTES} to {MAX_KEY_BYTES} "
            "bytes in base64. Leave it out to have one generated."
        )
    return _encoded(key)


def message_id(*parts: str) -> str:
    """Hashes the parts, as a dot in an id would make the signed `ID.TIMESTAMP.BODY` ambiguous."""
    return "msg_" + hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()


def signed_headers(secret: str, id_: str, body: bytes) -> dict[str, str]:
    now = datetime.now(UTC)
    return {
        "Content-Type": "application/json",
        "webhook-id": id_,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(id_, now, body.decode()),
    }


def _encoded(key: bytes) -> str:
    return PREFIX + b64encode(key).decode()
