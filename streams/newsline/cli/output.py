"""Writes data to standard output, and messages, warnings and errors to standard error."""

from __future__ import annotations

import io
import logging
import shutil
import sys
import traceback
from collections.abc import Sequence

import typer

from newsline.cli.json_logs import log_line
from newsline.delivery.exports import Form, export
from newsline.delivery.selection import Selection
from newsline.delivery.terminal import json_line, printable
from newsline.delivery.text import counted, main_events_text, timeline_text
from newsline.settings import variable
from newsline_models.errors import InputError
from newsline_models.records import Timeline

# These libraries log a traceback for every retry. Failures that matter also raise an exception.
QUIET_LIBRARIES = ("aiokafka", "faust", "kafka", "mode")
LIBRARY_ERROR_SECONDS = 30


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if _logs_json():
            fault = record.exc_info[1] if record.exc_info else None
            _write(log_line(record.levelname.lower(), record.getMessage(), record.name, fault))
        else:
            prefix = "Warning: " if record.levelno >= logging.WARNING else ""
            tell(f"{prefix}{record.getMessage()}")


class _RateLimit(logging.Filter):
    def __init__(self) -> None:
        self._next = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.created < self._next:
            return False
        self._next = record.created + LIBRARY_ERROR_SECONDS
        return True


def show_library_errors() -> None:
    """Prints the Kafka libraries' errors, at a limited rate.

    A worker's consumer retries silently during an outage, so its log is the only sign of one.
    """
    handler = _StderrHandler(logging.ERROR)
    handler.addFilter(_RateLimit())
    for name in QUIET_LIBRARIES:
        logging.getLogger(name).addHandler(handler)


def set_up_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # the terminal's encoding may lack a character
    logging.getLogger("newsline").addHandler(_StderrHandler())
    logging.getLogger("newsline").setLevel(logging.INFO)
    for name in QUIET_LIBRARIES:
        logging.getLogger(name).addHandler(logging.NullHandler())
    if _logs_json():
        # Format other libraries' warnings, such as the web server's, as JSON too.
        logging.lastResort = _StderrHandler(logging.WARNING)
        logging.captureWarnings(True)
        logging.getLogger("py.warnings").addHandler(_StderrHandler())
    elif variable("LOG_FORMAT") not in (None, "text"):
        tell("Error: NEWSLINE_LOG_FORMAT must be text or json.")
        sys.exit(2)


def tell(message: str) -> None:
    """Writes a message to standard error, sanitised because it may quote ids and file names."""
    if _logs_json():
        _write(log_line("info", message))
    else:
        _write("\n  ".join(printable(line) for line in message.split("\n")))


def complain(error: Exception) -> None:
    if _logs_json():
        _write(log_line("error", str(error)))
    else:
        tell(f"Error: {error}")


def report_fault(error: Exception) -> None:
    """Reports an unexpected exception. Only these are shown with a traceback."""
    if _logs_json():
        _write(log_line("error", "A fault in Newsline", fault=error))
    else:
        traceback.print_exception(error)


def _logs_json() -> bool:
    return variable("LOG_FORMAT") == "json"


def _write(line: str) -> None:
    # Write the line in one call, because threads and processes share the stream.
    print(f"{line}\n", end="", file=sys.stderr, flush=True)


def print_json(record: object) -> None:
    typer.echo(json_line(record), nl=False)


def print_timeline(timeline: Timeline, form: str) -> None:
    if form == "json":
        print_json(timeline)
    else:
        typer.echo(timeline_text(timeline, text_width()) + "\n")


def print_timelines(
    timelines: Sequence[Timeline], form: Form, selected: Selection, *, every: bool
) -> None:
    """A terminal gets the main events, unless the user has said how many events to show."""
    is_chosen = every or selected.main or selected.top or selected.min_salience
    if form == "text" and (width := text_width()) and not is_chosen:
        for timeline in timelines:
            typer.echo(main_events_text(timeline, width) + "\n")
    elif form in ("text", "json"):
        for timeline in timelines:
            print_timeline(timeline, form)
    else:  # as bytes, since these files are UTF-8 whatever the locale
        typer.echo(export(timelines, form), nl=False)


def text_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


class Refusals:
    """Reports each refused input at once. `exit_if_any` then fails the command at its end."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        tell(f"Refused: {error}")

    def exit_if_any(self) -> None:
        if self.count:
            tell(f"{counted(self.count, 'input was', 'inputs were')} refused.")
            raise typer.Exit(1)
