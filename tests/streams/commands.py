"""Runs `newsline` as a user does, in a process of its own."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import msgspec
import psutil

PATIENCE = 180  # seconds; only a hung test meets it


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def records(output, kind):
    return [msgspec.json.decode(line, type=kind) for line in output.split("\n")[:-1]]


class Background:
    def __init__(self, process, folder):
        self.process = process
        self._folder = folder

    @property
    def stdout(self):
        return (self._folder / "out").read_text()

    @property
    def stderr(self):
        return (self._folder / "err").read_text()

    def wait_for(self, text):
        eventually(lambda: text in self.stdout + self.stderr or self.process.poll() is not None)
        assert text in self.stdout + self.stderr, self.stderr

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def workers(self):
        return [child for child in self.descendants() if "worker" in _command_line(child)]

    def stop(self, signal):
        self.process.send_signal(signal)
        return self.process.wait(PATIENCE)


def _command_line(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


class Shell:
    def __init__(self, folder, **settings):
        self.folder = folder
        self.env = {**os.environ, "NEWSLINE_HOME": str(folder / "home")}
        self.env |= {f"NEWSLINE_{name.upper()}": value for name, value in settings.items()}
        self._started = 0

    def run(self, *arguments, status=0, stdin=""):
        options = {"capture_output": True, "text": True, "timeout": PATIENCE, "input": stdin}
        done = subprocess.run(_command(arguments), env=self.env, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, kind=dict):
        return records(self.run(*arguments, "--format", "json").stdout, kind)

    @contextmanager
    def start(self, *arguments, until):
        self._started += 1
        folder = self.folder / f"{arguments[0]}-{self._started}"
        folder.mkdir()
        with (folder / "out").open("w") as out, (folder / "err").open("w") as err:
            process = subprocess.Popen(_command(arguments), env=self.env, stdout=out, stderr=err)
        try:
            background = Background(process, folder)
            background.wait_for(until)
            yield background
        finally:
            process.terminate()
            process.wait(PATIENCE)


def _command(arguments):
    return [sys.executable, "-m", "newsline", *map(str, arguments)]
