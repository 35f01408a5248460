"""Encrypts a configuration, which holds secrets, if NEWSLINE_SECRETS_KEY is set."""

from __future__ import annotations

import base64
import hashlib
from functools import cache

from cryptography.fernet import Fernet, InvalidToken
from msgspec import Struct

from newsline.configuration.contents import Configuration
from newsline.errors import SetupError
from newsline.formats.packing import pack, unpack
from newsline.settings import secret


class Envelope(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It has one of the two. `encrypted` is a Fernet token of the packed configuration."""

    plain: Configuration | None = None
    encrypted: str | None = None


def key_id() -> str:
    """Tells keys apart without revealing them. It is empty if none is set."""
    key = _key()
    return hashlib.blake2b(key, digest_size=6).hexdigest() if key else ""


def enclosed(configuration: Configuration) -> Envelope:
    if (key := _key()) is None:
        return Envelope(plain=configuration)
    return Envelope(encrypted=Fernet(key).encrypt(pack(configuration)).decode())


def opened(envelope: Envelope) -> Configuration:
    if envelope.encrypted is None:
        return envelope.plain or Configuration()
    try:
        if key := _key():
            return unpack(Fernet(key).decrypt(envelope.encrypted.encode()), Configuration)
    except InvalidToken:
        pass
    raise wrong_key()


def wrong_key() -> SetupError:
    state = "is not the key that was used" if _key() else "is not set"
    return SetupError(f"The configuration is encrypted, and NEWSLINE_SECRETS_KEY {state}.")


def _key() -> bytes | None:
    passphrase = secret("SECRETS_KEY")
    return _derived(passphrase) if passphrase else None


@cache
def _derived(passphrase: str) -> bytes:
    encoded = passphrase.encode(errors="surrogateescape")
    key = hashlib.scrypt(encoded, salt=b"newsline", n=2**14, r=8, p=1, dklen=32)
    return base64.urlsafe_b64encode(key)
