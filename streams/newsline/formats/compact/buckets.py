"""The compact form of a bucket: its mentions together with their clusters."""

from __future__ import annotations

from msgspec import Struct, msgpack

from newsline.formats.compact.clusters import (
    CompactCluster,
    Mentions,
    compact_cluster,
    full_cluster,
)
from newsline.formats.compact.mentions import CompactReport, compact_report, full_report
from newsline_models.timeline import Bucket, EventCluster

Encoded = bytes | memoryview


class _Bucket(Struct, array_like=True):
    reports: list[CompactReport]
    clusters: list[CompactCluster]

    def full_clusters(self, name: str, *, profiles: bool) -> list[EventCluster]:
        mentions = _mentions(self.reports)
        return [full_cluster(one, name, mentions, with_profile=profiles) for one in self.clusters]


_DECODER = msgpack.Decoder(_Bucket)


def encode_bucket(name: str, bucket: Bucket) -> bytes:
    keys = (one.key for report in bucket.reports for one in report.sourced())
    places = {key: place for place, key in enumerate(keys)}
    reports = [compact_report(one, name) for one in bucket.reports]
    mentions = _mentions(reports)
    clusters = [
        compact_cluster(one, [places[key] for key in one.members], name, mentions)
        for one in bucket.clusters
    ]
    return msgpack.encode(_Bucket(reports, clusters))


def decode_bucket(name: str, encoded: Encoded) -> Bucket:
    stored = _DECODER.decode(encoded)
    reports = [full_report(one, name) for one in stored.reports]
    return Bucket(reports, stored.full_clusters(name, profiles=True))


def decode_clusters(name: str, encoded: Encoded, *, profiles: bool) -> list[EventCluster]:
    """Only merging needs the profiles, which take half of the time."""
    return _DECODER.decode(encoded).full_clusters(name, profiles=profiles)


def _mentions(reports: list[CompactReport]) -> Mentions:
    return [(report, one) for report in reports for one in report.mentions]
