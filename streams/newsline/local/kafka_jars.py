"""Fetches Apache Kafka's broker from Maven Central."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from functools import partial
from pathlib import Path

from newsline.local.cache import cache_folder, cached
from newsline.local.errors import FetchError
from newsline.local.programs import MAVEN
from newsline.local.tether import tethered

VERSION = "4.3.2"
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
POM = f"""\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>newsline</groupId>
  <artifactId>local-kafka</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
      <version>{VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>1.7.36</version>
    </dependency>
  </dependencies>
</project>
"""
FILES_PER_REPORT = 50


def kafka_jars(java: Path) -> Path:
    """The folder of the broker's jars."""
    return cached(f"kafka-{VERSION}", f"Apache Kafka {VERSION}", partial(_fetch, java)) / "jars"


def _fetch(java: Path, folder: Path) -> None:
    scratch = folder / ".download"
    scratch.mkdir()
    (scratch / "pom.xml").write_text(POM)
    env = {"JAVA_HOME": _java_home(java), "LC_ALL": "C.UTF-8"}
    if java.is_relative_to(cache_folder()):
        env["MAVEN_OPTS"] = f"{_system_trust(java, scratch)} {os.environ.get('MAVEN_OPTS', '')}"
    _run_maven(MAVEN.on_path(env) or MAVEN.fetched(), env, scratch)
    (scratch / "jars").rename(folder / "jars")
    shutil.rmtree(scratch)


def _java_home(java: Path) -> str:
    """Asks Java itself, as the program on PATH may be a version switcher's script."""
    command = [str(java), "-XshowSettings:properties", "-version"]
    settings = subprocess.run(command, capture_output=True, errors="replace").stderr
    home = re.search(r"java\.home = (.+)", settings)
    if home and Path(home[1]).is_dir():
        return home[1]
    return str(java.resolve().parents[1])


def _system_trust(java: Path, scratch: Path) -> str:
    """Options that make a fetched Java trust the system's certificates, as a packaged one does."""
    bundle = ssl.get_default_verify_paths().cafile
    if bundle is None:
        return ""
    shutil.copy(bundle, scratch / "trusted.pem")
    shutil.copy(Path(__file__).with_name("TrustStore.java"), scratch)
    command = [str(java), "TrustStore.java", "trusted.pem", "trusted.jks"]
    if subprocess.run(command, cwd=scratch, capture_output=True).returncode:
        return ""  # Java's own certificates are enough on most networks
    return "-Djavax.net.ssl.trustStore=trusted.jks"


def _run_maven(maven: Path, env: dict[str, str], scratch: Path) -> None:
    options = ["--batch-mode", "--strict-checksums", "-Dmaven.repo.local=repository"]
    command = [str(maven), *options, COPY_JARS, "-DincludeScope=runtime", "-DoutputDirectory=jars"]
    lines: list[str] = []
    files = 0
    with subprocess.Popen(
        tethered(command),
        cwd=scratch,
        env={**os.environ, **env},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        try:
            for line in process.stdout or ():
                lines.append(line.strip())
                if "Downloaded from" in line:
                    files += 1
                    if files % FILES_PER_REPORT == 0:
                        print(f"  {files} files so far", file=sys.stderr)
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        errors = [line.removeprefix("[ERROR] ") for line in lines if line.startswith("[ERROR] ")]
        cause = errors[0] if errors else " ".join(lines[-3:])
        raise FetchError(f"Maven: {cause.removesuffix(' -> [Help 1]')}")
