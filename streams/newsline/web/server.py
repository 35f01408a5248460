"""Runs the API, and delivers webhooks and digests, until SIGINT or SIGTERM."""

from __future__ import annotations

import logging
import socket

import uvicorn

from newsline.broker.connection import Broker
from newsline.digests.sending import sending_digests
from newsline.local.ports import listener
from newsline.settings import Addresses, Listening
from newsline.store.connection import Store
from newsline.store.namespace import stored_fingerprint
from newsline.web.app import create_app
from newsline.web.backend import Backend
from newsline.webhooks.dispatcher import dispatching

logger = logging.getLogger(__name__)

STOP_SECONDS = 3


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, backend: Backend) -> None:
        super().__init__(config)
        self._backend = backend

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._backend.relay.close()  # otherwise shutdown waits for streams that never end
        await super().shutdown(sockets)


def serve(addresses: Addresses, namespace: str, listening: Listening) -> None:
    with (
        Store(addresses.redis, namespace) as store,
        Broker(addresses.kafka, namespace) as broker,
    ):
        stored_fingerprint(store)  # fail early if Redis is down or holds another format
        backend = Backend(store, broker)
        config = uvicorn.Config(
            create_app(backend, listening.token),
            log_config=None,
            access_log=False,  # a URL may contain a feed's or a webhook's secret
            server_header=False,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        with (
            listener(listening.host, listening.port) as bound,
            dispatching(store, backend.resolver),
            sending_digests(backend.store, backend.resolver),
        ):
            # asyncio turns off Nagle's delay only for sockets that are known to be TCP.
            tcp = socket.socket(proto=socket.IPPROTO_TCP, fileno=bound.detach())
            logger.info("Serving %s", listening.url)
            _Server(config, backend).run([tcp])
