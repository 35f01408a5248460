"""Tells a revision of an article from another article that has been given the same id."""

from __future__ import annotations

import re

from msgspec import Struct

from newsline_models.records import Article

WORD = re.compile(r"\w{3,}")
COMMON = frozenset(
    {"about", "after", "all", "and", "are", "been", "but", "for", "from", "had", "has", "have"}
    | {"her", "his", "its", "new", "not", "over", "said", "says", "that", "the", "their", "they"}
    | {"this", "was", "were", "which", "who", "will", "with", "would", "corp", "inc", "ltd"}
)
TITLE_CHARACTERS, LEAD_CHARACTERS = 150, 200
SAME_SHARE = 0.5
SAME_PAGE_SHARE = 0.25  # a developing story is rewritten heavily at one address


class Outline(Struct, frozen=True, array_like=True, gc=False):
    """Enough of an article to know its revisions by."""

    title: str
    lead: str
    url: str | None
    published: str | None

    @classmethod
    def of(cls, article: Article) -> Outline:
        title, lead = article.title[:TITLE_CHARACTERS], article.text[:LEAD_CHARACTERS]
        return cls(title, lead, article.url, article.published)

    def is_like(self, article: Article) -> bool:
        """Whether much of the title, or of the first lines, is still there."""
        least = SAME_PAGE_SHARE if self.url and self.url == article.url else SAME_SHARE
        title, lead = content_words(self.title), content_words(self.lead)
        if title and len(title & content_words(article.title)) > least * len(title):
            return True
        return bool(lead) and len(lead & content_words(article.text)) > least * len(lead)

    def is_other_than(self, article: Article) -> bool:
        """Whether the article is surely not a revision. A text alone may be rewritten whole."""
        has_other_title = self.title and article.title and not article.title.startswith(self.title)
        has_other_url = self.url and article.url and self.url != article.url
        has_other_day = (
            self.published and article.published and self.published[:10] != article.published[:10]
        )
        is_page = article.id == article.url
        is_revised = article.updated and article.published == self.published and not has_other_url
        return bool(
            has_other_title
            and (has_other_url or has_other_day or is_page)
            and not is_revised
            and not self.is_like(article)
        )


def content_words(text: str) -> set[str]:
    return set(WORD.findall(text.lower())) - COMMON
