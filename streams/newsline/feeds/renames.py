"""Recognises a story whose id has changed, and a new story that has the id of an earlier one.

The data for this is stored with the feed's seen items, under `story`, `alias` and `outline` keys.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct, json
from msgspec.structs import replace

from newsline.feeds.changes import digest, item_digest
from newsline.sources.likeness import Outline
from newsline.sources.shared_ids import own_id, shared_id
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
    keys = (
        key for one in items for key in (one.id, _alias_key(one), _outline_key(one), _apart(one))
    )
    return [*keys, *stories]


def earlier_ids(items: Sequence[Article], known: Mapping[str, str]) -> list[str]:
    return [_story(known[key]).article for key in _story_keys(items).values() if key in known]


def under_first_ids(items: Sequence[Article], known: Mapping[str, str]) -> Named:
    """Restores first ids. `known` has the stored values for `wanted_keys` and `earlier_ids`."""
    named, stories, taken = Named(), _story_keys(items), {item.id for item in items}
    for item in items:
        item = _under_own_id(item, known, named.notes, taken)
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


def _under_own_id(
    item: Article, known: Mapping[str, str], notes: dict[str, str], taken: set[str]
) -> Article:
    """The story that was first seen under a guid keeps it, whatever else the feed lists."""
    key, shared = _outline_key(item), shared_id(item.id)
    if key not in known:
        if item.id == shared:
            notes[key] = json.encode(Outline.of(item)).decode()
        return replace(item, id=_apart(item)) if _apart(item) in known else item
    first = json.decode(known[key], type=Outline)
    notes.setdefault(key, known[key])
    if item.id != shared:  # the feed lists several stories with this guid
        if shared in taken or (first.url, first.title) != (item.url, Outline.of(item).title):
            return item
        taken.add(shared)
    elif _apart(item) in known or first.is_other_than(item):
        return replace(item, id=_apart(item, by_url=item.url != first.url))
    notes[key] = json.encode(Outline.of(item)).decode()
    return replace(item, id=shared)


def _apart(item: Article, *, by_url: bool = True) -> str:
    if shared_id(item.id) != item.id:
        return item.id
    return own_id(item, by_url=by_url and bool(item.url))


def _outline_key(item: Article) -> str:
    return f"outline {digest(shared_id(item.id))}"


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
