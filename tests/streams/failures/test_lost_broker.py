import subprocess
from random import Random

import pytest

import newsline
from newsline.broker.administration import namespaces_in_kafka
from newsline.broker.connection import Broker
from newsline.broker.topic_checks import topic_risks
from newsline.local.servers import local_kafka
from newsline.local.supervisor import Supervisor
from newsline.processes.home import redis_address
from newsline.settings import Settings
from newsline.store.connection import Store
from streams.commands import Shell
from streams.conveyor import stored_timelines
from streams.stories import random_article, write_lines

CLUSTER_ID = "dGhyZWUtYnJva2Vycy0wMQ"


@pytest.fixture
def brokers(tmp_path):
    """Three local servers, formatted again as one cluster."""
    folders = [tmp_path / f"node{number}" for number in range(3)]
    servers = [local_kafka(folder) for folder in folders]
    ports = [(folder / "kafka/controller-port").read_text().strip() for folder in folders]
    voters = ",".join(f"{number}@127.0.0.1:{port}" for number, port in enumerate(ports))
    with Supervisor(grace=0.1) as supervisor:
        for number, server in enumerate(servers):
            server.child.name = f"kafka {number}"
            with (server.child.cwd / "server.properties").open("a") as properties:
                properties.write(f"node.id={number}\ncontroller.quorum.voters={voters}\n")
                properties.write("default.replication.factor=3\n")
                properties.write("log.dirs=shared\noffsets.topic.replication.factor=3\n")
            tool = ["kafka.tools.StorageTool", "format", "-c", "server.properties"]
            command = [*server.child.command[:-2], *tool, "-t", CLUSTER_ID]
            subprocess.run(command, cwd=server.child.cwd, check=True, capture_output=True)
        for server in servers:
            supervisor.start(server.child)
        for server in servers:
            server.wait_ready()
        yield servers


@pytest.mark.long
def test_one_of_three_brokers_is_killed_while_busy(brokers, tmp_path):
    random, address = Random(0), ",".join(broker.address for broker in brokers)
    articles = [random_article(random, f"a{number % 300}") for number in range(600)]
    shell = Shell(tmp_path, kafka=address)
    with shell.start("up", until="ready"):
        shell.run("ingest", write_lines(tmp_path / "news.jsonl", articles))
        with Broker(address, "newsline") as broker:
            assert set(broker.replicas(broker.own_topics()).values()) == {3}
            assert list(topic_risks(broker)) == []
        brokers[2].child.kill()
        for _ in range(20):  # each client picks a broker at random, and the dead one is listed
            with Broker(address, "newsline") as broker:
                assert broker.has_topics()
                assert namespaces_in_kafka(broker) == {"newsline"}
        shell.run("status", "--wait")
        with Store(redis_address(Settings(home=tmp_path / "home")), "newsline") as store:
            assert stored_timelines(store) == newsline.build(articles)
