"""Keeps different articles that have the same id from replacing each other."""

from __future__ import annotations

import re
from collections import OrderedDict
from collections.abc import Sequence

from msgspec.structs import replace

from newsline.sources.dialect import Remarks
from newsline.sources.likeness import Outline
from newsline.sources.record import MAX_LABEL_CHARACTERS, digest
from newsline_models.records import Article

REMEMBERED_IDS = 50_000
SUFFIX_CHARACTERS = 10
SUFFIX = re.compile(rf"~[0-9a-f]{{{SUFFIX_CHARACTERS}}}$")
ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?E\+\d\d")
# Excel keeps 15 digits of a number, and a float little more.
PERHAPS_ROUNDED = re.compile(r"\d{15}0+|\d\.\d+e\+\d\d")
ROUNDED = "been given a new id, as a spreadsheet has rounded the old one"
SPLIT = "been given a new id, as unrelated articles share the old one"
REPLACING = "replaced an article that has the same id but looks unrelated"


def own_id(article: Article, *, by_url: bool) -> str:
    """Returns the shared id with a hash of the address, or else of the headline and day."""
    day = (article.published or "")[:10]
    mark = digest(article.url) if by_url else digest(article.title or article.text, day)
    kept = article.id[: MAX_LABEL_CHARACTERS - SUFFIX_CHARACTERS - 1]
    return f"{kept}~{mark[:SUFFIX_CHARACTERS]}"


def shared_id(id_: str) -> str:
    return SUFFIX.sub("", id_)


def with_own_ids(group: Sequence[Article]) -> list[Article]:
    """For the items of one feed that have the same id. None keeps it, as their order changes."""
    first = Outline.of(group[0])
    # A feed lists a story once, so here a different story needs no other sign.
    if not any(_is_other_item(first, other) for other in group[1:]):
        return list(group)
    by_url = len({item.url for item in group} - {None}) == len(group)
    return [replace(item, id=own_id(item, by_url=by_url)) for item in group]


def _is_other_item(first: Outline, item: Article) -> bool:
    if first.url != item.url and (first.days_from(item) or first.has_other_text_than(item)):
        return True
    return not first.is_like(item) and first.title != Outline.of(item).title


class SharedIds:
    """For a stream of articles, in which the first keeps the id."""

    def __init__(self, remarks: Remarks) -> None:
        self._remarks = remarks
        self._latest: OrderedDict[str, Outline] = OrderedDict()
        self._shared: set[str] = set()

    def checked(self, article: Article) -> Article:
        earlier, example = self._latest.get(article.id), repr(article.id[:100])
        if ROUNDED_NUMBER.fullmatch(article.id):
            self._remarks.add(ROUNDED, example)
            article = self._apart(article, by_url=False)
        elif earlier and self._is_other(earlier, article):
            self._remarks.add(SPLIT, example)
            self._shared.add(article.id)
            self._latest.move_to_end(article.id)
            by_url = bool(article.url) and article.url != earlier.url
            article = self._apart(article, by_url=by_url)
        elif (
            earlier
            and not article.updated
            and not earlier.is_like(article)
            and earlier != Outline.of(article)
        ):
            self._remarks.add(REPLACING, example)
        self._latest[article.id] = Outline.of(article)
        if len(self._latest) > REMEMBERED_IDS:
            self._shared.discard(self._latest.popitem(last=False)[0])
        return article

    def _apart(self, article: Article, *, by_url: bool) -> Article:
        """Several stories of one day may have one headline, such as "Market update"."""
        id_ = own_id(article, by_url=by_url)
        if (
            not by_url
            and (earlier := self._latest.get(id_))
            and earlier.has_other_text_than(article)
        ):
            id_ = own_id(replace(article, title=""), by_url=False)
        return replace(article, id=id_)

    def _is_other(self, earlier: Outline, article: Article) -> bool:
        if article.id in self._shared or PERHAPS_ROUNDED.fullmatch(article.id):
            now = Outline.of(article)  # such an id says nothing, so some likeness is not enough
            is_new = now.title != earlier.title and (now.lead != earlier.lead or not now.lead)
            return is_new or earlier.has_other_text_than(article)
        return earlier.is_other_than(article)
