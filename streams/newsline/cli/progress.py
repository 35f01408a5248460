"""Shows the progress of long jobs: a bar on a terminal, otherwise an occasional log line."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from newsline.cli.output import tell

if TYPE_CHECKING:
    from newsline.broker.connection import Broker
    from newsline.broker.topics import Stage

LINE_SECONDS, REDRAW_SECONDS = 10.0, 0.1
STAGE_LABELS = {
    "annotate": "Annotating articles",
    "link": "Linking articles",
    "attach": "Attaching mentions",
}

T = TypeVar("T")


class Progress:
    """Set `beside_data` if the command prints results as it goes, which a bar would garble."""

    def __init__(self, *, beside_data: bool = False) -> None:
        from rich import progress
        from rich.console import Console

        self._on_screen = sys.stderr.isatty()
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}"),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,  # that takes a thread, and `build` forks its workers
            transient=True,
            redirect_stdout=False,
            disable=not self._on_screen or (beside_data and sys.stdout.isatty()),
        )
        self._label = ""
        self._last_line = self._last_drawn = time.monotonic()

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def show(self, label: str, done: int, total: int | None = None) -> None:
        if label != self._label:
            self._label = label
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task(label, total=total)
        self._bar.update(self._bar.task_ids[0], completed=done)
        if time.monotonic() - self._last_drawn >= REDRAW_SECONDS:
            self._last_drawn = time.monotonic()
            self._bar.refresh()
        if not self._on_screen and time.monotonic() - self._last_line >= LINE_SECONDS:
            self._last_line = time.monotonic()
            tell(f"{label}: {done:,}" + (f" of {total:,}" if total else ""))

    def track(self, label: str, items: Iterable[T], total: int | None = None) -> Iterator[T]:
        for done, item in enumerate(items):
            self.show(label, done, total)
            yield item


def wait_with_progress(broker: Broker) -> None:
    from newsline.broker.waiting import wait_until_absorbed

    totals: dict[Stage, int] = {}
    with Progress() as progress:

        def show(stage: Stage, backlog: int) -> None:
            total = totals.setdefault(stage, backlog)
            progress.show(STAGE_LABELS[stage], total - backlog, total)

        wait_until_absorbed(broker, show)
