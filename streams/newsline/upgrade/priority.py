"""Says when an upgrade must stand back for new articles."""

from __future__ import annotations

from newsline.broker.connection import Broker
from newsline.broker.topics import Stage

# About a second's work. A steady stream always shows some lag, since commits come late.
MOST_WAITING: dict[Stage, int] = {"annotate": 16, "link": 128, "attach": 1024}


def has_backlog(broker: Broker) -> bool:
    return any(broker.backlog(stage) > most for stage, most in MOST_WAITING.items())
