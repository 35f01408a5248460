"""Waits until what is on the topics now has reached the timelines."""

from __future__ import annotations

import time
from collections.abc import Callable

from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES, Stage
from newsline.errors import ServerError

FIRST_PAUSE, LAST_PAUSE = 0.05, 1.0  # seconds; a long wait must not take the workers' CPU
UNATTENDED_SECONDS = 30.0  # long enough for a worker to be restarted


def wait_until_absorbed(broker: Broker, on_backlog: Callable[[Stage, int], object]) -> None:
    """A stage commits only once Kafka has its output, so each one's end bounds the next's work.

    Records that arrive meanwhile do not prolong the wait for ever.
    """
    for stage in STAGES:
        ends = broker.ends(broker.topics.input_of(stage))
        attended, pause = time.monotonic(), FIRST_PAUSE
        while backlog := broker.backlog(stage, ends):
            on_backlog(stage, backlog)
            if broker.workers(stage):
                attended = time.monotonic()
            elif time.monotonic() - attended > UNATTENDED_SECONDS:
                raise no_worker(broker, stage)
            time.sleep(pause)
            pause = min(1.2 * pause, LAST_PAUSE)


def no_worker(broker: Broker, stage: Stage) -> ServerError:
    return ServerError(
        f"No worker runs the {stage} stage of the namespace "
        f"{broker.topics.namespace!r}. Kafka keeps what was sent until one does: "
        "start `newsline up` or `newsline worker` with that namespace."
    )
