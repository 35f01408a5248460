"""The fields in which a record differs from a guess."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeVar

from msgspec import Raw, Struct, msgpack, structs

S = TypeVar("S", bound=Struct)
Differences = dict[str, Raw]


def differences(record: S, guess: S) -> Differences:
    if record == guess:
        return {}
    fields = zip(record.__struct_fields__, *map(structs.astuple, (record, guess)), strict=True)
    return {name: Raw(msgpack.encode(own)) for name, own, guessed in fields if own != guessed}


def corrected(guess: S, found: Differences) -> S:
    if not found:
        return guess
    decoders = _decoders(type(guess))
    return structs.replace(guess, **{n: decoders[n].decode(own) for n, own in found.items()})


@cache
def _decoders(kind: type[Struct]) -> dict[str, msgpack.Decoder[Any]]:
    return {field.name: msgpack.Decoder(field.type) for field in structs.fields(kind)}
