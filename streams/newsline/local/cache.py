"""The download cache, which all homes share."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from newsline.local.errors import FetchError

# Written last. Conda packages embed their own path, so a folder cannot be built and then renamed.
COMPLETE = ".complete"


def cache_folder() -> Path:
    chosen = os.environ.get("NEWSLINE_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("newsline")


def is_cached(name: str) -> bool:
    return (cache_folder() / name / COMPLETE).is_file()


def cached(name: str, title: str, fetch: Callable[[Path], None]) -> Path:
    """Returns cache folder `name`, filled by `fetch` on first use. `title` is for messages."""
    folder = cache_folder() / name
    try:
        if not is_cached(name):
            _fill(folder, title, fetch)
    except FetchError as error:
        raise FetchError(f"{title} is missing and could not be fetched: {error}") from error
    except OSError as error:
        raise FetchError(
            f"{title} is missing and could not be fetched: {error}\n"
            f"Set NEWSLINE_CACHE to use a download folder other than {folder.parent}."
        ) from error
    return folder


def _fill(folder: Path, title: str, fetch: Callable[[Path], None]) -> None:
    from filelock import FileLock, Timeout  # imports asyncio, which a warm start does not need

    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another process to fetch {title}", file=sys.stderr)
        lock.acquire()
    try:
        if (folder / COMPLETE).exists():
            return
        print(f"Fetching {title} into {folder.parent} (first use only)", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)  # left by a fetch that was killed
        folder.mkdir()
        try:
            fetch(folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        (folder / COMPLETE).touch()
    finally:
        lock.release()
