"""Keeps the Dockerfile, deploy/ and their manual in step with the program."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import typer
import yaml

from newsline.cli import app
from newsline.settings import DEFAULT_PORT
from newsline.store.durability import SAFE

ROOT = Path(__file__).resolve().parents[3]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
DEPLOYED = DOCKERFILE + "".join(path.read_text() for path in (ROOT / "deploy").rglob("*.yaml"))
SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def command_lines():
    yield json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    yield from (s["command"] for s in SERVICES.values() if s["image"].startswith("newsline:"))
    for role in ("web", "worker", "poller"):
        deployment = next(yaml.safe_load_all((ROOT / f"deploy/kubernetes/{role}.yaml").read_text()))
        yield deployment["spec"]["template"]["spec"]["containers"][0]["args"]


@pytest.mark.parametrize("line", list(command_lines()), ids=" ".join)
def test_each_command_line_parses(line):
    name, *arguments = line
    context = typer.main.get_command(app).commands[name].make_context(name, arguments)
    assert context.args == []


def test_each_variable_is_one_that_the_program_reads():
    source = "".join(path.read_text() for path in (ROOT / "streams").rglob("*.py"))
    read = set(re.findall(r'(?:"NEWSLINE_|(?:variable|secret|switch|count)\(")(\w+)"', source))
    read |= {f"{s}_{part}_FILE" for s in ("KAFKA", "REDIS") for part in ("CA", "CERT", "KEY")}
    manual = (ROOT / "docs/deployment.md").read_text()
    assert set(re.findall(r"NEWSLINE_(\w+)", DEPLOYED + manual)) <= read


def test_the_image_tag_and_the_port_match_this_release():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert set(re.findall(r"(?:image: newsline:|newTag: )(\S+)", DEPLOYED)) == {version}
    assert set(re.findall(r"(?:EXPOSE|containerPort:) (\d+)", DEPLOYED)) == {str(DEFAULT_PORT)}


def test_the_build_context_has_what_the_dockerfile_copies():
    allowed = set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    copied = " ".join(re.findall(r"^COPY (?!--from)(.*) \S+$", DOCKERFILE, re.MULTILINE)).split()
    assert set(copied) == allowed
    assert all((ROOT / name).exists() for name in copied)


def test_compose_keeps_redis_durable_and_publishes_only_on_loopback():
    assert all(f"--{n} {safe}" in SERVICES["redis"]["command"] for n, (safe, _) in SAFE.items())
    (published,) = (port for service in SERVICES.values() for port in service.get("ports", ()))
    assert published.startswith("127.0.0.1:")


def test_the_cluster_is_made_of_all_its_durable_nodes():
    services = yaml.safe_load((ROOT / "deploy/compose.cluster.yaml").read_text())["services"]
    setup = services.pop("redis-setup")["command"][-1]
    addresses = [node["networks"]["default"]["ipv4_address"] for node in services.values()]
    assert re.findall(r"([\d.]+):6379", setup) == addresses
    settings = [f"--{name} {safe}" for name, (safe, _) in SAFE.items()]
    assert all(one in node["command"] for one in settings for node in services.values())
