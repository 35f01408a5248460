"""Fetches pinned packages from conda-forge.

The work runs in a process of its own: rattler's threads cannot be interrupted, and the caller may
already be inside an event loop.
"""

import subprocess
import sys
from pathlib import Path

from newsline.local.errors import FetchError
from newsline.local.tether import tethered


def install(spec: str, folder: Path) -> None:
    """Makes `folder` an environment with the package and its dependencies."""
    _run("install", spec, folder)


def unpack(spec: str, folder: Path) -> None:
    """Extracts the package into `folder`, without its dependencies."""
    _run("unpack", spec, folder)


def _run(action: str, spec: str, folder: Path) -> None:
    command = [sys.executable, "-P", "-m", "newsline.local.conda_download", action, spec]
    done = subprocess.run(
        tethered([*command, folder]),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        errors="replace",
        process_group=0,  # Ctrl-C reaches only the caller, and `run` then kills the download
    )
    if done.returncode:
        raise FetchError(done.stdout.strip() or f"the download ended with status {done.returncode}")
