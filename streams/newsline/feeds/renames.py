"""Recognises a story whose id has changed, as happens when a feed derives ids from headlines.

The data for this is stored with the feed's seen items, under `story ...` and `alias ...` keys.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.feeds.changes import digest, item_digest
from newsline_models.records import Article

MIN_WORDS = 8  # a short text such as "Read more on our site" does not identify a story
MIN_SHARED_TITLE = 1 / 3
WORD = re.compile(r"\w+")


class _Story(Struct, frozen=True, array_like=True):
    article: str
    title: str
    digest: str


@dataclass
class Named:
    """`items` have the ids that they were first sent under. The caller must store `notes`."""

    items: list[Article] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    only_renamed: set[str] = field(default_factory=set)


def wanted_keys(items: Sequence[Article]) -> list[str]:
    stories = _story_keys(items).values()
    return [*(item.id for item in items), *(_alias_key(item) for item in items), *stories]


def earlier_ids(items: Sequence[Article], known: Mapping[str, str]) -> list[str]:
    return [_story(known[key]).article for key in _story_keys(items).values() if key in known]


def under_first_ids(items: Sequence[Article], known: Mapping[str, str]) -> Named:
    """Restores first ids. `known` has the stored values for `wanted_keys` and `earlier_ids`."""
    named, stories, taken = Named(), _story_keys(items), {item.id for item in items}
    for item in items:
        key, first, story = stories.get(item.id), known.get(_alias_key(item)), None
        if first is None and item.id not in known and key and key in known:
            story = _story(known[key])
            first = story.article if _titles_overlap(story.title, item.title) else None
        if first and first not in taken:
            taken.add(first)
            named.notes[_alias_key(item)] = first
            if story and known.get(first) == story.digest:
                named.only_renamed.add(first)
            item = replace(item, id=first)
        if key:
            named.notes[key] = json.encode(_Story(item.id, item.title, item_digest(item))).decode()
        named.items.append(item)
    return named


def _story(note: str) -> _Story:
    return json.decode(note, type=_Story)


def _alias_key(item: Article) -> str:
    return f"alias {digest(item.id)}"


def _story_keys(items: Sequence[Article]) -> dict[str, str]:
    """Returns a key, by id, for each item with a time of day and a unique, long enough text."""
    texts = Counter(item.text for item in items)
    return {
        item.id: f"story {digest(item.text, item.published)}"
        for item in items
        if "T" in (item.published or "")
        and texts[item.text] == 1
        and len(item.text.split(maxsplit=MIN_WORDS)) >= MIN_WORDS
    }


def _titles_overlap(one: str, other: str) -> bool:
    first, second = (set(WORD.findall(title.lower())) for title in (one, other))
    return len(first & second) >= MIN_SHARED_TITLE * max(len(first), len(second))
