"""Makes a namespace ready for workers."""

from __future__ import annotations

import logging

from newsline.broker.connection import Broker
from newsline.broker.topic_checks import check_topics, topic_risks
from newsline.processors.method_guard import MethodGuard
from newsline.store.connection import Store
from newsline.store.durability import check_version, unsafe_settings
from newsline.store.namespace import stored_fingerprint
from newsline_models.method import Method

logger = logging.getLogger(__name__)


def prepare_namespace(
    broker: Broker, store: Store, method: Method, *, warn: bool = True
) -> MethodGuard:
    """Creates the topics and puts the method in charge, which may begin an upgrade.

    Raises SetupError if the namespace's format, topics or running workers do not allow that.
    """
    stored_fingerprint(store)  # raises for the format of a later release
    check_version(store)
    broker.create_topics()
    check_topics(broker)
    for risk in [*unsafe_settings(store), *topic_risks(broker)] if warn else ():
        logger.warning("%s", risk)
    inputs = {"link": broker.topics.annotations, "attach": broker.topics.mentions}
    partitions = {stage: range(len(broker.ends(topic))) for stage, topic in inputs.items()}
    guard = MethodGuard(store, method.version, partitions)
    guard.take_over()
    return guard
