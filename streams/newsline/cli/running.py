"""The commands that run the whole service, or one of its processes."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, NoReturn

import typer

from newsline.broker.topics import STAGES
from newsline.cli.options import MethodChoice, Namespace
from newsline.cli.output import complain, report_fault, show_library_errors, tell
from newsline.delivery.text import counted
from newsline.errors import SetupError
from newsline.feeds.options import DEFAULT_INTERVAL, Polling
from newsline.settings import (
    DEFAULT_NAMESPACE,
    DEFAULT_PORT,
    LOOPBACK,
    Addresses,
    Listening,
    Settings,
    token_from_environment,
    without_secrets,
)
from newsline_models.errors import NewslineError

PollInterval = Annotated[
    int,
    typer.Option(
        min=1,
        max=7 * 24 * 3600,
        metavar="SECONDS",
        envvar="NEWSLINE_POLL_INTERVAL",
        help="The time between two polls of a feed.",
    ),
]
FetchPages = Annotated[
    bool,
    typer.Option(
        envvar="NEWSLINE_FETCH_PAGES", help="Fetch the full article when a feed has only a teaser."
    ),
]
RetentionDays = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=100_000,
        metavar="DAYS",
        envvar="NEWSLINE_RETENTION_DAYS",
        show_default="keep all",
        help="Drop events, and updates, that are older than this.",
    ),
]
Host = Annotated[
    str,
    typer.Option(
        envvar="NEWSLINE_HOST",
        help="The address to listen on. Any address but loopback requires NEWSLINE_TOKEN.",
    ),
]
Port = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=65535,
        envvar="NEWSLINE_HTTP_PORT",  # Kubernetes sets NEWSLINE_PORT for a service of that name
        show_default=f"{DEFAULT_PORT}",
        help="The port of the web page and the API; 0 picks a free port.",
    ),
]


def up(
    host: Host = LOOPBACK,
    port: Port = None,
    workers: Annotated[
        int, typer.Option(min=1, envvar="NEWSLINE_WORKERS", help="Worker processes.")
    ] = 1,
    method: MethodChoice = "default",
    retention_days: RetentionDays = None,
    poll_interval: PollInterval = DEFAULT_INTERVAL,
    fetch_pages: FetchPages = True,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run everything in the foreground, with a local Kafka and Redis unless you name your own."""
    interrupt_on_signals()
    with suppress(KeyboardInterrupt):
        from newsline.service.up import running_service

        settings = Settings.from_environment(namespace)
        polling = Polling(interval=poll_interval, fetch_pages=fetch_pages)
        listening = _listening(host, port, fallback=True)
        with running_service(
            settings, method, workers, polling, listening, retention_days
        ) as service:
            typer.echo(
                f"Newsline is ready, with {counted(workers, 'worker')}. Press Ctrl-C to stop.\n"
                f"  Web    {listening.url}\n"
                f"  Kafka  {service.addresses.kafka}  "
                f"(articles in: {namespace}.articles, updates out: {namespace}.updates)\n"
                f"  Redis  {without_secrets(service.addresses.redis)}\n"
                f"  Home   {settings.home}"
            )
            try:
                service.keep_running()
            finally:
                tell("Stopping")


def worker(
    stage: Annotated[
        list[str] | None,
        typer.Option(
            "--stage",
            metavar="STAGE",
            help=f"Run only this stage: one of {', '.join(STAGES)}. May be repeated.",
        ),
    ] = None,
    method: MethodChoice = "default",
    retention_days: RetentionDays = None,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run one worker. Start several to share the load."""
    from newsline.methods import load_method

    if unknown := [name for name in stage or () if name not in STAGES]:
        raise typer.BadParameter(f"--stage must be one of {', '.join(STAGES)}, not {unknown[0]!r}")
    stages = [name for name in STAGES if name in (stage or STAGES)]
    show_library_errors()

    def run(addresses: Addresses) -> None:
        from newsline.processors.metering import METER
        from newsline.service.worker import run_worker
        from newsline.store.connection import Store

        with Store(addresses.redis, namespace) as store, METER.flushing(store):
            run_worker(addresses, namespace, stages, load_method(method), retention_days)

    _run_role(run, namespace, check=lambda: load_method(method))


def poll(
    poll_interval: PollInterval = DEFAULT_INTERVAL,
    fetch_pages: FetchPages = True,
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run one feed poller. Start several to share the feeds."""

    def run(addresses: Addresses) -> None:
        from newsline.broker.access import Access
        from newsline.feeds.poller import run_poller

        Access.from_environment(addresses.kafka)  # a bad setting fails now, not at the first item
        run_poller(addresses, namespace, Polling(interval=poll_interval, fetch_pages=fetch_pages))

    _run_role(run, namespace)


def serve(
    host: Host = LOOPBACK, port: Port = None, namespace: Namespace = DEFAULT_NAMESPACE
) -> None:
    """Serve the web page and the HTTP API, and deliver webhooks."""
    listening = _listening(host, port, fallback=False)

    def run(addresses: Addresses) -> None:
        from newsline.web import server

        server.serve(addresses, namespace, listening)

    show_library_errors()
    _run_role(run, namespace)


def _listening(host: str, port: int | None, *, fallback: bool) -> Listening:
    """With `fallback`, picks a free port if the default is taken, so that two `up`s can run."""
    from newsline.local.ports import usable_port

    wanted = Listening(host=host, port=DEFAULT_PORT, token=token_from_environment())
    choices = [port] if port is not None else [DEFAULT_PORT, 0] if fallback else [DEFAULT_PORT]
    return replace(wanted, port=usable_port(host, choices))


def _run_role(
    run: Callable[[Addresses], None], namespace: str, check: Callable[[], object] = object
) -> NoReturn:
    """`check` runs first, so that a fault in the set-up is reported even without servers."""
    from newsline.local.supervisor import FATAL_EXIT
    from newsline.processes.home import kafka_address, redis_address

    interrupt_on_signals()
    status = 1
    try:
        settings = Settings.from_environment(namespace)
        check()
        run(Addresses(kafka=kafka_address(settings), redis=redis_address(settings)))
        status = 0
    except KeyboardInterrupt:
        status = 0
    except NewslineError as error:
        complain(error)
        status = FATAL_EXIT if isinstance(error, SetupError) else 1
    except Exception as error:
        report_fault(error)
    # A normal exit would hang on Faust's threads, or on a thread that is waiting for a server.
    sys.stderr.flush()
    os._exit(status)


def interrupt_on_signals() -> None:
    """Makes SIGINT, SIGTERM and SIGHUP raise KeyboardInterrupt, so that clean-up code runs."""
    # SIGINT needs this too, because a shell starts background jobs with it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # under nohup, keep ignoring it
        signal.signal(signal.SIGHUP, signal.default_int_handler)
