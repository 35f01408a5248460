"""Notices that an article would replace a stored one that looks unrelated."""

from __future__ import annotations

from newsline.formats.revisions import has_content_of
from newsline.sources.likeness import Outline
from newsline.store.articles import ArticleState
from newsline.store.buckets import read_buckets
from newsline.store.connection import Store
from newsline.store.timelines import read_entity_states
from newsline_models.records import Article


def unrelated_title(store: Store, stored: ArticleState, article: Article) -> str | None:
    """Redis has only the title and the sentences with events, so those are compared."""
    if not stored.registers.visible or has_content_of(stored.registers.revision, article):
        return None
    states = read_entity_states(store, dict.fromkeys(stored.entities[:3], (article.id,)))
    entries = {entity: state.entries.get(article.id) for entity, state in states.items()}
    wanted = {entity: entry.buckets[:1] for entity, entry in entries.items() if entry}
    buckets = (one for own in read_buckets(store, wanted).values() for one in own.values())
    reports = [one for bucket in buckets for one in bucket.reports if one.article == article.id]
    if not reports:
        return None
    sentences = " ".join(mention.sentence for one in reports for mention in one.mentions)
    outline = Outline(reports[0].title, sentences, reports[0].url, reports[0].published)
    return outline.title if outline.is_other_than(article) else None
