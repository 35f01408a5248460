from itertools import permutations

import numpy as np
import pytest

from newsline.methods import load_method
from newsline_models.baselines.navarro_saquete.distributional import (
    BLOCK,
    argument_stems,
    synonym_and_topic_links,
    topic_links,
)
from newsline_models.baselines.navarro_saquete.topic_space import TopicSpace
from newsline_models.components import components
from newsline_models.records import ArticleMentions, Entity, EventMention, Signature, SourcedMention

# Cosines: mill-plant 0.94, plant-works 0.94, mill-works 0.77, mill-bank 0.
ROWS = {"mill": [100, 0, 0], "plant": [94, 34, 0], "works": [77, 64, 0], "bank": [0, 0, 100]}
SPACE = TopicSpace(list(ROWS), np.array(list(ROWS.values()), np.uint8))


def grouped(links, *mentions):
    signatures = [Signature(lemma=one.split()[0], words=tuple(one.split()[1:])) for one in mentions]
    return components(len(signatures), links(signatures, SPACE))


def sourced(article, lemma, start=0):
    mention = EventMention(
        key=f"{lemma}#{start}",
        field="text",
        start=start,
        trigger=lemma,
        sentence=lemma,
        offset=0,
        date="2025-03-07",
        date_basis="stated",
        date_text=None,
        status="happened",
        category="occurrence",
        role="agent",
        summary=lemma,
        salience=0.5,
        signature=Signature(lemma=lemma),
    )
    facts = dict.fromkeys(["url", "source", "published"]) | {"title": "", "sketch": b""}
    report = ArticleMentions(entity=Entity(id="x", name="X"), article=article, mentions=(), **facts)
    return SourcedMention(report, mention)


def matched(mentions, method):
    return components(len(mentions), load_method(method).matcher.links(mentions))


def test_only_the_second_lexical_variant_joins_synonyms():
    mentions = [
        sourced("a", "buy"),
        sourced("b", "purchase"),
        sourced("c", "buy"),
        sourced("d", "resign"),
    ]
    assert matched(mentions, "tc+lcv1") == [[0, 2], [1], [3]]
    assert matched(mentions, "tc+lcv2") == [[0, 1, 2], [3]]


def test_topics_can_join_different_triggers_and_separate_equal_ones():
    assert grouped(topic_links, "close mill", "idle plant", "close bank") == [[0, 1], [2]]


def test_topic_links_are_transitive():
    assert grouped(topic_links, "close mill", "close works") == [[0], [1]]
    assert grouped(topic_links, "close mill", "close works", "close plant") == [[0, 1, 2]]


def test_argument_vectors_are_summed():
    mentions = "buy bank mill", "buy bank plant", "buy bank"
    assert grouped(topic_links, *mentions) == [[0, 1], [2]]


def test_unknown_words_link_only_if_identical_and_empty_signatures_never_link():
    mentions = "buy quux", "buy quux", "buy zork", "buy", "buy"
    assert grouped(topic_links, *mentions) == [[0, 1], [2], [3], [4]]
    assert grouped(topic_links, "buy") == [[0]]


def test_links_reach_across_the_blocks_of_a_large_cluster():
    fillers = [f"buy unknown{number}" for number in range(BLOCK)]
    groups = grouped(topic_links, "close bank", *fillers, "a mill", "b plant", "c bank bank")
    assert [g for g in groups if len(g) > 1] == [[0, BLOCK + 3], [BLOCK + 1, BLOCK + 2]]


def test_the_combination_needs_both_synonyms_and_topics(models):
    mentions = "buy mill", "purchase plant", "buy bank", "resign mill"

    def links(signatures, space):
        return synonym_and_topic_links(signatures, models.lexicon, space)

    assert grouped(links, *mentions) == [[0, 1], [2], [3]]


def test_a_reported_clause_is_an_argument_and_a_noun_stands_for_itself(parser):
    text = "The owner said that the mills had closed after the strike."
    word = {word.text: word for word in parser.parse("", text).words}
    stems = argument_stems(word["said"], [("agent", word["owner"])])
    assert stems == ("close", "mill", "owner", "strike")
    assert argument_stems(word["strike"], [("agent", word["owner"])]) == ("strike",)


@pytest.mark.parametrize("method", ["binary", "alignment"])
def test_one_stem_is_one_event_within_and_across_articles(method):
    mentions = [sourced("a", "resign"), sourced("a", "resignation", 9), sourced("b", "resign")]
    assert matched([*mentions, sourced("b", "quit", 9)], method) == [[0, 1, 2], [3]]


def test_two_statements_in_one_article_stay_apart_in_any_order():
    for mentions in permutations(
        [sourced("a", "say"), sourced("a", "say", 9), sourced("b", "say", 5)]
    ):
        groups = matched(mentions, "binary")
        starts = sorted(sorted(mentions[number][1].start for number in group) for group in groups)
        assert starts == [[0, 5], [9]]
