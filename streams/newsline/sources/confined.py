"""Runs a reader in a child process with limited memory and time.

Workbooks, Parquet and PDF are unpacked deep inside their libraries, which believe the sizes that a
file states. Only the operating system can limit that.
"""

from __future__ import annotations

import logging
import os
import pickle
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, TypeVar

from newsline.sources.allowance import Allowance
from newsline_models.errors import InputError

T = TypeVar("T")

MAX_MEMORY = 2**30
CPU_SECONDS, CPU_SECONDS_PER_MB = 60, 300
TOO_MUCH_MEMORY = f"reading it takes over {MAX_MEMORY // 2**30} GB of memory; split it"
# Pools and threads reserve memory that would count against the limit.
LEAN = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def confined(
    reader: Callable[[IO[bytes], Allowance], Iterator[T]],
    file: IO[bytes],
    allowance: Allowance,
    damaged: str,
) -> Iterator[T]:
    """Yields what `reader` does. `file` must be on disk. `damaged` is the error if it fails."""
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    arguments = (reader.__module__, reader.__name__, str(allowance.packed), str(allowance.unpacked))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *arguments],
        stdin=file,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | LEAN | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    ) as child:
        assert child.stdout
        try:
            while size := int.from_bytes(child.stdout.read(8)):
                allowance.spend(size)
                if len(message := child.stdout.read(size)) < size:
                    break
                if isinstance(value := pickle.loads(message), InputError):
                    raise value
                yield value
            if status := child.wait():
                is_slow = os.name == "posix" and status == -signal.SIGXCPU
                raise InputError("reading it takes too long; split it" if is_slow else damaged)
        finally:
            child.kill()


def _limit(file_size: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, limit in {
            resource.RLIMIT_DATA: MAX_MEMORY,
            resource.RLIMIT_CPU: CPU_SECONDS + CPU_SECONDS_PER_MB * file_size // 2**20,
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError, OSError):  # the limit is lower already
                resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))


def _is_out_of_memory(error: BaseException | None) -> bool:
    while error and not isinstance(error, MemoryError):
        error = error.__context__
    return error is not None


def _serve(module: str, reader: str, packed: str, unpacked: str) -> None:
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # libraries print

    def send(value: Any) -> None:
        message = pickle.dumps(value)
        out.writelines([len(message).to_bytes(8), message])

    _limit(os.fstat(sys.stdin.fileno()).st_size)
    logging.disable()
    warnings.simplefilter("ignore")
    try:
        read = getattr(import_module(module), reader)
        for value in read(sys.stdin.buffer, Allowance(int(packed), int(unpacked))):
            send(value)
    except InputError as error:
        send(error)
    except ImportError as error:
        send(InputError(f"its reader cannot be loaded: {' '.join(str(error).split())}"))
    except Exception as error:
        if not _is_out_of_memory(error):
            raise
        send(InputError(TOO_MUCH_MEMORY))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
