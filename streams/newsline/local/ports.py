"""Chooses loopback ports, and remembers them for the next start."""

import os
import random
import socket
from collections.abc import Sequence
from pathlib import Path

from newsline.local.errors import ProcessError

LOOPBACK = "127.0.0.1"
# Below the ephemeral range, so that an outgoing connection cannot take a server's port while the
# server starts or restarts.
CANDIDATES = range(20_000, 32_768)


def lasting_port(record: Path, *, besides: int | None = None) -> int:
    """Returns the port saved in the file `record` if it is free. Otherwise saves a new one."""
    try:
        previous = [int(record.read_text())]
    except (FileNotFoundError, ValueError):
        previous = []
    # Not the global generator: equally seeded processes would choose the same ports.
    for port in previous + random.SystemRandom().sample(CANDIDATES, 100):
        if port != besides and _is_free(port):
            record.write_text(f"{port}\n")
            return port
    raise ProcessError(f"Found no free port on {LOOPBACK}")


def usable_port(host: str, choices: Sequence[int]) -> int:
    """Returns the first port in `choices` that can be listened on. 0 means any free port."""
    for port in choices:
        try:
            with listener(host, port) as probe:
                return int(probe.getsockname()[1])
        except ProcessError:
            if port == choices[-1]:
                raise
    raise ValueError("no port to choose from")


def listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise ProcessError(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another --host or --port."
        ) from error


def is_listening(port: int, host: str = LOOPBACK) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        # The servers set this too, so the last run's closed connections do not block the port.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except (OSError, OverflowError):
            return False
    return port > 0
