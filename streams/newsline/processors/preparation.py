"""Makes a namespace ready for workers."""

from __future__ import annotations

import logging

from newsline.broker.cluster import Cluster
from newsline.settings import Addresses
from newsline.store.connection import Store
from newsline.store.durability import unsafe_settings
from newsline.store.namespace import claim
from newsline_models.methods import Method, fingerprint

logger = logging.getLogger(__name__)


def prepare_namespace(
    addresses: Addresses, namespace: str, method: Method, *, warn: bool = True
) -> None:
    """Raises SetupError if the namespace was made for another method, format or record size."""
    with Store(addresses.redis, namespace) as store:
        claim(store, fingerprint(method))
        for risk in unsafe_settings(store) if warn else ():
            logger.warning("%s", risk)
    with Cluster(addresses.kafka, namespace) as cluster:
        cluster.create_topics()
        cluster.check_size_limits()
