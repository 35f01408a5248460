"""Sets up a single Apache Kafka node that is both broker and controller."""

import base64
import os
import shutil
import subprocess
import uuid
from functools import partial
from pathlib import Path

from newsline.local.child import Child
from newsline.local.errors import ProcessError
from newsline.local.kafka_jars import kafka_jars
from newsline.local.ports import LOOPBACK, is_listening, lasting_port
from newsline.local.programs import JAVA
from newsline.local.server import Server
from newsline.local.tether import tethered

# Paths are relative to the server's folder: Kafka would split a home's path at a comma.
PROPERTIES = """\
# Rewritten at each start.
process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://{host}:{port},CONTROLLER://{host}:{controller_port}
advertised.listeners=PLAINTEXT://{host}:{port}
controller.listener.names=CONTROLLER
controller.quorum.voters=1@{host}:{controller_port}
log.dirs={data}
auto.create.topics.enable=false
# 32 MiB, and room for a batch's framing.
message.max.bytes=34603008

# There is no replica, so flush every record to disk to survive a power cut.
log.flush.interval.messages=1
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
transaction.state.log.num.partitions=1
share.coordinator.state.topic.replication.factor=1
share.coordinator.state.topic.min.isr=1
# Ten years, because the service may be stopped for longer than the default of one week.
offsets.retention.minutes=5256000

group.initial.rebalance.delay.ms=0
# A start takes several heartbeats, and after a crash also waits for the old lease to run out.
broker.heartbeat.interval.ms=250
broker.session.timeout.ms=6000
log.cleaner.dedupe.buffer.size=8388608
num.network.threads=2
num.io.threads=4
"""
JAVA_OPTIONS = [
    "-Xms128m",
    "-Xmx512m",
    "-XX:+ExitOnOutOfMemoryError",
    # These two save start-up time and leave the cores to the workers.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Djava.awt.headless=true",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
    "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSZ",
]
ENV = {"LC_ALL": "C.UTF-8"}  # Java decodes file names by the locale


def set_up_kafka(folder: Path) -> Server:
    java = JAVA.on_path() or JAVA.fetched()
    launcher = [str(java), *JAVA_OPTIONS, "-cp", str(kafka_jars(java) / "*")]
    port = lasting_port(folder / "port")
    controller_port = lasting_port(folder / "controller-port", besides=port)
    properties = partial(
        PROPERTIES.format, host=LOOPBACK, port=port, controller_port=controller_port
    )
    if not (folder / "data").exists():
        # Format in another folder, so that an interrupted first start leaves no partial storage.
        shutil.rmtree(folder / "new-data", ignore_errors=True)
        (folder / "server.properties").write_text(properties(data="new-data"))
        _format(launcher, folder)
        (folder / "new-data").rename(folder / "data")
    (folder / "server.properties").write_text(properties(data="data"))
    command = [*launcher, "kafka.Kafka", "server.properties"]
    child = Child("kafka", command, env=ENV, log=folder / "kafka.log", cwd=folder)
    return Server(f"{LOOPBACK}:{port}", child, partial(_is_ready, port))


def _format(launcher: list[str], folder: Path) -> None:
    cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
    tool = ["kafka.tools.StorageTool", "format", "--config=server.properties"]
    done = subprocess.run(
        tethered([*launcher, *tool, f"--cluster-id={cluster}"]),
        cwd=folder,
        env={**os.environ, **ENV},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if done.returncode:
        output = (done.stdout + done.stderr).strip()
        raise ProcessError(f"Kafka could not format its storage in {folder}:\n{output}")


def _is_ready(port: int) -> bool:
    from kafka import KafkaAdminClient
    from kafka.errors import KafkaError

    if not is_listening(port):  # the client would log every refused attempt
        return False
    try:
        with KafkaAdminClient(
            bootstrap_servers=f"{LOOPBACK}:{port}",
            bootstrap_timeout_ms=3000,
            request_timeout_ms=3000,
        ) as admin:
            return bool(admin.describe_cluster()["brokers"])
    except KafkaError:
        return False
