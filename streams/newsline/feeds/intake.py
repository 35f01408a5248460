"""Sends the new and changed items from one poll of a feed."""

from __future__ import annotations

import asyncio
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from newsline.feeds import changes, renames
from newsline.feeds.backend import Backend
from newsline.feeds.pages import Pages
from newsline.outbound.errors import FetchError, Unavailable
from newsline.outbound.urls import shown
from newsline.sources.feed import is_own_site
from newsline.store import feed_items
from newsline.store.feed_items import History, Sent
from newsline.store.feeds import FeedState, Lease
from newsline_models.errors import InputError
from newsline_models.records import Article

ARTICLES_AT_ONCE = 200
PAGES_AT_ONCE = 4  # below the per-host limit, so that the host's other feeds can be polled
MAX_NOTE_CHARACTERS = 400
POSITION = re.compile(r"^item \d+: ")


class Intake:
    """`state` accumulates the counts. `unfinished` is set if an item is left for the next poll."""

    def __init__(
        self,
        backend: Backend,
        lease: Lease,
        state: FeedState,
        pages: Pages | None,
        trusted_host: str | None,
        host: str,
    ) -> None:
        self.state = state
        self.unfinished = False
        self._backend = backend
        self._lease = lease
        self._pages = pages
        self._trusted_host = trusted_host
        self._host = host
        self._digests: dict[str, str] = {}
        self._seen: dict[str, str] = {}

    async def take(self, found: Sequence[Article | InputError]) -> None:
        articles, refusals = _split_refusals(found)
        self.state = replace(self.state, all_refused=bool(refusals) and not articles)
        named = await self._with_first_ids(articles)
        items = named.items
        self._digests = await asyncio.to_thread(
            lambda: {i.id: changes.item_digest(i) for i in items}
        )
        self._digests |= named.notes | dict.fromkeys(refusals, "refused")
        await self._backend.ask(feed_items.sight, self._lease, list(self._digests))
        self._seen = await self._recall(list(self._digests))
        fresh = {key for key, digest in self._digests.items() if self._seen.get(key) != digest}
        self._count([reason for key, reason in refusals.items() if key in fresh])
        if unsent := fresh & {*refusals, *named.notes, *named.only_renamed}:
            await self._confirm(list(unsent), {})
            fresh -= unsent
        links = Counter(item.url for item in items)
        whole: list[Article] = []
        teasers: list[Article] = []
        for item in items:
            if item.id in fresh:
                # If several items link to one page, that page is not the full text of any.
                has_page = self._pages and item.partial and item.url and links[item.url] == 1
                (teasers if has_page else whole).append(item)
        for batch in _batches(whole, ARTICLES_AT_ONCE):
            await self._send(batch)
        for batch in _batches(teasers, PAGES_AT_ONCE):
            completed = await self._completed(batch)
            # Posts go first: once its item is confirmed, a page is not fetched again.
            await self._send_posts([post for _, *posts in completed for post in posts])
            await self._send([article for article, *_ in completed])

    async def _send_posts(self, posts: Sequence[Article]) -> None:
        """Records a live blog's posts as items of the feed, so that each is sent once."""
        if not posts:
            return
        self._digests |= {post.id: changes.item_digest(post) for post in posts}
        await self._backend.ask(feed_items.sight, self._lease, list(self._digests))
        self._seen |= await self._recall([post.id for post in posts])
        fresh = [post for post in posts if self._seen.get(post.id) != self._digests[post.id]]
        for batch in _batches(fresh, ARTICLES_AT_ONCE):
            await self._send(batch)

    async def _recall(self, keys: Sequence[str]) -> dict[str, str]:
        return await self._backend.ask(feed_items.recall, self._lease.feed.id, keys)

    async def _with_first_ids(self, items: Sequence[Article]) -> renames.Named:
        known = await self._recall(await asyncio.to_thread(renames.wanted_keys, items))
        known |= await self._recall(await asyncio.to_thread(renames.earlier_ids, items, known))
        return await asyncio.to_thread(renames.under_first_ids, items, known)

    def _count(self, refusals: Sequence[str]) -> None:
        if refusals:
            self.state = replace(
                self.state,
                refused=self.state.refused + len(refusals),
                last_refusal=refusals[0][:MAX_NOTE_CHARACTERS],
            )

    async def _completed(self, teasers: Sequence[Article]) -> list[list[Article]]:
        histories = await self._backend.ask(feed_items.histories, [one.id for one in teasers])
        done = await asyncio.gather(*(self._complete(one, histories[one.id]) for one in teasers))
        return [articles for articles in done if articles]

    async def _complete(self, teaser: Article, history: History) -> list[Article]:
        if self._pages is None or self._is_echo(teaser, history, page_may_follow=True):
            return [teaser]
        try:
            return await self._pages.completed(teaser, self._trusted_host)
        except FetchError as error:
            note = f"{shown(teaser.url or '')[:200]}: {error}"[:MAX_NOTE_CHARACTERS]
            self.state = replace(self.state, last_page_error=note)
            has_better = changes.is_downgrade(teaser, history, self._lease.feed.id)
            if has_better and isinstance(error, Unavailable):
                self.unfinished = True  # retry later: a teaser cannot replace the full text
                return []
            return [teaser]

    def _is_echo(self, item: Article, history: History, *, page_may_follow: bool = False) -> bool:
        if page_may_follow:
            item = replace(item, partial=False)
        if history.sent and history.sent.foreign and is_own_site(item.id, self._host):
            return False  # whoever was first, the site's own feed decides
        first_sight = item.id not in self._seen
        return changes.is_echo(item, history, self._lease.feed.id, first_sight=first_sight)

    async def _send(self, articles: Sequence[Article]) -> None:
        ids = [article.id for article in articles]
        while ids:
            histories = await self._backend.ask(feed_items.histories, ids)
            revisions = await asyncio.to_thread(self._revisions, articles, histories)
            notes = {article.id: note for article, note in revisions}
            if notes:
                ask = self._backend.ask
                if not await ask(feed_items.announce, self._lease, self.state, histories, notes):
                    continue
                await self._backend.send([article for article, _ in revisions])
                self.state = replace(
                    self.state,
                    sent=self.state.sent + len(notes),
                    teasers=self.state.teasers + sum(note.partial for note in notes.values()),
                )
            await self._confirm(ids, notes)
            return

    def _revisions(
        self, articles: Sequence[Article], histories: Mapping[str, History]
    ) -> list[tuple[Article, Sent]]:
        """An id comes from what a feed says of itself, so only the site's host proves a claim."""
        revisions, feed = [], self._lease.feed.id
        for article in articles:
            history, is_foreign = histories[article.id], not is_own_site(article.id, self._host)
            if history.retracted or self._is_echo(article, history):
                continue
            if is_foreign and changes.is_claim(article, history, feed):
                self._count([f"the article {article.id[:200]!r} belongs to another feed or source"])
            elif revision := changes.revision(article, history, feed, time.time()):
                revisions.append((revision[0], replace(revision[1], foreign=is_foreign)))
        return revisions

    async def _confirm(self, keys: Sequence[str], notes: Mapping[str, Sent]) -> None:
        digests = {key: self._digests[key] for key in keys}
        await self._backend.ask(feed_items.confirm, self._lease, self.state, digests, notes)


def _split_refusals(found: Sequence[Article | InputError]) -> tuple[list[Article], dict[str, str]]:
    """Returns the articles, and the refusal reasons under stable keys, so each counts once."""
    articles: dict[str, Article] = {}
    refusals = {}
    for item in found:
        if isinstance(item, InputError):
            reason = POSITION.sub("", str(item))  # the item number changes as new items arrive
            refusals[f"refused {changes.digest(reason)}"] = reason
        else:
            articles.setdefault(item.id, item)  # feeds put the newest version first
    return list(articles.values()), refusals


def _batches(items: Sequence[Article], size: int) -> Iterator[Sequence[Article]]:
    return (items[start : start + size] for start in range(0, len(items), size))
