"""The `newsline` command.

Each command imports its dependencies when it runs, so it does not load other commands' libraries.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import chain
from typing import Any

import typer
from typer.core import TyperGroup

from newsline.cli import (
    archiving,
    backups,
    briefing,
    dead_letters,
    demo,
    digests,
    evaluating,
    events,
    feeds,
    namespaces,
    offline,
    reading,
    running,
    sending,
    status,
    subscribing,
    training,
    watching,
    webhooks,
)
from newsline.cli.output import complain, set_up_streams
from newsline.processes.garbage import collect_seldom, leave_to_exit
from newsline.processes.stack import run_with_room
from newsline_models.errors import NewslineError

SECTIONS: dict[str, list[Callable[..., None] | typer.Typer]] = {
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
        briefing.brief,
        reading.entities,
        reading.timeline,
        subscribing.subscribe,
        events.app,
        feeds.app,
        watching.app,
        webhooks.app,
        digests.app,
    ],
    "Backup, replay and repair": [
        backups.backup,
        backups.restore,
        archiving.archive,
        archiving.replay,
        namespaces.diff,
        namespaces.app,
        dead_letters.app,
    ],
}


class _Sectioned(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, commands in SECTIONS.items():
            names = [c.info.name if isinstance(c, typer.Typer) else c.__name__ for c in commands]
            with formatter.section(title):
                formatter.write_dl(
                    [(name, self.commands[str(name)].get_short_help_str(200)) for name in names]
                )


app = typer.Typer(
    cls=_Sectioned,
    help="Live entity timelines from streaming news. To see it work: newsline demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's boxes would take a third of the time that --help needs
)
for command in chain.from_iterable(SECTIONS.values()):
    if isinstance(command, typer.Typer):
        app.add_typer(command)
    else:
        app.command()(command)


def main() -> None:
    set_up_streams()
    collect_seldom()
    try:
        run_with_room(lambda: app(prog_name="newsline"))
    except (NewslineError, OSError) as error:
        complain(error)
        sys.exit(1)
    finally:
        leave_to_exit()
