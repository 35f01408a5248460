"""Gathers a Faust stream's events into batches, which the caller must acknowledge.

Faust's own `noack_take` polls, which costs CPU when idle and splits an article's records.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

PAUSE_SECONDS = 0.005  # a pause this long ends a batch
GATHER_SECONDS = 0.1  # at most
BATCH_BYTES = 2**18  # so that long articles are acknowledged one by one, well within a rebalance


async def batches(stream: Any, most: int) -> AsyncGenerator[list[Any]]:
    """Reads only one event ahead, because a rebalance waits for all that have been read."""
    events, clock = aiter(stream.noack().events()), asyncio.get_running_loop().time
    coming = asyncio.ensure_future(anext(events, None))
    try:
        while await coming:
            batch, size, deadline = [], 0, clock() + GATHER_SECONDS
            while coming.done() and (event := coming.result()):
                batch.append(event)
                size += len(event.message.value or b"")
                coming = asyncio.ensure_future(anext(events, None))
                if len(batch) == most or size >= BATCH_BYTES or clock() > deadline:
                    break
                await asyncio.wait([coming], timeout=PAUSE_SECONDS)
            yield batch
    finally:
        coming.cancel()
