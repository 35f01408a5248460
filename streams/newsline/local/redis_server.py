"""Sets up a Redis that loses no acknowledged write."""

from functools import partial
from pathlib import Path

from newsline.local.cache import is_cached
from newsline.local.child import Child
from newsline.local.ports import LOOPBACK, lasting_port
from newsline.local.programs import REDIS
from newsline.local.server import Server

CONFIG = """\
# Rewritten at each start.
bind {host}
port {port}
dir ./
appendonly yes
appendfsync always
save ""
maxmemory-policy noeviction
"""
ENV = {"LC_ALL": "C"}  # Redis refuses to start in a locale that is not installed


def set_up_redis(folder: Path) -> Server:
    # Prefer a fetched Redis: an older one that appears on PATH later could not read its files.
    program = (None if is_cached(REDIS.cache_name) else REDIS.on_path()) or REDIS.fetched()
    port = lasting_port(folder / "port")
    (folder / "redis.conf").write_text(CONFIG.format(host=LOOPBACK, port=port))
    child = Child("redis", [program, "redis.conf"], env=ENV, log=folder / "redis.log", cwd=folder)
    return Server(f"redis://{LOOPBACK}:{port}/0", child, partial(_is_ready, port, child))


def _is_ready(port: int, child: Child) -> bool:
    from redis import Redis, RedisError
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    try:
        with Redis(LOOPBACK, port, socket_timeout=1, retry=Retry(NoBackoff(), 0)) as client:
            info = client.info()
    except RedisError:
        return False
    # Another home's Redis may have taken the port since it was chosen.
    ours = child.process is not None and info["process_id"] == child.process.pid
    return ours and not info["loading"]
