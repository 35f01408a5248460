import asyncio
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from newsline.processors import batches as module
from newsline.processors.batches import BATCH_BYTES, batches


class Stream:
    """Gives an event for each value, and then waits for more unless it `ends`."""

    def __init__(self, values, ends=True):
        self.values, self.ends, self.read, self.cancelled = values, ends, 0, False

    def noack(self):
        return self

    async def events(self):
        for value in self.values:
            if isinstance(value, Exception):
                raise value
            self.read += 1
            yield SimpleNamespace(message=SimpleNamespace(value=value))
        try:
            await asyncio.sleep(0 if self.ends else 3600)
        except asyncio.CancelledError:
            self.cancelled = True
            raise


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(module, "GATHER_SECONDS", 3600)


def gathered(values, most):
    async def gather():
        return [[e.message.value for e in one] async for one in batches(Stream(values), most)]

    return asyncio.run(gather())


def first_batch(stream, most):
    async def take():
        async with aclosing(batches(stream, most)) as source:
            batch = await anext(source)
            await asyncio.sleep(0.01)
        await asyncio.sleep(0)
        return batch, stream.cancelled

    return asyncio.run(take())


def test_batches_keep_every_event_in_order_retractions_included():
    assert gathered([b"a", None, b"", b"d", b"e"], 2) == [[b"a", None], [b"", b"d"], [b"e"]]


def test_a_long_record_ends_its_batch():
    long = bytes(BATCH_BYTES)
    assert gathered([b"a", long, long, b"b"], 16) == [[b"a", long], [long], [b"b"]]


def test_a_steady_stream_does_not_hold_a_batch_back_for_ever(monkeypatch):
    monkeypatch.setattr(module, "GATHER_SECONDS", -1)
    assert gathered([b"a", b"b"], 16) == [[b"a"], [b"b"]]


def test_a_pause_ends_a_batch_and_closing_stops_the_reading():
    batch, cancelled = first_batch(Stream([b"a", b"b"], ends=False), 16)
    assert (len(batch), cancelled) == (2, True)


def test_one_event_at_most_is_read_while_a_batch_is_handled():
    stream = Stream([b"a"] * 10)
    batch, _ = first_batch(stream, 3)
    assert (len(batch), stream.read) == (3, 4)


def test_the_streams_error_is_not_swallowed():
    with pytest.raises(OSError, match="lost"):
        gathered([b"a", OSError("lost")], 16)
