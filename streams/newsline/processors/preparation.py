"""Makes a namespace ready for workers."""

from __future__ import annotations

from newsline.broker.cluster import Cluster
from newsline.settings import Addresses
from newsline.store.connection import Store
from newsline.store.namespace import claim
from newsline_models.methods import Method, fingerprint


def prepare_namespace(addresses: Addresses, namespace: str, method: Method) -> None:
    """Raises SetupError if the namespace was made for another method, format or record size."""
    with Store(addresses.redis, namespace) as store:
        claim(store, fingerprint(method))
    with Cluster(addresses.kafka, namespace) as cluster:
        cluster.create_topics()
        cluster.check_size_limits()
