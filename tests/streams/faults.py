"""Every fault that the tests can inject into a rig. Each returns at once."""

import os
import signal
import threading
from contextlib import suppress
from functools import partial

from newsline.broker.administration import delete_before
from newsline.broker.topics import STAGES
from newsline.errors import ServerError
from streams.snapshots import restore_snapshot, take_snapshot


class Faults:
    def __init__(self, rig, broker, random):
        self._rig, self._broker, self._random = rig, broker, random
        self._store = rig.store
        self._snapshots, self._timers, self._trimmable = [], [], None
        self.weighted = {
            "kill a worker": (3, partial(self._signal, STAGES, signal.SIGKILL)),
            "stop a worker": (2, partial(self._signal, STAGES, signal.SIGTERM)),
            "pause a worker": (6, partial(self._pause, STAGES, 2)),
            "pause a worker until Kafka drops it": (2, partial(self._pause, STAGES, 14)),
            "kill the web server": (2, partial(self._signal, ["server"], signal.SIGKILL)),
            "kill Kafka": (1, partial(self._signal, ["kafka"], signal.SIGKILL)),
            "pause Kafka": (4, partial(self._pause, ["kafka"], 2)),
            "trim an inner topic": (4, self._trim),
            "kill Redis": (5, partial(self._signal, ["redis"], signal.SIGKILL)),
            "pause Redis": (5, partial(self._pause, ["redis"], 2)),
            "cut Redis's connections": (
                6,
                partial(self._store.call, "CLIENT", "KILL", "TYPE", "normal"),
            ),
            "fill Redis": (5, self._fill),
            "wipe Redis": (4, partial(self._store.call, "FLUSHALL")),
            "restore an old Redis": (5, self._restore),
        }

    def inject(self):
        """Returns the fault's name, or None if another fault has prevented it."""
        weights = [weight for weight, _ in self.weighted.values()]
        (name,) = self._random.choices(list(self.weighted), weights)
        with suppress(ServerError, ProcessLookupError):
            self.weighted[name][1]()
            return name
        return None

    def note_past(self, is_copied):
        """Only Kafka has a user's edit until it is copied, so that much must not be trimmed."""
        with suppress(ServerError):
            ends = self._broker.ends(self._broker.topics.annotations)
            self._trimmable = ends if is_copied() else self._trimmable
            self._snapshots = [*self._snapshots[-5:], take_snapshot(self._store)]

    def wait_until_over(self):
        for timer in self._timers:
            timer.join()

    def _signal(self, names, number):
        self._rig.signal(self._random.choice(names), number)

    def _pause(self, names, seconds):
        pid = self._rig.supervisor.pid(self._random.choice(names))
        os.kill(pid, signal.SIGSTOP)
        self._later(seconds, os.kill, pid, signal.SIGCONT)

    def _fill(self):
        self._store.call("CONFIG", "SET", "maxmemory", 1)
        self._later(1, self._store.call, "CONFIG", "SET", "maxmemory", 0)

    def _restore(self):
        restore_snapshot(self._store, self._random.choice(self._snapshots or [()]))

    def _trim(self):
        topics = self._broker.topics
        topic, ends = topics.mentions, self._broker.ends(topics.mentions)
        if self._random.random() < 0.5 and self._trimmable:
            topic, ends = topics.annotations, self._trimmable
        delete_before(self._broker, topic, dict(self._random.sample(sorted(ends.items()), 3)))

    def _later(self, seconds, function, *arguments):
        def run():
            with suppress(ServerError, ProcessLookupError):  # it has been killed since
                function(*arguments)

        self._timers.append(timer := threading.Timer(seconds, run))
        timer.start()
