"""Runs a worker's periodic background tasks in a separate thread."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable, Sequence

from newsline.errors import ServerError, SetupError, cause_of

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2.0


def start_upkeep(chores: Sequence[Callable[[], object]], failures: list[Exception]) -> None:
    """If a task raises SetupError, the thread appends the error to `failures` and ends."""
    threading.Thread(target=_repeat, args=(chores, failures), name="upkeep", daemon=True).start()


def _repeat(chores: Sequence[Callable[[], object]], failures: list[Exception]) -> None:
    while not failures:
        for chore in chores:
            try:
                chore()
            except SetupError as error:
                failures.append(error)
            except ServerError as error:
                logger.debug("Upkeep postponed: %s", error)  # the stages report an outage
            except Exception as error:
                logger.warning("Upkeep failed: %s", cause_of(error))
        time.sleep(PAUSE_SECONDS)
