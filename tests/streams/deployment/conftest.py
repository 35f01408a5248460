"""A Kafka and a Redis that ask for TLS and passwords, under an authority made for the run."""

import subprocess
from types import SimpleNamespace

import pytest
from kafka import KafkaAdminClient
from kafka.admin import ScramMechanism, UserScramCredentialUpsertion

from newsline.local.ports import lasting_port
from newsline.local.servers import local_kafka, local_redis
from newsline.local.supervisor import Supervisor

PASSWORD = "hush/hush#1"
KAFKA = """
listeners={listeners},SASL_SSL://127.0.0.1:{sasl},SSL://127.0.0.1:{mutual}
advertised.listeners=PLAINTEXT://{plain},SASL_SSL://127.0.0.1:{sasl},SSL://127.0.0.1:{mutual}
listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL,SSL:SSL
ssl.keystore.type=PEM
ssl.keystore.location={pems}/both.pem
ssl.truststore.type=PEM
ssl.truststore.location={pems}/ca.pem
listener.name.ssl.ssl.client.auth=required
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
listener.name.sasl_ssl.plain.sasl.jaas.config=\
org.apache.kafka.common.security.plain.PlainLoginModule required user_desk="{password}";
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=\
org.apache.kafka.common.security.scram.ScramLoginModule required;
"""
REDIS = """
tls-port {port}
tls-cert-file {pems}/cert.pem
tls-key-file {pems}/key.pem
tls-ca-cert-file {pems}/ca.pem
tls-auth-clients optional
user desk on ">{password}" ~* &* +@all
user hosted on ">{password}" ~* &* +@all -config
"""


@pytest.fixture(scope="session")
def pems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pems")
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    for arguments in (
        "-subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
        "-subj /CN=server -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {arguments}".split(), cwd=folder, check=True, capture_output=True)
    both = (folder / "key.pem").read_text() + (folder / "cert.pem").read_text()
    (folder / "both.pem").write_text(both)
    return folder


@pytest.fixture(scope="package")
def secured(tmp_path_factory, pems):
    home = tmp_path_factory.mktemp("secured")
    kafka, redis = local_kafka(home), local_redis(home)
    sasl, mutual, tls = (lasting_port(home / name) for name in ("sasl", "mutual", "tls"))
    properties, config = home / "kafka/server.properties", home / "redis/redis.conf"
    plain = properties.read_text()
    listeners = plain.split("\nlisteners=")[1].split("\n")[0]
    shared = {"pems": pems, "password": PASSWORD}
    ports = {"listeners": listeners, "plain": kafka.address, "sasl": sasl, "mutual": mutual}
    properties.write_text(plain + KAFKA.format(**ports, **shared))
    config.write_text(config.read_text() + REDIS.format(port=tls, **shared))
    with Supervisor(grace=0.1) as supervisor:
        for server in (kafka, redis):
            supervisor.start(server.child)
        for server in (kafka, redis):
            server.wait_ready()
        with KafkaAdminClient(bootstrap_servers=kafka.address) as admin:
            user = UserScramCredentialUpsertion("desk", ScramMechanism.SCRAM_SHA_512, PASSWORD)
            admin.alter_user_scram_credentials([user])
        settings = {
            "kafka": f"127.0.0.1:{sasl}",
            "kafka_ca_file": str(pems / "ca.pem"),
            "kafka_username": "desk",
            "kafka_password": PASSWORD,
            "redis": f"rediss://desk@127.0.0.1:{tls}/0",
            "redis_ca_file": str(pems / "ca.pem"),
            "redis_password": PASSWORD,
        }
        yield SimpleNamespace(settings=settings, mutual=f"127.0.0.1:{mutual}")


@pytest.fixture
def configure(monkeypatch):
    def configure(settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"NEWSLINE_{name.upper()}", value)

    return configure
