from itertools import permutations

import pytest

from newsline.methods import load_method
from newsline_models.method import METHODS
from newsline_models.records import Article

pytestmark = pytest.mark.parametrize("method", [name for name in METHODS if name != "default"])

TEXTS = {
    "a": "Varnholt Steel closed its mill on Friday.",
    "b": "Varnholt Steel closed the mill on March 7. Ida Marsh said so, and Oskar Lind said more.",
    "c": "Varnholt Steel hired Ida Marsh in 2019.",
}


def annotate(parser, method, name, text, published="2025-03-10"):
    document = parser.parse("", text)
    article = Article(id=name, text=text, published=published)
    return load_method(method).annotator.annotate_parsed(article, document)


def test_two_reports_become_one_dated_event_in_any_order(parser, method):
    annotations = [annotate(parser, method, name, text) for name, text in TEXTS.items()]
    first, *others = (load_method(method).timelines(order) for order in permutations(annotations))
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
