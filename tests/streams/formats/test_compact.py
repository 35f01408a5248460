"""A bucket comes back from its compact form as it was, however wrong the guesses are."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import newsline
from newsline.formats.compact.buckets import decode_bucket, decode_clusters, encode_bucket
from newsline.formats.compact.clusters import CompactCluster
from newsline.formats.compact.mentions import CompactReport
from newsline.methods import load_method
from newsline_models.link import Watchlist
from newsline_models.timeline import Bucket, by_bucket, cluster_bucket
from streams.retellings import article, random_telling
from streams.stories import IDS, random_article

WHOLE = st.integers(-(2**31), 2**31)
SCORE = st.floats(allow_nan=False)
TEXT = st.text(max_size=12)
TIME = st.sampled_from([None, "", "2025", "0001-01-01", "9999-12-31", "2025-02-30", "2025-W10-1"])


def buckets_of(annotations):
    method = load_method()
    reports = list(method.link(annotations, Watchlist(())))
    for entity in {one.entity.id for one in reports}:
        for name, own in by_bucket(one for one in reports if one.entity.id == entity).items():
            yield name, Bucket(own, cluster_bucket(name, own, method.matcher))


@pytest.fixture(scope="module")
def invented():
    random = Random(0)
    news = [newsline.annotate(random_article(random, id_)) for id_ in IDS * 3]
    news = [replace(one, article=f"{one.article}{n}") for n, one in enumerate(news)]
    news += [article(f"t{n}", "2025-03-05", random_telling(random)) for n in range(30)]
    return list(buckets_of(news))


def test_what_the_method_makes_comes_back(invented):
    for name, bucket in invented:
        encoded = encode_bucket(name, bucket)
        assert decode_bucket(name, encoded) == bucket
        without = [replace(one, profile=None) for one in bucket.clusters]
        assert decode_clusters(name, encoded, profiles=False) == without


def test_the_guesses_still_fit_the_method(invented):
    """If this fails, stored data is safe, but timelines take more memory than is documented."""
    wrong = []
    for name, bucket in invented:
        kind = tuple[list[CompactReport], list[CompactCluster]]
        reports, clusters = msgspec.msgpack.decode(encode_bucket(name, bucket), type=kind)
        wrong += [field for one in reports for m in one.mentions for field in m.differences]
        single = [one for one in clusters if len(one.members) == 1]
        wrong += [field for one in single for field in one.event | one.profile | one.cluster]
    assert len(invented) > 20
    assert wrong == []


def changed(data, record, **strategies):
    return replace(record, **data.draw(st.fixed_dictionaries({}, optional=strategies)))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_values_come_back(invented, data):
    name, bucket = data.draw(st.sampled_from(invented))
    texts = st.tuples(TEXT, TEXT)

    def odd_mention(one):
        signature = changed(
            data, one.signature, lemma=TEXT, words=texts, clarity=SCORE, meaning=st.binary()
        )
        one = changed(data, one, trigger=TEXT, sentence=TEXT, offset=WHOLE, start=WHOLE)
        return changed(data, replace(one, signature=signature), date=TIME, salience=SCORE)

    def odd_report(one):
        one = replace(one, entity=changed(data, one.entity, id=TEXT, name=TEXT))
        return changed(
            data, replace(one, mentions=tuple(map(odd_mention, one.mentions))), published=TIME
        )

    def odd_cluster(one):
        event = changed(data, one.event, id=TEXT, date=TIME, first_reported=TIME, salience=SCORE)
        profile = one.profile and changed(data, one.profile, keys=texts, date=TIME, reported=WHOLE)
        one = replace(one, event=event, profile=profile)
        return changed(data, one, profile=st.none(), row=st.just(bucket.clusters[0].event))

    odd = Bucket(list(map(odd_report, bucket.reports)), list(map(odd_cluster, bucket.clusters)))
    assert decode_bucket(name, encode_bucket(name, odd)) == odd
