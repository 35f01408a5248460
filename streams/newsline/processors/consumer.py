"""Faust's consumer, changed to read only committed transactions and to commit past their gaps.

Markers and aborted records take up offsets that are never delivered. Faust guesses at such gaps,
and stops committing when one is at the start or the end of a partition.
"""

from __future__ import annotations

import heapq
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any

from faust.transport.drivers import aiokafka as driver

Span = tuple[int, int]  # a start and an end offset
# A child, since Faust would replace its own logger with this module's, which users see.
LOGGER = driver.logger.getChild("newsline")


class Progress:
    """One partition's offsets that were acknowledged, or that hold nothing to deliver."""

    def __init__(self) -> None:
        self.done = 0  # every offset below this one
        self._beyond: list[Span] = []

    def add(self, span: Span) -> None:
        heapq.heappush(self._beyond, span)
        while self._beyond and self._beyond[0][0] <= self.done:
            self.done = max(self.done, heapq.heappop(self._beyond)[1])


def gaps(before: int, offsets: Sequence[int], after: int) -> Iterator[Span]:
    """The offsets that a fetch passed over, given the consumer's positions around it.

    The consumer only ever seeks to the committed offset or to the first stored one. So whatever a
    seek skips, forwards or backwards, needs no work either.
    """
    ends = [*offsets, after]
    starts = [before if before <= ends[0] else 0, *(offset + 1 for offset in offsets)]
    return ((start, end) for start, end in zip(starts, ends, strict=True) if start < end)


class _Thread(driver.AIOKafkaConsumerThread):
    logger = LOGGER

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.gaps: deque[tuple[Any, Span]] = deque()
        self._positions: dict[Any, int] = {}

    def _create_worker_consumer(self, transport: Any) -> Any:
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"  # Faust ties this to producing transactions
        return consumer

    async def _fetch_records(
        self, consumer: Any, active_partitions: Any, timeout: Any = None, max_records: Any = None
    ) -> Any:
        fetched = await super()._fetch_records(consumer, active_partitions, timeout, max_records)
        assignment = consumer._subscription.subscription.assignment
        for partition in assignment.tps if assignment and assignment.active else ():
            state = assignment.state_value(partition)
            if state.has_valid_position:
                before, offsets = self._positions.get(partition, 0), fetched.get(partition, ())
                found = gaps(before, [record.offset for record in offsets], state.position)
                self.gaps.extend((partition, span) for span in found)
                self._positions[partition] = state.position
        return fetched


class Consumer(driver.Consumer):
    logger = LOGGER
    _thread: _Thread

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._progress: dict[Any, Progress] = defaultdict(Progress)

    def _new_consumer_thread(self) -> _Thread:
        return _Thread(self, loop=self.loop, beacon=self.beacon)

    def _filter_tps_with_pending_acks(self, topics: Any = None) -> Iterator[Any]:
        while self._thread.gaps:
            partition, span = self._thread.gaps.popleft()
            self._progress[self._new_topicpartition(*partition)].add(span)
        for partition, offsets in self._acked.items():
            while offsets:
                offset = offsets.pop()
                self._progress[partition].add((offset, offset + 1))
            self._acked_index[partition].clear()
        return iter(self.assignment() & self._progress.keys() if self._progress else ())

    def _new_offset(self, tp: Any) -> int | None:
        return self._progress[tp].done or None

    async def _add_gap(self, tp: Any, offset_from: int, offset_to: int) -> None:
        """The fetching thread reports the gaps."""

    async def seek_to_committed(self) -> Any:
        self._committed_offset.clear()  # Faust notes an offset even if its commit failed
        return await super().seek_to_committed()

    def verify_event_path(self, now: float, tp: Any) -> None:
        """Faust's check only logs, and reports any partition that is quiet as broken."""
