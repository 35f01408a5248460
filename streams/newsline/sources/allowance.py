"""Limits how much one file may unpack to, however many layers it has."""

from __future__ import annotations

from dataclasses import dataclass

from newsline_models.errors import InputError

# News compresses to about a third, and one repeated byte to a thousandth or far less.
MAX_EXPANSION = 500
FREE_BYTES = 16 * 2**20
MAX_LAYERS = 5


@dataclass
class Allowance:
    """Shared by everything inside one file, so that nesting cannot multiply the limit."""

    packed: int = 0
    unpacked: int = 0

    @property
    def left(self) -> int:
        return FREE_BYTES + MAX_EXPANSION * self.packed - self.unpacked

    def check(self, size: int) -> None:
        if size > self.left:
            raise InputError(
                f"it unpacks to over {MAX_EXPANSION} times its size; "
                "if that is right, unpack it or save it as CSV or text"
            )

    def spend(self, size: int) -> None:
        self.unpacked += size
        self.check(0)


def check_layers(layers: int) -> None:
    if layers > MAX_LAYERS:
        raise InputError(f"it is packed over {MAX_LAYERS} layers deep; unpack it first")
