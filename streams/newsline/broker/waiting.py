"""Waits until what is on the topics now has reached the timelines."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES, Stage
from newsline.errors import ServerError

FIRST_PAUSE, LAST_PAUSE = 0.05, 1.0  # seconds; back off to leave the CPU to the workers
UNATTENDED_SECONDS = 30.0  # long enough for a worker to be restarted


def wait_until_absorbed(
    broker: Broker,
    on_backlog: Callable[[Stage, int], object] = lambda *_: None,
    stages: Sequence[Stage] = STAGES,
) -> None:
    """Waits for each stage, in order, to finish the input that it has when its wait begins.

    A stage commits only after Kafka has its output, so the next stage's input is then complete.
    Fixing the end offsets keeps newly arriving records from prolonging the wait for ever.
    """
    for stage in stages:
        ends = broker.ends(broker.topics.input_of(stage))
        last_active, pause = time.monotonic(), FIRST_PAUSE
        while backlog := broker.backlog(stage, ends):
            on_backlog(stage, backlog)
            if broker.workers(stage):
                last_active = time.monotonic()
            elif time.monotonic() - last_active > UNATTENDED_SECONDS:
                raise no_worker(broker, stage)
            time.sleep(pause)
            pause = min(1.2 * pause, LAST_PAUSE)


def no_worker(broker: Broker, stage: Stage) -> ServerError:
    return ServerError(
        f"No worker runs the {stage} stage of the namespace "
        f"{broker.topics.namespace!r}. Kafka keeps what was sent until one does: "
        "start `newsline up` or `newsline worker` with that namespace."
    )
