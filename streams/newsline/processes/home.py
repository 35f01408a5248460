"""The data folder (home). One `up` at a time locks it, and writes the server addresses there."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import psutil  # type: ignore[import-untyped, unused-ignore]

from newsline.errors import ServerError, SetupError
from newsline.settings import Addresses, Settings

LOCK_FILE = "up.lock"
NOTICE_FILE = "up.json"


class _Notice(msgspec.Struct, frozen=True):
    pid: int
    addresses: Addresses


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """Locks the home for this process. The system releases the lock however the process ends."""
    from filelock import FileLock, Timeout  # slow to import, and only `up` needs it

    lock = FileLock(home / LOCK_FILE)
    try:
        home.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise SetupError(
            f"`newsline up` is already running in {home}. "
            "Stop it, or set NEWSLINE_HOME to another folder."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot use {home} as NEWSLINE_HOME: {error.strerror}") from error
    try:
        (home / NOTICE_FILE).unlink(missing_ok=True)  # left by an `up` that was killed
        yield
    finally:
        lock.release()


@contextmanager
def advertised(home: Path, addresses: Addresses) -> Iterator[None]:
    """Writes the server addresses to the home for the length of the block, for other commands."""
    notice, draft = home / NOTICE_FILE, home / f"{NOTICE_FILE}.new"
    draft.unlink(missing_ok=True)  # a leftover file would keep its old permissions
    draft.touch(mode=0o600)  # a Redis URL may hold a password
    draft.write_bytes(msgspec.json.encode(_Notice(os.getpid(), addresses)))
    draft.replace(notice)
    try:
        yield
    finally:
        notice.unlink(missing_ok=True)


def kafka_address(settings: Settings) -> str:
    return settings.kafka or _advertised(settings.home).kafka


def redis_address(settings: Settings) -> str:
    return settings.redis or _advertised(settings.home).redis


def _advertised(home: Path) -> Addresses:
    try:
        notice = msgspec.json.decode((home / NOTICE_FILE).read_bytes(), type=_Notice)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        notice = None
    if notice is None or not psutil.pid_exists(notice.pid):
        raise ServerError(
            f"No `newsline up` is ready in {home}. "
            "Start it, or name existing servers with NEWSLINE_KAFKA and NEWSLINE_REDIS."
        )
    return notice.addresses
