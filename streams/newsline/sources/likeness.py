"""Tells a revision of an article from another article that has been given the same id."""

from __future__ import annotations

import re

from msgspec import Struct

from newsline_models.records import Article, local_day

WORD = re.compile(r"\w{3,}")
COMMON = frozenset(
    {"about", "after", "all", "and", "are", "been", "but", "for", "from", "had", "has", "have"}
    | {"her", "his", "its", "new", "not", "over", "said", "says", "that", "the", "their", "they"}
    | {"this", "was", "were", "which", "who", "will", "with", "would", "corp", "inc", "ltd"}
)
TITLE_CHARACTERS, LEAD_CHARACTERS = 150, 200
NAME = re.compile(r"\b[A-Z]\w+")
RECURRING_DAYS = 7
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
        return _is_kept(self.title, article.title, least) or _is_kept(
            self.lead, article.text, least
        )

    def has_other_text_than(self, article: Article) -> bool:
        return bool(self.lead) and not _is_kept(self.lead, article.text, SAME_SHARE)

    def is_other_than(self, article: Article) -> bool:
        """Whether the article is surely not a revision. A text alone may be rewritten whole."""
        has_other_url = bool(self.url and article.url and self.url != article.url)
        days = self.days_from(article)
        if has_other_url and days >= RECURRING_DAYS:  # such as each quarter's dividend
            return True
        if not (self.title and article.title) or article.title.startswith(self.title):
            return False
        if not has_other_url and self.published and self.published == article.published:
            names = set(NAME.findall(f"{self.title} {self.lead}"))
            if article.updated or content_words(" ".join(names)) & content_words(article.text):
                return False
        is_page = article.id == article.url
        return bool(has_other_url or days or is_page) and not self.is_like(article)

    def days_from(self, article: Article) -> int:
        first, second = local_day(self.published), local_day(article.published)
        return abs((first - second).days) if first and second else 0


def _is_kept(old: str, new: str, least_share: float) -> bool:
    words = content_words(old)
    return len(words & content_words(new)) > least_share * len(words)


def content_words(text: str) -> set[str]:
    return set(WORD.findall(text.lower())) - COMMON
