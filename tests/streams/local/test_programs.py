import pytest

from newsline.local.programs import JAVA, MAVEN, REDIS


@pytest.mark.parametrize(
    ("program", "name", "script", "suitable"),
    [
        (JAVA, "java", """echo 'openjdk version "17.0.15" 2025-04-15' >&2""", True),
        (JAVA, "java", """echo 'openjdk version "25" 2025-09-16' >&2""", True),
        (JAVA, "java", """echo 'java version "1.8.0_402"' >&2""", False),
        (JAVA, "java", "echo 'Unable to locate a Java Runtime.' >&2; exit 1", False),
        (MAVEN, "mvn", "echo 'Apache Maven 3.8.7'", True),
        (MAVEN, "mvn", "echo 'Apache Maven 3.6.0'", False),
        (REDIS, "redis-server", "echo 'Redis server v=7.0.15 sha=00000000:0'", True),
        (REDIS, "redis-server", "echo 'Redis server v=6.0.16 sha=00000000:0'", False),
        (REDIS, "redis-server", "echo 'something else'", False),
    ],
)
def test_a_program_on_path_must_run_and_be_new_enough(
    tmp_path, monkeypatch, program, name, script, suitable
):
    path = tmp_path / name
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert program.on_path() == (path if suitable else None)
