"""Makes sure that what a user sends now is not outranked by a record that is dated ahead."""

from __future__ import annotations

import time
from contextlib import suppress
from datetime import timedelta

from newsline.delivery.replacing import unrelated_title
from newsline.errors import ServerError
from newsline.formats.revisions import Registers, revision_of, updated_of
from newsline.store.articles import ArticleState, read_article_states
from newsline.store.connection import Store
from newsline_models.errors import InputError
from newsline_models.records import EPOCH, Article, utc_text


class Precedence:
    """Sending needs only Kafka, so without Redis this checks nothing."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self._last: ArticleState | None = None

    def unrelated_title(self, article: Article) -> str | None:
        """Returns the title of what the article just checked replaces, if that looks unrelated."""
        with suppress(ServerError):
            if self._store and self._last and self._last.article == article.id:
                return unrelated_title(self._store, self._last, article)
        return None

    def of_retraction(self, article_id: str) -> int:
        """Returns the timestamp, in milliseconds, that the record must exceed."""
        return self._registers(article_id).entered_at

    def of_article(self, article: Article) -> int:
        """Likewise. Raises InputError if a stored `updated` in the future would still win."""
        stored = self._registers(article.id)
        updated, own = updated_of(stored.revision), updated_of(revision_of(article, 0))
        if updated is not None and updated > time.time() * 1e6 and (own is None or own < updated):
            raise InputError(
                f"article {article.id!r} has a revision whose `updated` is in the future, "
                f"{utc_text(EPOCH + timedelta(microseconds=updated))}, so this one would be "
                "ignored. Give it that `updated`, or retract the article and use another id"
            )
        return stored.entered_at

    def _registers(self, article_id: str) -> Registers:
        if self._store is not None:
            try:
                self._last = read_article_states(self._store, [article_id])[article_id]
                return self._last.registers
            except ServerError:
                self._store = None  # or every further article would wait for it too
        return Registers()
