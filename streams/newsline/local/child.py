"""A command to be run in the background."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from newsline.local.errors import ProcessError
from newsline.local.tether import tethered

STANDARD_ERROR = 2
TAIL_LINES = 20
TAIL_BYTES = 16_384


@dataclass(eq=False)
class Child:
    """`env` adds to this process's environment. Output goes to `log`, or else to standard error."""

    name: str
    command: Sequence[str | os.PathLike[str]]
    env: Mapping[str, str] | None = None
    log: Path | None = None
    cwd: Path | None = None
    process: subprocess.Popen[bytes] | None = field(default=None, init=False, repr=False)
    _log_start: int = field(default=0, init=False, repr=False)

    def spawn(self) -> None:
        """Starts the command in its own session. On Linux it dies with the calling thread."""
        env = {**os.environ, **(self.env or {})}
        if shutil.which(self.command[0], path=env.get("PATH")) is None:
            raise ProcessError(f"Cannot start {self.name}: {self.command[0]} is not a program")
        try:
            with ExitStack() as files:
                output = STANDARD_ERROR
                if self.log is not None:
                    self.log.parent.mkdir(parents=True, exist_ok=True)
                    log = files.enter_context(self.log.open("ab"))
                    output, self._log_start = log.fileno(), log.tell()
                self.process = subprocess.Popen(
                    tethered(self.command),
                    env=env,
                    cwd=self.cwd,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
        except OSError as error:
            raise ProcessError(f"Cannot start {self.name}: {error}") from error

    def status(self) -> int | None:
        """The exit status of the latest run; None while it runs, and before the first."""
        return self.process.poll() if self.process else None

    def kill(self) -> None:
        """Kills the latest run, and any processes that it started."""
        if self.process:
            # macOS raises PermissionError for a group of zombies.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def ending(self) -> str:
        """Describes how the latest run ended, such as "redis exited with status 1"."""
        status = self.status()
        if status is not None and status < 0:
            return f"{self.name} was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"{self.name} exited with status {status}"

    def log_tail(self) -> str:
        """Returns the end of the latest run's log, formatted for appending to an error message."""
        if self.log is None or not self.log.is_file():
            return ""
        with self.log.open("rb") as log:
            log.seek(max(self._log_start, self.log.stat().st_size - TAIL_BYTES))
            lines = log.read().decode(errors="replace").splitlines()
        # Java's stack frames would push the cause out of sight.
        lines = [line for line in lines if not line.startswith(("\tat ", "\t... "))]
        if not lines:
            return f" It wrote nothing to {self.log}."
        return f" The end of {self.log}:" + "".join(f"\n  {line}" for line in lines[-TAIL_LINES:])
