"""A namespace's state, and the work of all its workers, as Prometheus metrics."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.utils import floatToGoString

from newsline.delivery.status import Status
from newsline.store.meters import LATENCY_BOUNDS, Reading

# Help texts, keyed by the name of the field that holds the value.
STAGE_GAUGES = {"lag": "Records that a stage has yet to process", "workers": "Workers of a stage"}
STAGE_COUNTERS = {
    "records": "Records that a stage has processed",
    "busy_seconds": "Time that a stage's workers spent processing records",
    "retries": "Batches that a stage retried because Kafka or Redis failed",
}


@dataclass(frozen=True)
class Metrics:
    status: Status
    readings: Mapping[str, Reading]
    subscribers: int

    def collect(self) -> Iterator[Metric]:
        for field, meaning in STAGE_GAUGES.items():
            gauge = GaugeMetricFamily(f"newsline_{field}", meaning, labels=["stage"])
            for stage, state in self.status.stages.items():
                gauge.add_metric([stage], getattr(state, field))
            yield gauge
        for field, meaning in STAGE_COUNTERS.items():
            counter = CounterMetricFamily(f"newsline_{field}", meaning, labels=["stage"])
            for name, reading in self.readings.items():
                counter.add_metric([name], getattr(reading, field))
            yield counter
        yield self._latency()
        for name, meaning, value in self._totals():
            yield GaugeMetricFamily(f"newsline_{name}", meaning, value)

    def _latency(self) -> Metric:
        meaning = "Time from a record's timestamp until the stage has processed it"
        latency = HistogramMetricFamily("newsline_latency_seconds", meaning, labels=["stage"])
        bounds = [floatToGoString(bound) for bound in LATENCY_BOUNDS]  # type: ignore[no-untyped-call]
        for stage, reading in self.readings.items():
            buckets = list(zip(bounds, reading.within, strict=True))
            latency.add_metric([stage], buckets, reading.latency_seconds)
        return latency

    def _totals(self) -> list[tuple[str, str, int]]:
        status, feeds, hooks = self.status, self.status.feeds, self.status.webhooks
        return [
            ("articles", "Current articles", status.articles),
            ("entities", "Entities with events", status.entities),
            ("events", "Events in all timelines", status.events),
            ("dead_letters", "Dead letters", status.dead_letters),
            ("feeds", "Feeds", len(feeds)),
            ("feeds_failing", "Feeds whose last poll failed", sum(f.failures > 0 for f in feeds)),
            ("webhooks", "Webhooks", len(hooks)),
            (
                "webhooks_failing",
                "Webhooks whose last try failed",
                sum(h.failures > 0 for h in hooks),
            ),
            ("subscribers", "Open update streams on this server", self.subscribers),
        ]
