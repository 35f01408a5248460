"""The `newsline` command.

Commands import what they need when they run, so that none pays for another's libraries.
"""

from __future__ import annotations

import sys
from collections.abc import Callable

import typer

from newsline.cli import (
    archiving,
    dead_letters,
    demo,
    evaluating,
    feeds,
    namespaces,
    offline,
    reading,
    running,
    sending,
    status,
    training,
    watching,
    webhooks,
)
from newsline.cli.output import complain, set_up_streams
from newsline_models.errors import NewslineError

PANELS: dict[str, list[Callable[..., None]]] = {
    "Without servers": [offline.build, offline.annotate, evaluating.evaluate, training.train],
    "Running the service": [
        demo.demo,
        running.up,
        running.worker,
        running.serve,
        running.poll,
        status.status,
    ],
    "Using the service": [
        sending.ingest,
        sending.retract,
        reading.entities,
        reading.timeline,
        reading.subscribe,
    ],
    "Replay and repair": [archiving.archive, archiving.replay, namespaces.diff],
}

app = typer.Typer(
    help="Live entity timelines from streaming news. To see it work: newsline demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(feeds.app, name="feed", rich_help_panel="Using the service")
app.add_typer(watching.app, name="watch", rich_help_panel="Using the service")
app.add_typer(webhooks.app, name="webhook", rich_help_panel="Using the service")
app.add_typer(namespaces.app, name="namespace", rich_help_panel="Replay and repair")
app.add_typer(dead_letters.app, name="dead-letters", rich_help_panel="Replay and repair")


def main() -> None:
    set_up_streams()
    try:
        app(prog_name="newsline")
    except (NewslineError, OSError) as error:
        complain(error)
        sys.exit(1)
