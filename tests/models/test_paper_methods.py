from itertools import permutations

import pytest

from newsline_models.analysis import analyse
from newsline_models.anchoring.choice import anchor_events
from newsline_models.annotate import write_annotation
from newsline_models.methods import METHODS
from newsline_models.records import Article
from newsline_models.timeline import build_timelines

pytestmark = pytest.mark.parametrize("method", [name for name in METHODS if name != "default"])

TEXTS = {
    "a": "Varnholt Steel closed its mill on Friday.",
    "b": "Varnholt Steel closed the mill on March 7. Ida Marsh said so, and Oskar Lind said more.",
    "c": "Varnholt Steel hired Ida Marsh in 2019.",
}


def annotate(parser, method, name, text, published="2025-03-10"):
    analysis = analyse(parser.parse("", text), published)
    article = Article(id=name, text=text, published=published)
    return write_annotation(article, analysis, anchor_events(analysis, method), method)


def test_two_reports_become_one_dated_event_in_any_order(parser, method):
    annotations = [annotate(parser, method, name, text) for name, text in TEXTS.items()]
    first, *others = (build_timelines(order, method) for order in permutations(annotations))
    assert all(other == first for other in others)
    events = next(one.events for one in first if one.entity.id == "varnholt-steel")
    assert [(event.date, event.trigger, event.mention_count) for event in events] == [
        ("2019", "hired", 1),
        ("2025-03-07", "closed", 2),
    ]


def test_an_empty_article_has_no_events(parser, method):
    assert annotate(parser, method, "a", "").events == ()


def test_an_article_without_any_date_has_undated_events(parser, method):
    annotation = annotate(parser, method, "a", "Varnholt Steel closed its mill.", published=None)
    assert [event.date for event in annotation.events] == [None]
