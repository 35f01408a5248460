"""Where a replay's records come from: a file, or topics."""

from __future__ import annotations

import hashlib
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from newsline.archive.reading import read_edits, read_header, read_records
from newsline.broker.connection import Broker
from newsline.broker.reader import Reader
from newsline.broker.topics import Record, position_header
from newsline_models.errors import InputError


class Origin(Protocol):
    def ranges(self) -> dict[int, range]: ...

    def read(self, ranges: Mapping[int, range]) -> Iterator[Record]: ...


class FileOrigin:
    """A file, treated as a single partition whose offsets are the record numbers."""

    def __init__(self, path: Path, name: str) -> None:
        self._path = path
        self._name = name
        with path.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()
        self.edits = read_edits(path, name)
        self.header = read_header(path, name)

    def ranges(self) -> dict[int, range]:
        """Reads the whole file, so that a damaged one is refused before anything is sent."""
        return {0: range(sum(1 for _ in read_records(self._path, self._name)))}

    def read(self, ranges: Mapping[int, range]) -> Iterator[Record]:
        for number, record in enumerate(read_records(self._path, self._name)):
            if number in ranges[0]:
                headers = (position_header(record.position),)
                yield replace(record, topic=self._name, partition=0, offset=number, headers=headers)


class TopicOrigin:
    def __init__(self, broker: Broker, topic: str) -> None:
        self._broker = broker
        self._topic = topic

    def ranges(self) -> dict[int, range]:
        with Reader(self._broker, self._topic) as reader:
            return reader.ranges()

    def read(self, ranges: Mapping[int, range]) -> Iterator[Record]:
        with Reader(self._broker, self._topic) as reader:
            yield from reader.read(ranges)

    def follow(self, starts: dict[int, int]) -> Iterator[list[Record]]:
        with Reader(self._broker, self._topic) as reader:
            yield from reader.follow(starts)


@contextmanager
def opened_file(name: str) -> Iterator[FileOrigin]:
    """Opens a file or pipe. A pipe is copied to a temporary file, as it is read more than once."""
    path = Path(name)
    if name != "-" and path.is_file():
        yield FileOrigin(path, name)
        return
    with tempfile.NamedTemporaryFile(prefix="newsline-replay-") as copy:
        try:
            with sys.stdin.buffer if name == "-" else path.open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}") from error
        copy.flush()
        yield FileOrigin(Path(copy.name), "standard input" if name == "-" else name)
