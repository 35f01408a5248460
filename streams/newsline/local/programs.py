"""Finds Redis, Java and Maven on PATH, or fetches them."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from newsline.local import conda
from newsline.local.cache import cached


@dataclass(frozen=True)
class Program:
    title: str
    package: str  # on conda-forge
    version: str  # the one that is fetched
    path: str  # inside the package
    oldest: tuple[int, ...]  # the oldest version accepted on PATH
    version_flag: str
    version_pattern: str
    self_contained: bool = False

    @property
    def cache_name(self) -> str:
        return f"{self.package}-{self.version}"

    def on_path(self, env: Mapping[str, str] | None = None) -> Path | None:
        """The user's own copy, if it runs and is new enough."""
        found = shutil.which(Path(self.path).name)
        if found is None:
            return None
        try:
            result = subprocess.run(
                [found, self.version_flag],
                env={**os.environ, **(env or {})},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=60,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            return None
        version = re.search(self.version_pattern, result.stdout + result.stderr)
        if version is None or tuple(map(int, version[1].split("."))) < self.oldest:
            return None
        return Path(found).absolute()

    def fetched(self) -> Path:
        """The pinned copy in the download cache."""
        method = conda.unpack if self.self_contained else conda.install
        fetch = partial(method, f"{self.package} =={self.version}")
        return cached(self.cache_name, f"{self.title} {self.version}", fetch) / self.path


REDIS = Program(
    title="Redis",
    package="redis-server",
    version="8.8.0",
    path="bin/redis-server",
    oldest=(7,),
    version_flag="--version",
    version_pattern=r"Redis server v=(\d+(?:\.\d+)*)",
)
JAVA = Program(
    title="Java",
    package="openjdk",
    version="21.0.10",
    path="lib/jvm/bin/java",
    oldest=(17,),
    version_flag="-version",
    version_pattern=r'version "(\d+(?:\.\d+)*)',
)
MAVEN = Program(
    title="Maven",
    package="maven",
    version="3.9.16",
    path="opt/maven/bin/mvn",
    oldest=(3, 6, 3),
    version_flag="--version",
    version_pattern=r"Apache Maven (\d+(?:\.\d+)*)",
    self_contained=True,  # its one dependency is the Java that we already have
)
