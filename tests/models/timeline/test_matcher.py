import random
from types import SimpleNamespace as Namespace

import msgspec
import numpy as np
import pytest

from newsline.methods import load_method
from newsline_models.annotate.english.analyser import analyse
from newsline_models.annotate.english.anchoring import anchor
from newsline_models.annotate.english.signature import signature as default_signature
from newsline_models.components import components
from newsline_models.records import Article
from newsline_models.timeline.matching.actions import Meanings
from newsline_models.timeline.matching.classifier import columns
from newsline_models.timeline.matching.evidence import compare_pairs

# A star marks the trigger.
ONE_EVENT = [
    (
        "Varnholt Steel *closed its coastal mill on Friday.",
        "Varnholt Steel *shut the mill on Friday, idling 400 workers.",
    ),
    (
        "Varnholt Steel *closed its coastal mill on Friday.",
        "Unions condemned Varnholt Steel's *closure of the mill.",
    ),
    (
        "Varnholt Steel *closed its coastal mill on Friday.",
        "Varnholt Steel *shut down its plant on the coast, the company said.",
    ),
    (
        "Varnholt Steel *closed its coastal mill on Friday.",
        "Varnholt Steel shut its mill on Friday. The *closure will cost 400 jobs.",
    ),
    (
        "Orsk Bank *bought Lumen Pay for $2 billion.",
        "Orsk Bank has *acquired the payments firm Lumen Pay, it said on Monday.",
    ),
    (
        "Orsk Bank *bought Lumen Pay for $2 billion.",
        "Analysts welcomed Orsk Bank's *acquisition of Lumen Pay.",
    ),
    (
        "Ida Marsh *resigned as chief executive of Orsk Bank.",
        "Ida Marsh *stepped down on Monday after six years at Orsk Bank.",
    ),
    (
        "Ida Marsh *died on Monday at her home, aged 81.",
        "Colleagues mourned the *death of Ida Marsh.",
    ),
    (
        "Norlund Air *ordered 20 jets from Kestrel Aero.",
        "Norlund Air placed an *order for 20 Kestrel Aero jets.",
    ),
    (
        "Orsk Bank *said that profits would fall next year.",
        "Profits will fall next year, Orsk Bank *said in a statement.",
    ),
    ("Varnholt Steel *cut 400 jobs.", "Varnholt Steel *laid off 400 workers."),
    (
        "The Dow *fell 300 points on Monday.",
        "The Dow *dropped 2.5 percent on Monday as banks slumped.",
    ),
    ("Orsk Bank *sued Lumen Pay over patents.", "Orsk Bank filed a *lawsuit against Lumen Pay."),
    ("Orsk Bank *opened a branch in Leeds.", "Orsk Bank has *opened its first Leeds branch."),
    (
        "Orsk Bank *reported a quarterly loss of $3 million.",
        "Orsk Bank *posted a $3 million loss for the quarter.",
    ),
]
TWO_EVENTS = [
    ("Orsk Bank *opened a branch in Leeds.", "Orsk Bank *opened an inquiry."),
    ("Orsk Bank *opened a branch in Leeds.", "Orsk Bank *opened a branch in Madrid."),
    ("Orsk Bank *bought Lumen Pay.", "Orsk Bank *bought Tarn Insurance."),
    (
        "Orsk Bank *bought Lumen Pay for $2 billion on Monday.",
        "Orsk Bank *acquired Tarn Insurance for $2 billion on Monday.",
    ),
    ("Orsk Bank *bought Lumen Pay.", "Orsk Bank *sold Lumen Pay."),
    ("Shares of Orsk Bank *rose 3 percent.", "Shares of Orsk Bank *fell 3 percent."),
    ("Orsk Bank *said that profits would fall.", "Orsk Bank *said it had hired a new auditor."),
    ("Ida Marsh *said the mill was old.", "Ida Marsh *said the mill would be sold to a rival."),
    ("Varnholt Steel *closed its coastal mill.", "Varnholt Steel *closed a deal with Orsk Bank."),
    ("Varnholt Steel *closed its coastal mill.", "Varnholt Steel *sold its coastal mill."),
    ("Orsk Bank *sued Lumen Pay.", "Lumen Pay *sued Orsk Bank."),
    (
        "Norlund Air *ordered 20 jets from Kestrel Aero.",
        "Tarn Airways *ordered 5 jets from Kestrel Aero.",
    ),
    ("Orsk Bank *hired Ida Marsh.", "Orsk Bank *hired Tom Reed."),
    ("Kestrel Aero *launched the K100.", "Kestrel Aero *launched the K200."),
    (
        "Kestrel Aero *delivered a jet to Norlund Air.",
        "Kestrel Aero *delivered a jet to Tarn Airways.",
    ),
    ("Orsk Bank *cut 400 jobs.", "Orsk Bank *cut its profit forecast."),
    (
        "Orsk Bank *opened a branch in Leeds and opened an inquiry.",
        "Orsk Bank opened a branch in Leeds and *opened an inquiry.",
    ),
]


def signature(parser, marked):
    analysis = analyse(
        parser.parse("", marked.replace("*", "")), "2025-03-07", {("text", marked.index("*"))}
    )
    [(trigger, arguments)] = anchor(analysis).arguments.items()
    return default_signature(trigger, arguments, analysis)


def meanings():
    models = load_method().annotator.models
    return Meanings(models.lexicon, models.vectors)


def groups(signatures):
    found = components(len(signatures), load_method().matcher.signature_links(signatures))
    return {frozenset(signatures[number] for number in group) for group in found}


def events(parser, *articles):
    annotations = []
    for number, (title, text) in enumerate(articles):
        article = Article(id=str(number), title=title, text=text, published="2025-03-07")
        document = parser.parse(title, text)
        annotations.append(load_method().annotator.annotate_parsed(article, document))
    timelines = {t.entity.id: t for t in load_method().timelines(annotations)}
    return [[m.trigger for m in event.mentions] for event in timelines["varnholt-steel"].events]


@pytest.fixture(scope="module")
def signatures(parser):
    texts = sorted({text for pair in ONE_EVENT + TWO_EVENTS for text in pair})
    return [signature(parser, text) for text in texts]


@pytest.mark.parametrize("pair", ONE_EVENT)
def test_two_mentions_of_one_event_merge(parser, pair):
    assert len(groups([signature(parser, text) for text in pair])) == 1


@pytest.mark.parametrize("pair", TWO_EVENTS)
def test_similar_events_on_one_day_stay_apart(parser, pair):
    assert len(groups([signature(parser, text) for text in pair])) == 2


def test_a_headline_merges_with_its_lead_sentence(parser):
    article = ("Varnholt Steel shuts coastal mill", "Varnholt Steel closed its coastal mill today.")
    assert events(parser, article) == [["shuts", "closed"]]


def test_a_syndicated_copy_adds_mentions_and_no_events(parser):
    text = (
        "Varnholt Steel closed its coastal mill today. Varnholt Steel said that demand was weak. "
        "Varnholt Steel hired a new auditor."
    )
    alone = events(parser, ("", text))
    copied = events(parser, ("", text), ("", f"LEEDS (Wire) - {text} More news is on our site."))
    assert len(alone) == 3
    assert copied == [2 * event for event in alone]


def test_a_pairs_evidence_is_the_same_in_either_order_and_in_any_batch(signatures):
    pairs = 0
    for one, two, evidence in compare_pairs(signatures, meanings()):
        for a, b, expected in zip(one, two, columns(evidence), strict=True):
            [(_, _, alone)] = compare_pairs([signatures[b], signatures[a]], meanings())
            assert np.array_equal(columns(alone)[0], expected)
            pairs += 1
    assert pairs > len(signatures)


def test_groups_do_not_depend_on_order(signatures):
    chance = random.Random(0)
    for _ in range(20):
        bucket = chance.sample(signatures, len(signatures) - 6)
        assert groups(bucket) == groups(sorted(bucket, key=lambda one: one.vector))


def test_a_start_index_skips_only_pairs_of_earlier_mentions(signatures):
    distinct = list(dict.fromkeys(signatures))
    every = {frozenset(link) for link in load_method().matcher.signature_links(distinct)}
    assert every
    for start in range(len(distinct) + 1):
        later = {frozenset(link) for link in load_method().matcher.signature_links(distinct, start)}
        assert later == {link for link in every if max(link) >= start}


def test_a_signature_does_not_grow_with_its_sentence(parser):
    towns = ", ".join(f"the mill in town {number}" for number in range(60))
    assert len(msgspec.msgpack.encode(signature(parser, f"Orsk Bank *closed {towns}."))) < 150


@pytest.mark.parametrize("few", [0, 1000])
def test_buckets_matched_together_are_grouped_as_each_is_alone(signatures, monkeypatch, few):
    chance, matcher = random.Random(0), load_method().matcher
    buckets = [chance.sample(signatures, size) for size in (12, 0, 1, len(signatures), 12)]
    expected, start = [], 0
    for bucket in buckets:
        own = components(len(bucket), matcher.signature_links(bucket))
        expected += [[start + number for number in group] for group in own]
        start += len(bucket)
    monkeypatch.setattr("newsline_models.timeline.matching.evidence.FEW_MENTIONS", few)
    sourced = [[Namespace(mention=Namespace(signature=one)) for one in own] for own in buckets]
    assert components(start, matcher.links_within(sourced)) == expected
