"""Steps through a JSON text of any size, using the `json` module to decode each value.

This makes a JSON file as lenient as JSON Lines (NaN, a lone surrogate, a raw line break), and gives
errors a line number. Streaming JSON parsers do neither.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import IO

from newsline.sources.opening import MAX_RECORD_BYTES, NOT_UTF8, TOO_LARGE, UNDECODED
from newsline_models.errors import InputError

CHUNK_CHARACTERS = 2**16
LOOKAHEAD = 256
SPACE = re.compile(r"[\s\ufeff]*")
OPEN_LIST = re.compile(r"\[\s*\Z")
OPEN_NUMBER = re.compile(r"-?\d[\d.eE+-]*\Z")
LIST_OF_OBJECTS = re.compile(r"\[\s*[{\]]")
_DECODER = json.JSONDecoder(strict=False)


class JsonCursor:
    """Raises InputError, prefixed with the line number, where the text cannot be read further."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer, self._at = "", 0
        self.line = 1

    def peek(self) -> str:
        """Returns the next character that is not whitespace, or "" at the end."""
        while True:
            self._advance(SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if len(self._buffer) - self._at >= LOOKAHEAD or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def at_list_of_objects(self) -> bool:
        self._read_past(OPEN_LIST)
        return bool(LIST_OF_OBJECTS.match(self._buffer, self._at))

    def take(self, expected: str) -> None:
        if (found := self.peek()) != expected:
            instead = f"not {found!r}" if found else "but the file ends"
            raise InputError(f"line {self.line}: not JSON: expecting {expected!r}, {instead}")
        self._advance(self._at + 1)

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Yields before each member of a list or object. The caller then reads the member."""
        self.take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.take(",")
        self.take(closing)

    def value(self) -> object:
        """Returns the next value. For one that is not valid UTF-8, it returns an InputError."""
        self._read_past(OPEN_NUMBER)  # half a number would decode without an error
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
                break
            except json.JSONDecodeError as error:
                near_end = error.pos > len(self._buffer) - LOOKAHEAD
                is_cut = near_end or error.msg.startswith("Unterminated")
                if is_cut and len(self._buffer) - self._at > MAX_RECORD_BYTES:
                    raise InputError(f"line {self.line}: {TOO_LARGE}") from None
                line = self.line + self._buffer.count("\n", self._at, error.pos)
                if not is_cut or not self._fill():
                    cause = error.msg.removesuffix(" at").removesuffix(" starting")
                    raise InputError(f"line {line}: not JSON: {cause}") from None
            except (RecursionError, ValueError):
                cause = "it nests too deeply or has a huge number"
                raise InputError(f"line {self.line}: {cause}") from None
        undecoded = UNDECODED.search(self._buffer, self._at, end)
        self._advance(end)
        return InputError(NOT_UTF8) if undecoded else value

    def _read_past(self, unfinished: re.Pattern[str]) -> None:
        """Reads on while all that is left of the buffer matches `unfinished`."""
        self.peek()
        while unfinished.match(self._buffer, self._at):
            if len(self._buffer) - self._at > MAX_RECORD_BYTES:
                raise InputError(f"line {self.line}: {TOO_LARGE}")
            if not self._fill():
                return

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        """Doubles the buffer, so that repeated attempts to decode a long value take linear time."""
        more = self._text.read(max(CHUNK_CHARACTERS, len(self._buffer) - self._at))
        if more:
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)
