"""Builds the child process for one role of the service, such as a worker."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from newsline.local.supervisor import Child
from newsline.settings import Addresses, named_kafka, named_redis


def role_child(name: str, arguments: Sequence[str], addresses: Addresses, namespace: str) -> Child:
    # -P: a `newsline.py` or `redis.py` in the user's current folder must not be imported.
    command = [sys.executable, "-P", "-m", "newsline", *arguments]
    environment = {"NEWSLINE_KAFKA": addresses.kafka, "NEWSLINE_REDIS": addresses.redis}
    # Passwords and TLS settings for an existing server must not be used on a local one.
    local = {"KAFKA": addresses.kafka != named_kafka(), "REDIS": addresses.redis != named_redis()}
    prefixes = tuple(f"NEWSLINE_{server}_" for server, is_local in local.items() if is_local)
    environment |= {variable: "" for variable in os.environ if variable.startswith(prefixes)}
    return Child(name, [*command, "--namespace", namespace], env=environment)
