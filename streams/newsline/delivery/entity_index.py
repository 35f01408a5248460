"""Gives the answers of `search` for any number of entities, without scanning them.

Most entities are in a table. The few that have changed since it was built are scanned.
"""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from newsline.delivery.entity_table import EntityTable
from newsline.delivery.lookup import with_watches
from newsline.delivery.naming import candidates
from newsline.delivery.search import (
    SUGGESTIONS,
    TYPO_LENGTHS,
    close_names,
    folded,
    misspelt,
    names_of,
    whole_forms,
)
from newsline.delivery.text_index import ANY, BREAK, Mask
from newsline.store.entities import KnownEntity
from newsline_models.link import Watch, entity_id
from newsline_models.records import Kind


class _Change(NamedTuple):
    """It sorts like the list of entities, where watched names without events come last."""

    rank: tuple[int, str | int]
    entity: KnownEntity
    names: str


class _Matches(NamedTuple):
    rows: Mask
    changes: Sequence[_Change]

    @property
    def total(self) -> int:
        return int(np.count_nonzero(self.rows)) + len(self.changes)


@dataclass(frozen=True)
class EntityIndex:
    """`current` marks the table's rows that no change has replaced or removed."""

    table: EntityTable
    current: Mask
    changes: dict[str, _Change]
    _watched: dict[tuple[Watch, ...], EntityIndex] = field(default_factory=dict)

    @classmethod
    def of(cls, table: EntityTable) -> EntityIndex:
        return cls(table, np.ones(len(table), np.bool_), {})

    def updated(self, entities: Collection[KnownEntity]) -> EntityIndex:
        """Returns a copy with these entities as they are now. Those without events leave."""
        changes = (_Change(_rank(one), one, names_of(one)) for one in entities if one.events)
        return self._replacing({one.id for one in entities}, changes)

    def watching(self, watches: tuple[Watch, ...]) -> EntityIndex:
        """Returns a copy that also has the watched names and their aliases."""
        if (index := self._watched.get(watches)) is None:
            known = {one.id: one for watch in watches if (one := self._entity(watch.id))}
            entities = with_watches(known, watches)
            changes = (
                _Change(_rank(one) if one.events else (0, number), one, names_of(one))
                for number, one in enumerate(entities)
            )
            index = self._replacing({one.id for one in entities}, changes)
            self._watched.clear()
            self._watched[watches] = index
        return index

    def _replacing(self, ids: set[str], changes: Iterable[_Change]) -> EntityIndex:
        replaced = self.table.with_ids([id_ for id_ in ids if id_ not in self.changes])
        kept = self.changes.copy()
        for id_ in ids:
            kept.pop(id_, None)
        kept.update((one.entity.id, one) for one in changes)
        return EntityIndex(self.table, self.current & ~replaced, kept)

    def _entity(self, id_: str) -> KnownEntity | None:
        if change := self.changes.get(id_):
            return change.entity
        row = self.table.row_of(id_)
        return self.table.at(row) if row is not None and self.current[row] else None

    def entities(self) -> list[KnownEntity]:
        """Returns them all, the busiest first."""
        everything = _Matches(self.current, list(self.changes.values()))
        return self._part(everything, 0, everything.total)

    def search(
        self, query: str, kinds: Collection[Kind], start: int, end: int
    ) -> tuple[list[KnownEntity], int]:
        """Returns the matches from `start` up to `end`, and the number of all."""
        among = _Matches(
            self.current & self.table.of_kinds(kinds) if kinds else self.current,
            [one for one in self.changes.values() if not kinds or one.entity.kind in kinds],
        )
        found, total = [], 0
        for group in self._groups(query, among) if query.strip() else [among]:
            found += self._part(group, max(start - total, 0), max(end - total, 0))
            total += group.total
        return found, total

    def _groups(self, query: str, among: _Matches) -> list[_Matches]:
        if not (typed := folded(query)):
            return []
        table, id_, whole = self.table, entity_id(query), f"|{typed}|"
        ids = {id_, *candidates(query)}
        exact = among.rows & (table.names.containing([whole]) | table.with_ids(ids))
        partial = table.names.containing([typed]) | table.ids.containing([id_] if id_ else [])
        first, second = [], []
        for one in among.changes:
            if whole in one.names or one.entity.id in ids:
                first.append(one)
            elif typed in one.names or (id_ and id_ in one.entity.id):
                second.append(one)
        groups = [_Matches(exact, first), _Matches(among.rows & partial & ~exact, second)]
        for text in dict.fromkeys([typed, folded(id_)]):
            if len(text) in TYPO_LENGTHS and not any(group.total for group in groups):
                rows = among.rows & table.names.containing(_typos(text))
                groups = [_Matches(rows, misspelt(text, ((c, c.names) for c in among.changes)))]
        return groups

    def _part(self, matches: _Matches, start: int, end: int) -> list[KnownEntity]:
        if start >= min(end, matches.total):
            return []
        changes = heapq.nsmallest(end, matches.changes, key=lambda one: one.rank)
        skipped = max(start - len(changes), 0)  # rows that come before `start` in any case
        rows = map(self.table.at, np.flatnonzero(matches.rows)[skipped:end].tolist())
        ranked = [*((_rank(one), one) for one in rows), *(one[:2] for one in changes)]
        ranked.sort(key=lambda pair: pair[0])
        return [entity for _, entity in ranked[start - skipped : end - skipped]]

    def called(self, name: str) -> list[KnownEntity]:
        """Returns two of the entities with exactly this name, or fewer if there are no more."""
        forms = whole_forms(name)
        rows = self.current & self.table.names.containing(forms)
        changes = [one for form in forms for one in self.changes.values() if form in one.names]
        return self._part(_Matches(rows, list(dict.fromkeys(changes))), 0, 2)

    def close_names(self, query: str) -> dict[str, str]:
        """Narrows the entities down to those that `close_names` could choose, and asks it."""
        if not (wanted := entity_id(query)):
            return {}
        table, words = self.table, wanted.split("-")
        longer = np.flatnonzero(self.current & table.ids.containing([wanted]))[:SUGGESTIONS]
        parts = {"-".join(words[a:b]) for a, b in combinations(range(len(words) + 1), 2)}
        shorter = np.flatnonzero(self.current & table.with_ids(parts))
        possible = [*map(table.at, [*longer, *shorter]), *table.most_like(wanted, self.current)]
        possible += (one.entity for one in self.changes.values())
        return close_names(query, {one.id: one.name for one in sorted(possible, key=_rank)})


def _rank(entity: KnownEntity) -> tuple[int, str]:
    return -entity.events, entity.id


def _typos(typed: str) -> Iterator[str]:
    """Yields patterns for what `misspelt` matches."""
    variants = {typed + ANY}
    for at in range(len(typed)):
        before, after = typed[:at], typed[at + 1 :]
        variants |= {before + after, before + ANY + after, before + ANY + typed[at:]}
        variants.add(before + after[:1] + typed[at] + after[1:])
    return (BREAK + one + BREAK for one in variants)
