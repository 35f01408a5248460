"""Clusters items by connected components, so the result does not depend on arrival order."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator


def components(size: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Groups 0..size-1 by the links. Groups, and the members of each, are in ascending order."""
    parent = list(range(size))

    def root(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for a, b in links:
        parent[root(a)] = root(b)
    groups: dict[int, list[int]] = {}
    for node in range(size):
        groups.setdefault(root(node), []).append(node)
    return list(groups.values())


def links_by_key(keys: Iterable[Iterable[Hashable]]) -> Iterator[tuple[int, int]]:
    """Links each item to the first item that has each of its keys."""
    first: dict[Hashable, int] = {}
    for number, own in enumerate(keys):
        for key in own:
            if first.setdefault(key, number) != number:
                yield first[key], number
