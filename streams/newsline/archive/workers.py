"""Starts workers for a replay, for the stages that have none."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Sequence

from newsline.broker.connection import Broker
from newsline.broker.topics import STAGES, Stage
from newsline.local.supervisor import Supervisor
from newsline.processes.roles import role_child
from newsline.settings import Addresses

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1.0
PAUSE_SECONDS = 0.25


class ReplayWorkers:
    def __init__(
        self,
        supervisor: Supervisor,
        broker: Broker,
        addresses: Addresses,
        method: str,
        size: int,
    ) -> None:
        self._supervisor = supervisor
        self._broker = broker
        self._addresses = addresses
        self._method = method
        self._size = size
        self._ours: set[Stage] = set()
        self._next_check = 0.0

    def tend(self, stages: Sequence[Stage]) -> None:
        """Starts workers for the stages that have none.

        Call it often: other workers may stop, and Kafka still lists killed ones for a while.
        """
        self._supervisor.poll()
        if time.monotonic() < self._next_check:
            return
        self._next_check = time.monotonic() + CHECK_SECONDS
        vacant = [s for s in stages if s not in self._ours and not self._broker.workers(s)]
        self._ours.update(vacant)
        if vacant:
            self._start(vacant)

    def await_attendance(self, stages: Sequence[Stage]) -> None:
        while not all(self._broker.workers(stage, settled=True) for stage in stages):
            self.tend(stages)
            time.sleep(PAUSE_SECONDS)

    def await_absorption(
        self, stages: Sequence[Stage], on_backlog: Callable[[Stage, int], object]
    ) -> None:
        """Waits for each stage, in order, to finish its input.

        A stage commits only after Kafka has its output, so the next stage's input is then complete.
        """
        for stage in stages:
            ends = self._broker.ends(self._broker.topics.input_of(stage))
            while backlog := self._broker.backlog(stage, ends):
                on_backlog(stage, backlog)
                self.tend(stages)
                time.sleep(PAUSE_SECONDS)

    def _start(self, stages: Sequence[Stage]) -> None:
        role = "worker" if len(stages) == len(STAGES) else f"{' and '.join(stages)} worker"
        namespace = self._broker.topics.namespace
        logger.info("Starting the replay's own %s%s", role, "s" if self._size > 1 else "")
        command = ["worker", *(f"--stage={stage}" for stage in stages), "--method", self._method]
        for number in range(1, self._size + 1):
            child = role_child(f"{role} {number}", command, self._addresses, namespace)
            self._supervisor.start(child)
