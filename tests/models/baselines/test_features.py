from datetime import date

from newsline_models.baselines.cornegruta_vlachos.features import (
    entity_features,
    shared_entity_features,
    shared_time_features,
    time_features,
)

PUBLISHED = date(2025, 3, 10)


def words(parser, text):
    return {word.text: word for word in parser.parse("", text).words}


def test_an_entity_is_described_by_distance_and_dependency_path(parser):
    word = words(parser, "Marsh opened the mill and hired workers.")
    features = entity_features(word["hired"], word["Marsh"])
    assert {"path <conj>nsubj", "last arc >nsubj", "arcs<=2", "tokens<=8"} <= set(features)
    assert not {"arcs<=1", "tokens<=4"} & set(features)


def test_a_time_is_described_by_distance_side_and_path(parser):
    word = words(parser, "The mill closed on Friday. Workers protested.")
    own = time_features(word["closed"], word["Friday"], "2025-03-07", PUBLISHED)
    earlier = time_features(word["protested"], word["Friday"], "2025-03-07", PUBLISHED)
    assert {"sentences<=0", "tokens<=2", "after event", "path >prep>pobj"} <= set(own)
    assert {"sentences<=1", "before event"} <= set(earlier)
    assert not any(feature.startswith(("path", "sentences<=0")) for feature in earlier)


def test_a_timestamp_is_future_incomplete_or_undefined(parser):
    event = words(parser, "The mill closed.")["closed"]

    def of(timestamp):
        return set(time_features(event, None, timestamp, PUBLISHED)) - {"bias", "creation time"}

    assert of("2025-03-10") == set()
    assert of("2025-03-11") == {"future"}
    assert of("2025-03") == {"incomplete"}
    assert of("2026") == {"future", "incomplete"}
    assert of(None) == {"undefined"}


def test_subsequent_events_are_compared_by_stem_sentence_and_communication(parser):
    word = words(parser, "Marsh said it and closed the mill. She admitted that it closes often.")
    assert shared_entity_features(word["said"], word["closed"]) == ("shared, same sentence",)
    assert shared_entity_features(word["said"], word["admitted"]) == ("shared, communication",)
    assert shared_entity_features(word["closed"], word["closes"]) == ("shared, same stem",)
    assert shared_time_features(word["closed"], word["admitted"]) == ("shared",)
