"""A real Redis Cluster, and a real Sentinel with its primary and replica, on loopback."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from redis import Redis, RedisError

from newsline.local.ports import is_listening, usable_port
from newsline.local.servers import local_redis
from newsline.local.supervisor import Child, Supervisor
from streams.commands import eventually

SETTINGS = "bind 127.0.0.1\nsave ''\nrepl-diskless-sync-delay 0\n"


class Nodes:
    """A node that is killed stays dead."""

    def __init__(self, folder, supervisor):
        self._folder, self._supervisor = folder, supervisor
        self._program = local_redis(folder).child.command[0]
        self.ports = []

    def start(self, settings, *flags):
        port = usable_port("127.0.0.1", [0])
        (folder := self._folder / str(port)).mkdir()
        (folder / "redis.conf").write_text(f"port {port}\n{settings}")
        command = [self._program, "redis.conf", *flags]
        self._supervisor.start(Child(str(port), command, {"LC_ALL": "C"}, folder / "log", folder))
        eventually(lambda: is_listening(port))
        self.ports.append(port)
        return port

    def ask(self, port, *command):
        with Redis("127.0.0.1", port, protocol=2, decode_responses=True) as client:
            return client.execute_command(*command)

    def role(self, port):
        return self.ask(port, "INFO", "replication")

    def signal(self, port, number):
        os.kill(self._supervisor.pid(str(port)), number)

    def cut_off_replica(self, primary):
        """From now on, whatever the primary is sent dies with it."""
        eventually(lambda: self.ask(primary, "WAIT", 1, 100) == 1)
        replica = self.role(primary)["slave0"]["port"]
        self.ask(replica, "CONFIG", "SET", "masteruser", "nobody", "masterauth", "wrong")
        self.ask(primary, "CLIENT", "KILL", "TYPE", "replica")
        return replica

    def fail_over(self, primary, replica):
        self.signal(primary, signal.SIGKILL)
        self.ports.remove(primary)
        eventually(lambda: self.role(replica)["role"] == "master")


class Cluster(Nodes):
    def create(self, replicas):
        for _ in range(3 * (1 + replicas)):
            self.start(
                f"{SETTINGS}cluster-enabled yes\ncluster-port {usable_port('127.0.0.1', [0])}\n"
                "cluster-node-timeout 3000\ncluster-replica-validity-factor 0\n"
            )
        addresses = [f"127.0.0.1:{port}" for port in self.ports]
        self._manage("create", *addresses, "--cluster-replicas", replicas)
        eventually(lambda: all(map(self._is_ready, self.ports)))

    def _is_ready(self, port):
        is_linked = self.role(port).get("master_link_status", "up") == "up"
        return is_linked and self.ask(port, "CLUSTER INFO")["cluster_state"] == "ok"

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.ports[-1]}"

    def primaries(self):
        return [port for port in self.ports if self.role(port)["role"] == "master"]

    def primary_of(self, key):
        for port in self.primaries():
            with suppress(RedisError):
                self.ask(port, "EXISTS", key)
                return port
        return None

    def move_slots(self, source, target, count):
        ids = [self.ask(port, "CLUSTER MYID") for port in (source, target)]
        options = ["--cluster-from", ids[0], "--cluster-to", ids[1], "--cluster-slots", count]
        self._manage("reshard", f"127.0.0.1:{source}", *options)

    def _manage(self, *arguments):
        program = Path(self._program).with_name("redis-cli")
        command = [program, "--cluster", *map(str, arguments), "--cluster-yes"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-2000:]


@contextmanager
def running_cluster(folder, replicas=1):
    """Three primaries. Its `url` names a replica, if there are any."""
    with Supervisor(grace=1) as supervisor:
        cluster = Cluster(folder, supervisor)
        cluster.create(replicas)
        yield cluster


@contextmanager
def running_sentinel(folder):
    with Supervisor(grace=1) as supervisor:
        nodes = Nodes(folder, supervisor)
        primary = nodes.start(SETTINGS)
        replica = nodes.start(f"{SETTINGS}replicaof 127.0.0.1 {primary}\n")
        eventually(lambda: nodes.role(replica)["master_link_status"] == "up")
        watching = f"sentinel monitor news 127.0.0.1 {primary} 1\n"
        watching += "sentinel down-after-milliseconds news 3000\nbind 127.0.0.1\n"
        sentinel = nodes.start(watching, "--sentinel")
        eventually(lambda: nodes.ask(sentinel, "SENTINEL SLAVES", "news"))
        nodes.url = f"redis+sentinel://127.0.0.1:{sentinel}/news"
        yield nodes
