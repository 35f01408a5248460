"""Entities in a few arrays, with indexes of their names and ids. A table never changes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from typing import get_args

import msgspec
import numpy as np
from msgspec.structs import astuple

from newsline.delivery.likeness import Likeness
from newsline.delivery.search import CLOSE_RATIO, SUGGESTIONS, names_of
from newsline.delivery.text_index import Mask, TextIndex
from newsline.store.entities import KnownEntity
from newsline_models.records import Kind

KINDS = {kind: number for number, kind in enumerate(get_args(Kind))}

_decode = msgspec.msgpack.Decoder(
    tuple[str, str, int, int, Kind, tuple[str, ...], tuple[str, ...]]
).decode


class EntityTable:
    """An entity's row is its place in `entities`, which has the busiest first."""

    def __init__(self, entities: Sequence[KnownEntity]) -> None:
        ids = [one.id for one in entities]
        self.names = TextIndex(list(map(names_of, entities)))
        self.ids = TextIndex(ids)
        self._likeness = Likeness(self.ids)
        self._by_id = np.array(sorted(range(len(ids)), key=ids.__getitem__), np.int32)
        self._kinds = np.array([KINDS[one.kind] for one in entities], np.uint8)
        records = [msgspec.msgpack.encode(astuple(one)) for one in entities]
        self._records = b"".join(records)
        self._starts = np.cumsum([0, *map(len, records)])

    def __len__(self) -> int:
        return len(self._kinds)

    def at(self, row: int) -> KnownEntity:
        return KnownEntity(*_decode(self._records[self._starts[row] : self._starts[row + 1]]))

    def row_of(self, id_: str) -> int | None:
        place = bisect_left(self._by_id.data, id_, key=lambda row: self.at(row).id)
        rows: list[int] = self._by_id[place : place + 1].tolist()
        return rows[0] if rows and self.at(rows[0]).id == id_ else None

    def with_ids(self, ids: Collection[str]) -> Mask:
        found = np.zeros(len(self), np.bool_)
        found[[row for row in map(self.row_of, ids) if row is not None]] = True
        return found

    def of_kinds(self, kinds: Collection[Kind]) -> Mask:
        found = np.zeros(len(self), np.bool_)
        for kind in set(kinds):
            found |= self._kinds == KINDS[kind]
        return found

    def most_like(self, id_: str, among: Mask) -> list[KnownEntity]:
        """Returns the entities that difflib's `get_close_matches` would choose by their ids."""
        best: list[tuple[float, str, int]] = []
        matcher = SequenceMatcher(b=id_)
        for row, bound in zip(*self._likeness.bounds(id_, among, CLOSE_RATIO), strict=True):
            if len(best) == SUGGESTIONS and bound < best[-1][0]:
                break
            matcher.set_seq1(other := self.at(row).id)
            best = sorted([*best, (matcher.ratio(), other, row)], reverse=True)[:SUGGESTIONS]
        return [self.at(row) for ratio, _, row in best if ratio >= CLOSE_RATIO]
