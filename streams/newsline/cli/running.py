"""The commands that run the service, or one role of it."""

import os
import signal
import sys
import traceback
from contextlib import suppress
from typing import Annotated

import typer

from newsline.broker.topics import STAGES, Stage
from newsline.cli.options import MethodChoice, Namespace
from newsline.cli.output import complain, show_library_errors, tell
from newsline.delivery.text import counted
from newsline.errors import SetupError
from newsline.settings import DEFAULT_NAMESPACE, Addresses, Settings, without_secrets
from newsline_models.errors import NewslineError


def up(
    workers: Annotated[
        int, typer.Option(min=1, envvar="NEWSLINE_WORKERS", help="Worker processes.")
    ] = 1,
    method: MethodChoice = "default",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run everything in the foreground, with a local Kafka and Redis unless given some."""
    interrupt_on_signals()
    with suppress(KeyboardInterrupt):
        from newsline.service import running_service

        settings = Settings.from_environment(namespace)
        with running_service(settings, method, workers) as service:
            typer.echo(
                f"Newsline is ready, with {counted(workers, 'worker')}. Press Ctrl-C to stop.\n"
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
        Stage | None, typer.Option(help="Run only this stage, rather than all three.")
    ] = None,
    method: MethodChoice = "default",
    namespace: Namespace = DEFAULT_NAMESPACE,
) -> None:
    """Run one worker. More workers share the load."""
    interrupt_on_signals()
    show_library_errors()
    status = 1
    try:
        from newsline.home import kafka_address, redis_address
        from newsline.local.supervisor import FATAL_EXIT
        from newsline.processors.worker import run_worker

        settings = Settings.from_environment(namespace)
        addresses = Addresses(kafka=kafka_address(settings), redis=redis_address(settings))
        run_worker(addresses, namespace, [stage] if stage else STAGES, method)
        status = 0
    except KeyboardInterrupt:
        status = 0
    except NewslineError as error:
        complain(error)
        status = FATAL_EXIT if isinstance(error, SetupError) else 1
    except Exception:
        traceback.print_exc()
    # Faust's threads, or a handler that waits for a server, would keep a normal exit from ending.
    sys.stderr.flush()
    os._exit(status)


def interrupt_on_signals() -> None:
    """Makes each way of asking a program to stop raise KeyboardInterrupt, so that it tidies up."""
    # SIGINT too, as a shell starts background jobs with it ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as nohup leaves it
        signal.signal(signal.SIGHUP, signal.default_int_handler)
